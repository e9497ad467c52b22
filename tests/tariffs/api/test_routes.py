import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tariffs.models import Calendar, Site
from tariffs.queries import horizons
from tests.clients import browsing, calling, csv_rows, every_result
from tests.factories import at, in_zone
from tests.tariffs.factories import exception, flex, site

pytestmark = [pytest.mark.django_db, pytest.mark.full(after=6)]

CLASSES = ["OFF_PEAK", "SHOULDER", "PEAK", "CRITICAL_PEAK"]
PATTERN = {
    "first_day": "2026-01-01",
    "last_day": "2026-12-31",
    "default_class": "OFF_PEAK",
    "bands": [
        {"weekdays": [1, 2, 3, 4, 5], "start": "11:00", "end": "24:00", "rate_class": "SHOULDER"}
    ],
}
FLEX_DAY = {"day": "2026-06-08", "start": "17:00", "end": "20:00", "rate_class": "CRITICAL_PEAK"}
TERMS = {
    "calendar": "FLEX-CAL",
    "first_day": "2026-07-01",
    "multipliers": dict(zip(CLASSES, ["1.01", "1.02", "1.06", "1.09"], strict=True)),
    "energy_prices": dict(zip(CLASSES, ["0.12345678", "0.2", "0.3", "0.5"], strict=True)),
    "demand_price": "0",
    "daily_charge": "1.1",
    "export_price": "0.05",
    "tax_rate": "0.1",
    "threshold_kw": "25",
    "moves_to": "DEMAND",
}
CUSTOMER = {"code": "C1", "name": "Bakery", "email": "bakery@example.com"}
METERS = [{"code": "M/1", "direction": "import"}, {"code": "M 2", "direction": "export"}]
SITE = {"node": "N1", "plan": "FLEX", "first_day": "2026-01-01"}


def post(client, url, body, **more):
    return client.post(f"/api/v1/{url}", {"reason": "Because", **body, **more})


def upload(client, url, content, **more):
    body = {"file": SimpleUploadedFile("sheet.csv", content), "reason": "Because", **more}
    return client.post(f"/api/v1/{url}", body, format="multipart")


def get(client, url, **query):
    return client.get(f"/api/v1/{url}", query).json()


def test_the_calendar_answers_for_8_june_as_held_on_15_june_and_as_held_now():
    staff, url = calling("tariff"), "calendars/CAL/days/2026-06-08/"
    at("2025-12-01")
    assert post(staff, "calendars/CAL/patterns/", PATTERN).json()["assertion"] == 1
    at("2026-06-19T09:00")
    assert post(staff, "calendars/CAL/exceptions/", FLEX_DAY).json()["assertion"] == 2

    then, now = get(staff, url, horizon="2026-06-15T00:00:00+10:00"), get(staff, url)

    assert then["classes"] == ["OFF_PEAK"] * 22 + ["SHOULDER"] * 26
    assert now["classes"][33:41] == ["SHOULDER", *["CRITICAL_PEAK"] * 6, "SHOULDER"]
    assert (then["horizon"], now["horizon"]) == (1, 2)
    assert then["version"] != now["version"]
    latest = get(staff, "assertions/")["results"][0]
    assert (latest["number"], latest["author"], latest["reason"]) == (2, "tariff", "Because")
    assert latest["asserted_at"] == "2026-06-19T09:00:00+00:00"
    post(staff, "calendars/CAL/exceptions/", FLEX_DAY, rate_class=None)
    assert get(staff, url)["classes"] == then["classes"]


def test_each_wrong_horizon_has_its_own_refusal():
    at("2026-06-19")
    flex()
    reader = calling("auditor")
    codes = {
        "4": "horizon_in_the_future",
        "9" * 30: "horizon_in_the_future",
        "2026-06-19T00:00:01Z": "horizon_in_the_future",
        "0": "horizon_before_history",
        "2026-06-18T23:59:59Z": "horizon_before_history",
        "0001-01-01T00:00:00+10:00": "horizon_before_history",
        "2026-06-19T00:00:00": "bad_horizon",
        "yesterday": "bad_horizon",
    }

    url = "calendars/FLEX-CAL/days/2026-06-08/"
    assert {text: get(reader, url, horizon=text)["code"] for text in codes} == codes


def test_a_list_of_days_stays_at_its_horizon_from_page_to_page():
    flex()
    reader = calling("auditor")
    days = {"first_day": "2026-06-07", "last_day": "2026-06-08"}
    first = get(reader, "calendars/FLEX-CAL/days/", page_size=1, **days)

    exception()

    assert every_result(reader, first["next"])[0]["classes"][35] == "SHOULDER"


