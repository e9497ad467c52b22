from collections.abc import Iterator
from contextlib import contextmanager

from larkspur.core.tables import UnreadableFile


@contextmanager
def without_a_source() -> Iterator[None]:
    """Reword the table reader's advice, which is about a source's settings, for an upload."""
    try:
        yield
    except UnreadableFile as refusal:
        detail = refusal.detail.replace("the source's", "the upload's")
        refusal.detail = detail.replace(", or map the columns", "")
        refusal.errors = {"file": [refusal.detail]}
        raise
