"""One box for a site, meter point, customer, invoice or notice."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Length
from django.urls import reverse

from billing.invoices.queries.lists import invoices
from billing.notices.queries import notices
from larkspur.core import clock
from larkspur.core.web import formats
from tariffs import queries as tariffs
from tariffs.engine.codes import page_url
from tariffs.models import Customer, Link, MeterPoint, Site
from tariffs.queries.effective import begun_by

LONGEST_QUERY = 200
MOST_OF_A_KIND = 10
KINDS = ("site", "meter_point", "customer", "invoice", "notice")
_NUMBERED = re.compile(
    r"(invoice|credit note|notice)? ?(?:#|no\.?)? ?"
    r"([0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5})",
    re.IGNORECASE,
)
_LABELS = re.compile(r"^((site|meter point|meter|nmi|customer) +)+", re.IGNORECASE)
_BARE_NUMBER = re.compile("[0-9,]+")
_SEPARATORS = re.compile(r"[\s_-]+")
_MOST_WORDS = 12


@dataclass(frozen=True)
class Hit:
    """`key` is the code or number by which the API knows it."""

    kind: str
    key: str
    title: str
    detail: str
    url: str
    exact: bool


def find(text: str) -> list[Hit]:
    """Return, of each kind, the shortest codes and names that hold every word of the text."""
    text = text.strip()
    if not text:
        return []
    sites, meters = _holding(Site, text, "code"), _holding(MeterPoint, text, "code")
    customers = _holding(Customer, text, "name", "code", "email", "address")
    hits = _hits(text, sites, meters, customers)
    unlabelled = _LABELS.sub("", text)
    return hits if hits or unlabelled == text else find(unlabelled)


def certain(text: str) -> str | None:
    """Return the one page that a code or a document's name means, found through indexes alone."""
    text = text.strip()
    if _BARE_NUMBER.fullmatch(text) and any(_documents(text)):
        return None
    same = Q(code__in=[text, text.upper()])
    ids = (model.objects.filter(same).values("pk") for model in (Site, MeterPoint, Customer))
    return only_page(_hits(text, *ids))


def only_page(hits: list[Hit], text: str = "") -> str | None:
    """Return the one page that the hits mean. A bare number is a document's only if alone."""
    has_documents = any(hit.kind in ("invoice", "notice") for hit in hits)
    all_count = has_documents and _BARE_NUMBER.fullmatch(text)
    pages = {hit.url for hit in hits if hit.exact or all_count}
    return pages.pop() if len(pages) == 1 else None


def _holding(model: Any, text: str, *fields: str) -> list[int]:
    words = [word.strip(",") or word for word in text.split()[:_MOST_WORDS]]
    holds = (Q(*((f"{f}__icontains", word) for f in fields), _connector=Q.OR) for word in words)
    found = model.objects.filter(*holds).order_by(Length(fields[0]), "id")
    return list(found.values_list("pk", flat=True)[:MOST_OF_A_KIND])


def _hits(text: str, sites: Any, meters: Any, customers: Any) -> list[Hit]:
    return [
        *_sites(tariffs.sites(clock.today()).filter(pk__in=sites), text),
        *_meter_points(MeterPoint.objects.filter(pk__in=meters), text),
        *_customers(Customer.objects.filter(pk__in=customers), text),
        *_documents(text),
    ]


def _is(text: str, *names: str) -> bool:
    """Return whether the text is one of the names, whatever its case, spaces and hyphens."""
    typed, *known = (_SEPARATORS.sub(" ", each).casefold() for each in (text, *names) if each)
    return typed in known


def _sites(found: QuerySet[Any], text: str) -> Iterator[Hit]:
    for site in found:
        detail = f"{site.customer_name or 'No customer'} · {site.plan or 'not supplied'}"
        url = site.get_absolute_url()
        yield Hit("site", site.code, site.code, detail, url, _is(text, site.code))


def _meter_points(found: QuerySet[MeterPoint], text: str) -> Iterator[Hit]:
    """A meter point leads to its site: today's, or else the last or next that it has."""
    links = Link.objects.filter(meter_point=OuterRef("pk")).exclude(site=None)
    so_far = begun_by(links, clock.today())
    for meter in found.order_by("code").annotate(
        last_site=Subquery(so_far.values("site__code")[:1]),
        next_site=Subquery(links.order_by("first_day").values("site__code")[:1]),
    ):
        site = meter.last_site or meter.next_site
        detail = f"{formats.words(meter.direction)} · {site or 'no site'}"
        url = page_url("sites", site) if site else reverse("sites")
        is_exact = bool(site) and _is(text, meter.code)
        yield Hit("meter_point", meter.code, meter.code, detail, url, is_exact)


def _customers(found: QuerySet[Customer], text: str) -> Iterator[Hit]:
    for each in found.order_by("name", "code"):
        detail = " · ".join(filter(None, [each.code, each.email, " ".join(each.address.split())]))
        is_exact = _is(text, each.code, each.name, each.email)
        yield Hit("customer", each.code, each.name, detail, each.get_absolute_url(), is_exact)


def _documents(text: str) -> Iterator[Hit]:
    if not (numbered := _NUMBERED.fullmatch(" ".join(text.split()))):
        return
    word, number = (numbered[1] or "").lower(), int(numbered[2].replace(",", ""))
    for each in invoices().filter(pk=number) if word != "notice" else ():
        detail = f"{each.recipient_name} · {each.month:%B %Y} · {formats.money(each.total)}"
        yield Hit("invoice", str(number), str(each), detail, each.get_absolute_url(), True)
    for notice in notices().filter(pk=number) if word in ("", "notice") else ():
        detail = f"{notice.site} · {notice.state}"
        yield Hit("notice", str(number), str(notice), detail, notice.get_absolute_url(), True)
