"""Billing ops' pages: sites, moves, meter points, customers and onboarding."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from larkspur.core.tables.options import DAY_FIRST
from tariffs import operations, queries
from tariffs.engine.new_sites import NewCustomer
from tariffs.models import Customer, Site
from tariffs.queries import horizons
from tariffs.web import panels
from tests.clients import browsing, csv_rows
from tests.factories import at
from tests.tariffs.factories import SETUP, exception, flex, new_site, pattern, plan, site
from tests.tariffs.pages import OpenForm, text_of

pytestmark = pytest.mark.full(after=3)

OWNER = NewCustomer("C-BAKERY")


@pytest.fixture
def ops(db):
    at("2026-06-15")
    flex()
    site("BAKERY")
    return browsing("billing_ops")


def standing(code, day):
    held = queries.site_on(Site.objects.get(code=code), date.fromisoformat(day), horizons.latest())
    customer = held.customer and held.customer.code
    return held.plan and held.plan.code, customer, held.node, [m.code for m in held.meter_points]


def sheet(*rows):
    header = "site,node,plan,first_day,meter_point,customer,customer_name"
    return SimpleUploadedFile("sites.csv", "\n".join([header, *rows]).encode())


def test_a_site_is_added_with_its_customer_and_opens_on_its_page(ops):
    page = OpenForm(ops, "/sites/new/").save(
        code="<b>50% #1?",
        node="N2",
        plan="FLEX",
        first_day="2026-02-01",
        meter_points="A\r\n\r\nB",
        exports="SOLAR",
        customer="C9",
        name="Café <i>Nine",
    )

    assert "Site <b>50% #1?" in page
    assert "Customer todayCafé <i>Nine" in page
    assert standing("<b>50% #1?", "2026-02-01") == ("FLEX", "C9", "N2", ["A", "B", "SOLAR"])


def test_a_new_sites_faults_stand_beside_their_fields(ops):
    form = OpenForm(ops, "/sites/new/")

    form.preview(
        code="BAKERY", node="N1", plan="FLEX", first_day="2025-01-01", meter_points="BAKERY-M"
    )

    assert set(form.errors) == {"code", "plan", "meter_points"}


def test_billing_ops_take_a_site_through_moves_a_relink_and_the_end_of_supply(ops):
    site("CAFE")
    steps = {
        "plan": {"plan": "DEMAND", "first_day": "2026-02-01"},
        "move-out": {"last_day": "2026-02-28"},
        "move-in": {"first_day": "2026-04-01", "customer": "C2", "name": "Florist"},
        "add-meter-point": {"meter_point": "M2", "direction": "import", "first_day": "2026-04-01"},
        "relink": {"meter_point": "BAKERY-M", "site": "CAFE", "first_day": "2026-05-01"},
        "node": {"node": "N2", "first_day": "2026-05-01"},
        "end-supply": {"last_day": "2026-05-31"},
    }

    pages = [OpenForm(ops, f"/sites/BAKERY/{step}/").save(**typed) for step, typed in steps.items()]

    assert [standing("BAKERY", f"2026-0{month}-01") for month in range(2, 7)] == [
        ("DEMAND", "C-BAKERY", "N1", ["BAKERY-M"]),
        ("DEMAND", None, "N1", ["BAKERY-M"]),
        ("DEMAND", "C2", "N1", ["BAKERY-M", "M2"]),
        ("DEMAND", "C2", "N2", ["M2"]),
        (None, None, "N2", ["M2"]),
    ]
    assert "Plan todayNot supplied" in pages[-1]
    assert "Meter point BAKERY-M, from 1 May 2026: site from BAKERY to CAFE." in pages[-1]
    told = panels.site_timeline(Site.objects.get(code="BAKERY"))
    assert [entry.assertion.number for entry in told] == [12, 11, 10, 9, 8, 7, 6, 4]


def test_contact_details_keep_a_history_and_an_older_form_does_not_overwrite_them(ops):
    url = "/customers/C-BAKERY/edit/"
    opened = ops.get(url).context["form"].initial
    details = {"name": opened["name"], "version": opened["version"]}

    saved = ops.post(url, details | {"email": "new@example.com"}, follow=True)
    late = ops.post(url, details | {"email": "old@example.com"})

    assert "changed the email from “cbakery@example.com” to “new@example.com”" in text_of(saved)
    assert "Someone changed these details after you opened them" in text_of(late)
    assert Customer.objects.get().email == "new@example.com"


def test_a_sheet_of_sites_is_a_dry_run_until_it_is_confirmed(ops):
    form, good = OpenForm(ops, "/sites/bulk/"), "A,N1,FLEX,2026-03-01,A-1,CA,Shop"

    faults = form.preview(file=sheet(good, "B,N1,GOLD,2026-03-01,B-1,,", "C,N1,FLEX,soon,C-1,,"))
    preview = form.preview(file=sheet(good, "B,N1,FLEX,2026-03-01,B-1,,"))

    assert "line 3: There is no plan with the code 'GOLD'." in faults
    assert "line 4: Column first_day" in faults
    assert "added 2 sites with 2 meter points" in preview
    assert Site.objects.count() == 1
    form.confirm()
    assert standing("A", "2026-03-01") == ("FLEX", "CA", "N1", ["A-1"])


def test_the_template_loads_as_it_is_downloaded(ops):
    template = SimpleUploadedFile("sites.csv", ops.get("/sites/bulk/template/").getvalue())

    OpenForm(ops, "/sites/bulk/").save(file=template)

    assert standing("SITE-1", "2026-01-01") == ("FLEX", "C-1", "NODE-A", ["MP-1", "MP-2"])


def test_the_list_of_sites_filters_sorts_and_exports(ops):
    site("CAFE", ["C1", "C2"], plan="DEMAND")
    site("EMPTY", customer=None, plan="DEMAND")

    rows = csv_rows(ops.get("/sites/?plan=DEMAND&sort=-code&export=csv"))

    assert rows[1:] == [
        ["EMPTY", "", "", "DEMAND", "N1", "1"],
        ["CAFE", "C-CAFE", "Customer C-CAFE", "DEMAND", "N1", "2"],
    ]


def test_other_roles_read_a_site_and_are_told_who_can_change_it(ops):
    auditor = browsing("auditor")

    assert "billing ops" in auditor.get("/sites/BAKERY/").content.decode()
    assert auditor.get("/sites/BAKERY/move-out/").status_code == 403
    assert auditor.get("/sites/NOWHERE/").status_code == 404


def test_no_page_makes_more_queries_as_its_lists_grow(ops):
    lists = ["/sites/", "/customers/", "/plans/", "/calendars/", "/assertions/"]
    details = ["/sites/BAKERY/", "/customers/C-BAKERY/", "/plans/FLEX/", "/calendars/FLEX-CAL/"]

    def count(url):
        with CaptureQueriesContext(connection) as made:
            assert ops.get(url).status_code == 200
        return len(made)

    count("/sites/")
    before = {url: count(url) for url in lists + details}
    operations.add_sites(sites=[new_site(f"S{n}", customer=OWNER) for n in range(5)], **SETUP)
    for month in range(2, 6):
        day = date(2026, month, 1)
        site(f"T{month}")
        pattern("2026-01-01", "2026-01-02", calendar=f"CAL{month}")
        exception(day)
        plan(f"P{month}")
        plan("FLEX", day, daily_charge=month)
        operations.set_contract(site="BAKERY", plan=f"P{month}", first_day=day, **SETUP)
        operations.relink(meter_point=f"S{month - 1}-M", site="BAKERY", first_day=day, **SETUP)

    assert {url: count(url) for url in before} == before


def test_a_date_that_reads_both_ways_is_settled_on_the_form(ops):
    form, rows = OpenForm(ops, "/sites/bulk/"), ["A,N1,FLEX,01/07/2026,A-1,CA,Café Müller"]
    rows.append("A,N1,FLEX,01/07/2026,A-2,CA,Cafe\u0301\u00a0Müller")

    assert "Set the upload's date order" in form.preview(file=sheet(*rows))

    form.save(file=sheet(*rows), date_order=DAY_FIRST)
    assert standing("A", "2026-06-30")[0] is None
    assert standing("A", "2026-07-01") == ("FLEX", "CA", "N1", ["A-1", "A-2"])


def test_sites_are_found_by_what_holds_today(ops):
    site("CAFE", node="N2")
    moved = {"site": "BAKERY", "first_day": date(2026, 6, 1), **SETUP}
    operations.move_in(customer=NewCustomer("C2", "Florist"), plan="DEMAND", **moved)
    operations.move_out(site="CAFE", last_day=date(2026, 6, 14), **SETUP)
    finds = {
        "q=flor": ["BAKERY"],
        "q=caf": ["CAFE"],
        "q=C-BAKERY": [],
        "plan=FLEX": ["CAFE"],
        "node=N1": ["BAKERY"],
        "occupied=false": ["CAFE"],
        "supplied=true": ["BAKERY", "CAFE"],
    }

    found = {query: csv_rows(ops.get(f"/sites/?{query}&export=csv"))[1:] for query in finds}

    assert {query: [row[0] for row in rows] for query, rows in found.items()} == finds
