from decimal import Decimal as D
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from pypdf import PdfReader

from billing.notices import operations
from billing.notices.models import Retraction
from billing.notices.web import panels
from tariffs.models import Customer, Site
from tariffs.operations import NewCustomer
from tests.clients import browsing, csv_rows
from tests.factories import at
from tests.notices.factories import BY_POST, complete, notice, request, run, sites_with_peaks

pytestmark = [pytest.mark.usefixtures("db"), pytest.mark.full(after=2)]

HOSTILE = '=1+1 <script>x</script> "Zoë"'


def test_hostile_names_and_reasons_stay_text_in_pages_letters_and_the_register():
    sites_with_peaks(A="12", customers={"A": NewCustomer("C", HOSTILE, "c@example.com")})
    run()
    retraction = complete(request("A", reason=HOSTILE))
    client, retracted = browsing("auditor"), notice("A")

    for shown in (retracted, retraction, retracted.mail):
        page = client.get(shown.get_absolute_url()).text
        assert "&lt;script&gt;x" in page and "<script>x" not in page
    for url in (f"/notices/{retracted.pk}/pdf/", f"/notice-errors/{retracted.error.pk}/pdf/"):
        assert HOSTILE in PdfReader(BytesIO(client.get(url).getvalue())).pages[0].extract_text()
    entry = dict(zip(*csv_rows(client.get("/notice-errors/?export=csv")), strict=True))
    assert entry["Customer"] == entry["Reason"] == f"'{HOSTILE}"
    assert (entry["Cited peak, kW"], entry["Signed by"]) == ("25.44", "analyst, billing_lead")
    assert (entry["Had taken effect"], entry["Effective on"]) == ("No", "2026-08-04")


def test_all_that_a_filter_matches_are_offered_for_retraction_but_for_the_unsent():
    sites_with_peaks(A="12", B="13", C="14", customers={"C": BY_POST})
    started, client = run(), browsing("billing_ops")
    url = f"/retractions/add/?matching=run%3D{started.pk}"

    page = client.get(url)
    client.post(url, {"notice_ids": page.context["form"]["notice_ids"].value(), "reason": "Faulty"})

    assert "1 notice is left out" in page.text
    assert {n.site.code for n in Retraction.objects.get().notices.all()} == {"A", "B"}


def test_a_letter_is_mailed_once_its_customer_has_a_mail_address():
    sites_with_peaks(A="12", customers={"A": BY_POST})
    run()
    customer = Customer.objects.get()
    customer.email = "laundry@example.com"
    customer.save()

    operations.send_pending(by=None)

    assert (notice("A").state, notice("A").mail.to_address) == ("sent", "laundry@example.com")
    assert operations.send_pending(by=None) is None


def test_lists_make_as_many_queries_for_four_notices_as_for_one():
    sites_with_peaks(A="12", B="13", C="14", D="15")
    started, client = run(), browsing("auditor")

    def queries(url):
        with CaptureQueriesContext(connection) as made:
            assert client.get(url).status_code == 200
        return len(made)

    complete(request("A"))
    lists = ["/retractions/", "/notice-errors/", "/eligibility-runs/"]
    filtered = ["/notices/", started.get_absolute_url()]
    # The filter itself looks up the site's code.
    few = [*map(queries, lists), *(queries(f"{url}?site=A") - 1 for url in filtered)]
    complete(request("B", "C"))
    complete(request("D"))
    run(dry_run=True)

    assert [queries(url) for url in lists + filtered] == few


def test_a_sites_panel_keeps_the_threshold_in_view_after_the_move():
    sites_with_peaks(A="12", B="11")
    run()
    at("2026-08-05T09:00")

    shown = [panels.site_panel(site)["eligibility"] for site in Site.objects.order_by("code")]

    assert [(s["peak"].peak_kw, s["is_above"], s["margin_kw"]) for s in shown] == [
        (D("25.44"), True, D("0.44")),
        (D("23.32"), False, D("1.68")),
    ]
    assert panels.site_timeline(notice("A").site)[0].text.endswith(
        "was sent by email: the site moves to DEMAND on 4 Aug 2026."
    )