def test_an_exported_calendar_loads_back_unchanged_and_an_edit_changes_one_day():
    flex("2026-06-01", "2026-06-10")
    staff, url = calling("tariff"), "calendars/FLEX-CAL/sheets/"
    content = staff.get("/api/v1/calendars/FLEX-CAL/export/").getvalue()
    edited = content.replace(b"2026-06-08,35,SHOULDER", b"2026-06-08,35,PEAK")

    same, changed = upload(staff, url, content).json(), upload(staff, url, edited).json()

    assert (same["assertion"], same["changed_days"]) == (None, [])
    assert (changed["assertion"], changed["changed_days"]) == (4, ["2026-06-08"])
    kept = get(staff, url)["results"][0]
    assert staff.get(f"/api/v1/{url}{kept['id']}/file/").getvalue() == edited


def test_holidays_leave_a_declared_flex_evening_alone():
    flex()
    exception()
    staff, url = calling("tariff"), "calendars/FLEX-CAL/holidays/"
    holidays = {"region": "au-nsw", "year": 2026, "rate_class": "OFF_PEAK"}

    answer = post(staff, url, holidays).json()

    assert {"2026-01-26", "2026-06-08", "2026-12-25"} < set(answer["changed_days"])
    kings_birthday = get(staff, "calendars/FLEX-CAL/days/2026-06-08/")["classes"]
    assert kings_birthday == ["OFF_PEAK"] * 34 + ["CRITICAL_PEAK"] * 6 + ["OFF_PEAK"] * 8
    assert post(staff, url, holidays, region="AU-XYZ").json()["code"] == "unknown_region"
    assert post(staff, url, holidays, year=2027).json()["code"] == "day_not_in_calendar"


def test_a_price_rise_leaves_the_earlier_version_alone():
    flex()
    staff = calling("tariff")
    (before,) = get(staff, "plans/FLEX/")["terms"]

    post(staff, "plans/", TERMS, code="FLEX")

    earlier, later = get(staff, "plans/FLEX/")["terms"]
    assert earlier == before
    assert {name: later[name] for name in TERMS} == TERMS
    assert post(staff, "plans/", TERMS, code="FLEX").json()["assertion"] is None
    assert get(staff, "plans/FLEX/", horizon=3)["terms"] == [before]


def test_bad_plan_terms_are_refused_beside_their_field():
    flex()
    staff = calling("tariff")
    faults = [
        ("tax_rate", {"tax_rate": "10"}),
        ("daily_charge", {"daily_charge": "-1"}),
        ("demand_price", {"demand_price": "1" * 12}),
        ("moves_to", {"moves_to": "FLEX"}),
        ("moves_to", {"moves_to": "GOLD"}),
        ("calendar", {"calendar": "NONE"}),
        ("code", {"code": "A/B"}),
        ("multipliers.PEAK", {"multipliers": TERMS["multipliers"] | {"PEAK": "1.0000001"}}),
    ]

    for field, fault in faults:
        answer = post(staff, "plans/", {"code": "FLEX", **TERMS, **fault})
        assert (answer.status_code, list(answer.json()["errors"])) == (400, [field])
    assert horizons.latest() == 3


def test_a_sites_life_from_its_first_day_to_the_end_of_supply():
    flex()
    site("NEXT-DOOR", [])
    ops, code, url = calling("billing_ops"), "(redacted) 1?#%", "sites/(redacted)%201%3F%23%25/"
    steps = [
        (
            "sites/bulk/",
            {"sites": [{**SITE, "code": code, "customer": CUSTOMER, "meter_points": METERS}]},
        ),
        ("contracts/", {"site": code, "plan": "DEMAND", "first_day": "2026-02-01"}),
        (f"{url}move-out/", {"last_day": "2026-02-28"}),
        (f"{url}move-in/", {"customer": {"code": "C2", "name": "Café"}, "first_day": "2026-04-01"}),
        ("links/", {"meter_point": "M/1", "site": "NEXT-DOOR", "first_day": "2026-04-01"}),
        (
            f"{url}meter-points/",
            {"meter_point": "M3", "direction": "import", "first_day": "2026-04-01"},
        ),
        ("placements/", {"site": code, "node": "N2", "first_day": "2026-04-01"}),
        ("contracts/", {"site": code, "plan": "FLEX", "first_day": "2026-05-01", "customer": "C1"}),
        (f"{url}end-supply/", {"last_day": "2026-05-31"}),
    ]

    assert [post(ops, *step).json().get("assertion") for step in steps] == list(range(5, 14))

    months = [get(ops, url, day=f"2026-0{month}-01") for month in range(1, 7)]
    assert [(m["plan"], m["customer"] and m["customer"]["code"], m["node"]) for m in months] == [
        ("FLEX", "C1", "N1"),
        ("DEMAND", "C1", "N1"),
        ("DEMAND", None, "N1"),
        ("DEMAND", "C2", "N2"),
        ("FLEX", "C1", "N2"),
        (None, None, "N2"),
    ]
    assert months[0]["meter_points"] == METERS
    assert [meter["code"] for meter in months[3]["meter_points"]] == ["M 2", "M3"]
    assert get(ops, url, day="2026-06-01", horizon=5)["plan"] == "FLEX"
    links = get(ops, "links/", meter_point="M/1")["results"]
    assert [(link["site"], link["last_day"]) for link in links] == [
        (code, "2026-03-31"),
        ("NEXT-DOOR", None),
    ]
    at("2026-06-01")
    assert [each["code"] for each in get(ops, "sites/", supplied="false")["results"]] == [code]
    assert get(ops, "sites/", supplied="true")["results"][0]["meter_point_count"] == 1
    assert len(every_result(ops, "/api/v1/contracts/?page_size=2")) == 7


