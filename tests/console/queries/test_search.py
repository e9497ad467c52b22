import pytest
from django.db import transaction

from billing.invoices.operations.issuing import COUNTER
from billing.notices.models import Notice
from larkspur.core.models import Counter
from tariffs.models import Customer
from tariffs.operations import NewCustomer
from tests.clients import browsing, calling
from tests.factories import at
from tests.invoices.factories import bill, end_of_june
from tests.notices.factories import run, sites_with_peaks
from tests.tariffs.factories import flex, site

pytestmark = pytest.mark.django_db


def search(text):
    return browsing("billing_ops").get("/search/", {"q": text})


def found(text):
    hits = calling("auditor").get("/api/v1/search/", {"q": text}).json()["results"]
    return [(hit["kind"], hit["key"]) for hit in hits]


@pytest.fixture
def shops():
    at("2026-06-01T00:00")
    flex()
    bakery = NewCustomer("C-1", "Wattle <b>Bakery</b>", "bread@example.com")
    site("SITE-44", ["MP-1"], customer=bakery)
    site("SITE-4471", ["MP-10"], customer=NewCustomer("C-2", "Corner Bakery", ""))
    site("Mill", ["Mill"], customer=None)


def test_an_exact_hit_goes_straight_there_though_longer_codes_hold_it(shops):
    pages = {
        "SITE-44": "/sites/SITE-44/",
        " site-4471 ": "/sites/SITE-4471/",
        "mp-1": "/sites/SITE-44/",
        "mill": "/sites/Mill/",
        "C-2": "/customers/C-2/",
        "corner bakery": "/customers/C-2/",
        "bread@example.com": "/customers/C-1/",
    }

    assert {text: search(text).url for text in pages} == pages


def test_part_of_a_code_or_name_lists_what_holds_it(shops):
    assert found("bakery") == [("customer", "C-2"), ("customer", "C-1")]
    assert found("-1") == [("meter_point", "MP-1"), ("meter_point", "MP-10"), ("customer", "C-1")]
    assert found("e-44") == [("site", "SITE-44"), ("site", "SITE-4471")]
    assert "Wattle &lt;b&gt;Bakery" in search("bakery").text


@pytest.mark.parametrize("text", ["%", "_", "\\", "9" * 40, "invoice ²", "nobody"])
def test_what_matches_nothing_says_so(shops, text):
    assert "Nothing matches" in search(text).text


def test_an_empty_or_endless_search_is_answered():
    assert "What are you looking for?" in search(" ").text
    assert search("x" * 201).status_code == 400
    assert calling("auditor").get("/api/v1/search/").status_code == 400


def test_an_invoice_is_found_by_number_unless_a_site_has_that_code_too():
    end_of_june("A", "2")
    bill()

    assert {search(text).url for text in ("1", "#1", "Invoice 0001")} == {"/invoices/1/"}
    assert search("2").status_code == search("notice 1").status_code == 200
    assert {("site", "2"), ("invoice", "2")} <= set(found("2"))


def test_a_notice_is_found_by_number():
    sites_with_peaks(A="13")
    run()
    notice = Notice.objects.get()

    assert search(str(notice)).url == notice.get_absolute_url()


def test_words_are_found_in_any_order_and_a_space_does_for_a_hyphen(shops):
    wattle = Customer.objects.get(code="C-1")
    wattle.address = "12 High St\nFitzroy VIC 3065"
    wattle.save()

    assert found("bakery wattle") == found("12 High St, Fitzroy") == [("customer", "C-1")]
    assert found("wattle corner") == []
    assert search("SITE 4471").url == "/sites/SITE-4471/"
    assert search("site Mill").url == "/sites/Mill/"


def test_a_bare_number_lists_the_invoice_beside_the_codes_that_hold_it():
    with transaction.atomic():
        Counter.advance(COUNTER, 2297)
    end_of_june("SITE-2298")
    bill()

    assert search("2298").status_code == 200
    assert {("site", "SITE-2298"), ("invoice", "2298")} <= set(found("2298"))
    assert search("invoice 2,298").url == search("#2298").url == "/invoices/2298/"
