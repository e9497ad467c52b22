"""Whatever people typed stays text, wherever it comes out."""

import email.policy
import io
import re
from collections import Counter
from decimal import Decimal, InvalidOperation
from html.parser import HTMLParser
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from django.urls import is_valid_path
from pypdf import PdfReader

from larkspur.core.outbox.models import Mail
from larkspur.core.web.lists import ListPage
from tests.clients import browsing, calling, csv_rows
from tests.security import table
from tests.security.story import MARK, WHY

pytestmark = pytest.mark.full

TAG = f"<{MARK}>"
SAFE_NAME = r"\w[\w.()# -]*"
HEADERS = {"From", "To", "Subject", "Date", "Message-ID", "Auto-Submitted"}


class Markup(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.names, self.links, self.words = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.names |= {tag, *dict(attrs)}
        self.links += [value for name, value in attrs if (tag, name) == ("a", "href")]

    def handle_data(self, data):
        self.words += data


def check_html(answer):
    markup = Markup(answer.text)
    assert not any(MARK in name for name in markup.names), "it became markup"
    assert f"&lt;{MARK}" not in markup.words, "it was escaped twice"
    assert "script-src 'self'" in answer["Content-Security-Policy"]
    return markup.words


def check_csv(answer):
    cells = [cell for row in csv_rows(answer) for cell in row]
    assert not [c for c in cells if c.lstrip()[:1] in ("=", "+", "-", "@") and not is_number(c)]
    assert not [c for c in cells if f"&lt;{MARK}" in c or "<a href" in c]
    return " ".join(cells)


def is_number(cell):
    try:
        return Decimal(cell).is_finite()
    except InvalidOperation:
        return False


def words_of_pdf(content):
    words = "".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
    assert f"</para>{TAG}" in words.replace("\n", ""), "the customer's name is not as it was typed"
    return words


def check_mail(answer):
    mail = email.message_from_bytes(answer.getvalue(), policy=email.policy.default)
    assert set(mail) - {"MIME-Version", "Content-Type", "Content-Transfer-Encoding"} == HEADERS
    [recipient] = mail["To"].addresses
    assert re.fullmatch(r"c\d@example.com", recipient.addr_spec)
    for attachment in mail.iter_attachments():
        assert re.fullmatch(SAFE_NAME, attachment.get_filename())
        words_of_pdf(attachment.get_content())
    return recipient.display_name


CHECKS = {
    "text/html": check_html,
    "text/csv": check_csv,
    "application/pdf": lambda answer: words_of_pdf(answer.getvalue()),
    "message/rfc822": check_mail,
    "application/json": lambda answer: answer.text,
    # A file that was sent to us goes back byte for byte.
    "application/octet-stream": lambda answer: "",
}


def check(answer):
    """Gives the kind of answer, if the hostile text is in it."""
    assert answer.status_code == 200, f"status {answer.status_code}"
    kind = answer["Content-Type"].partition(";")[0]
    if kind not in ("text/html", "application/json"):
        disposition = f"Content-Disposition: {answer['Content-Disposition']}"
        header = email.message_from_string(disposition, policy=email.policy.default)
        assert header.is_attachment() and re.fullmatch(SAFE_NAME, header.get_filename()), (
            disposition
        )
    return kind if TAG in CHECKS[kind](answer) else None


def kind_of(address):
    parts = urlsplit(address)
    match = is_valid_path(parts.path)
    return match.route if match else parts.path, *sorted(parse_qs(parts.query))


def starting_points(story):
    for row in table.readable(story):
        if row.address != "/api/v1/schema/":
            yield row.address
        if row.is_a(ListPage):
            yield f"{row.address}?export=csv"
    yield from (f"/outbox/{pk}/eml/" for pk in Mail.objects.values_list("pk", flat=True))


def test_on_every_page_and_in_every_file_and_behind_every_kind_of_link(story):
    page, api = browsing(*sorted(table.READERS)), calling("admin")
    page.raise_request_exception = api.raise_request_exception = False
    addresses = list(starting_points(story))
    seen, shown, faults = set(map(kind_of, addresses)), Counter(), []

    for address in addresses:
        answer = (api if address.startswith("/api/v1/") else page).get(address)
        try:
            shown[check(answer)] += 1
        except AssertionError as fault:
            faults.append(f"{address}: {fault}")
        for link in links_of(answer, address):
            if kind_of(link) not in seen:
                seen.add(kind_of(link))
                addresses.append(link)

    assert not faults, "\n".join(faults)
    assert set(shown) - {None} == set(CHECKS) - {"application/octet-stream"}
    assert shown["text/html"] > 100 and shown["text/csv"] > 30


def links_of(answer, address):
    is_page = answer["Content-Type"].startswith("text/html")
    links = (urljoin(address, link) for link in (Markup(answer.text).links if is_page else ()))
    skipped = ("/accounts/", "/api/v1/", "/static/")
    return [link for link in links if link.startswith("/") and not link.startswith(skipped)]


def test_nor_does_it_come_back_as_markup_from_an_address(story):
    """Filters, searches and links that fill in a form all show what the query string holds."""
    page = browsing(*sorted(table.READERS))
    fields = ["q", "site", "sites", "node", "plan", "reason", "name", "code", "next", "digest"]
    query = dict.fromkeys(fields, WHY)

    for row in table.readable(story):
        answer = None if row.is_api else page.get(row.address.partition("?")[0], query)
        if answer and answer["Content-Type"].startswith("text/html"):
            assert not any(MARK in name for name in Markup(answer.text).names), row.address
