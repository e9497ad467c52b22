"""An invoice or credit note as the customer gets it."""

from collections.abc import Sequence

from django.http import FileResponse

from billing.invoices.documents import first_release
from billing.invoices.documents.pages import bodies, contents
from billing.invoices.models import Invoice
from larkspur.core import documents
from larkspur.core.documents import archive
from larkspur.core.web.downloads import download

__all__ = [
    "KIND",
    "as_download",
    "bodies",
    "contents",
    "filename",
    "freeze_as_first_release",
    "render",
]

KIND = "invoice"


def filename(document: Invoice) -> str:
    return f"{document.kind.replace('_', '-')}-{document.number}.pdf"


def as_download(document: Invoice) -> FileResponse:
    return download(render(document), filename(document), documents.PDF)


def render(document: Invoice) -> bytes:
    """Return the PDF as it was issued, also while the upgrade is still freezing old ones."""
    if frozen := archive.pdf(KIND, document.number):
        return frozen
    issued = first_release.contents([document])[document.number]
    return archive.draw(issued, letterhead=archive.letterhead_at_upgrade())


def freeze_as_first_release(issued: Sequence[Invoice]) -> None:
    """Freeze documents from release 1.0.0, which stored their figures but not their words."""
    worded = first_release.contents(issued)
    archive.freeze(KIND, worded, letterhead=archive.letterhead_at_upgrade())