def test_a_dry_run_says_what_would_change_and_saves_nothing():
    staff = calling("tariff")

    answer = post(staff, "calendars/CAL/patterns/", PATTERN, dry_run=True).json()

    assert answer["changes"] == ["Calendar CAL, 365 days from 2026-01-01 to 2026-12-31: added."]
    assert (answer["assertion"], answer["touches"]["closed_site_days"]) == (None, 0)
    assert post(staff, "calendars/CAL/patterns/?dry_run=true", PATTERN).status_code == 400
    assert (horizons.latest(), Calendar.objects.count()) == (0, 0)


def test_a_caller_can_insist_that_nobody_changed_the_same_day_meanwhile():
    flex()
    exception()
    staff, url = calling("tariff"), "calendars/FLEX-CAL/exceptions/"

    clash = post(staff, url, FLEX_DAY, rate_class="PEAK", unchanged_since=3)
    another_day = post(staff, url, FLEX_DAY, day="2026-06-09", unchanged_since=3)

    assert (clash.status_code, clash.json()["code"]) == (409, "changed_meanwhile")
    assert another_day.json()["assertion"] == 5
    assert post(staff, "assertions/5/revert/", {}).json()["summary"] == "reverted assertion 5"
    assert get(staff, "assertions/6/")["reverts"] == 5


def test_a_sheet_of_sites_lists_its_faults_by_line_and_loads_once_mended():
    flex()
    ops, url = calling("billing_ops"), "sites/bulk/sheet/"
    template = ops.get(f"/api/v1/{url}")
    good = "\n".join(",".join(row) for row in csv_rows(template))
    bad = [
        "SITE-1,NODE-B,,,MP-3,import,,,,",
        "SITE-2,NODE-A,GOLD,2026-01-01,MP-1,import,,,,",
        "SITE-3,NODE-A,FLEX,soon,MP-4,import,,,,",
        "SITE-4,NODE-A,FLEX,2026-01-01,MP-5,sideways,,C-4,Shop,not-an-address,",
    ]

    errors = upload(ops, url, "\n".join([good, *bad]).encode()).json()["errors"]

    assert {line: len(faults) for line, faults in errors.items()} == {
        "line 4": 1,
        "line 5": 2,
        "line 6": 1,
        "line 7": 2,
    }
    assert errors["line 4"] == ["Column node: line 2 gives 'NODE-A' for the same site."]
    assert not Site.objects.exists()
    assert (
        upload(ops, url, good.encode()).json()["summary"] == "added site SITE-1 with 2 meter points"
    )
    assert get(ops, "sites/SITE-1/", day="2026-01-01")["customer"]["name"] == "Example Bakery"


def test_contact_details_change_without_an_assertion_and_not_over_a_newer_edit():
    flex()
    site("S")
    ops, url = calling("billing_ops"), "/api/v1/customers/C-S/"
    version = ops.get(url).json()["version"]

    changed = ops.patch(url, {"email": "new@example.com", "version": version}).json()

    assert (changed["name"], changed["email"]) == ("Customer C-S", "new@example.com")
    assert ops.patch(url, {"name": "Late", "version": version}).status_code == 409
    assert list(ops.patch(url, {"email": "nonsense"}).json()["errors"]) == ["email"]
    assert horizons.latest() == 4


def test_each_role_changes_only_its_own_subjects():
    flex()

    assert post(calling("billing_ops"), "calendars/CAL/patterns/", PATTERN).status_code == 403
    assert post(calling("tariff"), "contracts/", {}).status_code == 403
    assert post(calling("billing_lead"), "assertions/3/revert/", {}).status_code == 403
    assert calling("feed").get("/api/v1/sites/").status_code == 403
    assert calling("auditor").get("/api/v1/sites/a%00b/").status_code in (400, 404)


def test_assertions_are_filtered_by_their_local_day_in_the_api_and_in_csv():
    in_zone("Australia/Sydney")
    at("2026-06-18T23:30+10:00")
    flex()
    at("2026-06-19T00:30+10:00")
    number = exception().number
    that_day = "assertions/?first_day=2026-06-19&last_day=2026-06-19"

    answered = every_result(calling("auditor"), f"/api/v1/{that_day}")
    _, *exported = csv_rows(browsing("auditor").get(f"/{that_day}&export=csv"))

    assert [each["number"] for each in answered] == [number]
    assert [row[0] for row in exported] == [str(number)]
