"""Issued documents, frozen as their words, their letterhead and the number of their layout.

Drawing a PDF costs far more than storing its words, so it is drawn only when it is asked for.
"""

import json
from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, replace

from django.db import connection

from larkspur.core.documents import blocks, second_layout
from larkspur.core.documents.content import Content, Part
from larkspur.core.documents.letterhead import Letterhead, render
from larkspur.core.documents.models import FrozenDocument, Logo, Retailer, StoredLetterhead

_SHOWN = ("letterhead_id", "layout", "content")
_FREEZE = """
    INSERT INTO documents_frozendocument (kind, about_id, letterhead_id, layout, content)
    SELECT %s, key::bigint, %s, %s, value::text FROM json_each(%s::json)
    ON CONFLICT DO NOTHING"""


def _first_layout(content: Content, letterhead: Letterhead) -> bytes:
    drawn = map(_block, content.parts)
    return render(
        content.title, drawn, to=content.to, reference=content.reference, letterhead=letterhead
    )


def _block(part: Part) -> blocks.Block:
    match part:
        case ["table", header, rows, widths, figures, totals]:
            return blocks.table(header, rows, widths=widths, figures=figures, totals=totals)
        case _:
            name, words = part
            return getattr(blocks, name)(words)


def _second_layout(content: Content, letterhead: Letterhead) -> bytes:
    logo = bytes(Logo.objects.get(pk=letterhead.logo).png) if letterhead.logo else None
    return second_layout.draw(content, letterhead, logo)


# Issued documents cite these, so a layout never changes. A new look takes a new number.
LAYOUTS: dict[int, Callable[[Content, Letterhead], bytes]] = {1: _first_layout, 2: _second_layout}


def freeze(
    kind: str, contents: Mapping[int, Content], *, letterhead: Letterhead | None = None
) -> None:
    """Store documents by their ids, by default under today's letterhead.

    One that is frozen already stays as it is.
    """
    if not contents:
        return
    letterhead = letterhead or Letterhead.current()
    details = asdict(letterhead)
    stored = StoredLetterhead.objects.filter(details=details).first()
    stored = stored or StoredLetterhead.objects.create(details=details)
    by_id = json.dumps({pk: vars(each) for pk, each in contents.items()}, separators=(",", ":"))
    with connection.cursor() as cursor:
        cursor.execute(_FREEZE, [kind, stored.pk, letterhead.layout, by_id])


def copy(kind: str, originals: Mapping[int, int], *, from_kind: str) -> None:
    """Freeze documents, by their ids, exactly as others were: a letter as it was printed."""
    found = FrozenDocument.objects.filter(kind=from_kind, about_id__in=originals.values())
    frozen = {row.pop("about_id"): row for row in found.values("about_id", *_SHOWN)}
    FrozenDocument.objects.bulk_create(
        (FrozenDocument(kind=kind, about_id=pk, **frozen[of]) for pk, of in originals.items()),
        batch_size=1000,
        ignore_conflicts=True,
    )


def pdf(kind: str, about_id: int) -> bytes | None:
    """Return a frozen document's PDF, or None if it has not been frozen."""
    found = FrozenDocument.objects.filter(kind=kind, about_id=about_id)
    if not (frozen := found.select_related("letterhead").first()):
        return None
    content = Content(**json.loads(frozen.content))
    return LAYOUTS[frozen.layout](content, Letterhead(**frozen.letterhead.details))


def notes(kind: str, about_ids: Collection[int]) -> dict[int, list[str]]:
    """Return the call-outs of those of these documents that are frozen, by id."""
    found = FrozenDocument.objects.filter(kind=kind, about_id__in=about_ids)
    return {
        pk: [part[1] for part in json.loads(words)["parts"] if part[0] == "note"]
        for pk, words in found.values_list("about_id", "content")
    }


def draw(content: Content, *, letterhead: Letterhead | None = None) -> bytes:
    """Return the PDF of a document that is not frozen, by default under today's letterhead."""
    letterhead = letterhead or Letterhead.current()
    return LAYOUTS[letterhead.layout](content, letterhead)


def letterhead_at_upgrade() -> Letterhead:
    """Return the letterhead for documents from release 1.0.0, which stored none."""
    first = StoredLetterhead.objects.order_by("id").first()
    found = Letterhead(**first.details) if first else Letterhead.of(Retailer.from_settings())
    return replace(found, layout=1)
