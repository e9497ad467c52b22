"""What a delivery, a close's preview and the checklist say is what has happened, or will."""

import io
import json

import pytest

from billing.metering import operations, queries
from billing.metering.models import Read, WaitingRead
from billing.metering.operations.registration import STARTER_PLAN
from billing.rating.models import UnratedDay
from larkspur.console.queries import checklist
from larkspur.core import jobs
from tariffs import operations as tariffs
from tariffs.queries import horizons
from tests.clients import browsing, calling
from tests.factories import at, user
from tests.metering.formats.reading import HEADER, read, refusal
from tests.rating.factories import close, deliver, one_read, rows, signed_off, site_day, source
from tests.rating.reading import words
from tests.replays.factories import manifest, publish
from tests.tariffs.factories import SETUP, day, flex, pattern, site

pytestmark = pytest.mark.full(after=6)

MONDAY = "2026-06-08"


@pytest.fixture
def shop(db):
    at("2026-06-09T01:00")
    flex()
    site("SHOP", ["M1"])


@pytest.fixture
def parked(shop):
    """Monday closed at 5 kWh a half-hour, and a late 7 parked."""
    deliver(rows("M1", MONDAY, kwh="5"))
    close(MONDAY)
    at("2026-06-12T01:00")
    return signed_off(deliver(rows("M1", MONDAY, kwh="7")))


def waiting(delivery):
    return {state: count for state, count in queries.waiting_now(delivery).items() if count}


def page_of(delivery):
    return words(browsing("analyst").get(delivery.get_absolute_url()))


def release(*deliveries):
    assert publish(manifest("RESTATE", "as_rated", deliveries=deliveries)).state == "published"


def relink_and_restate(to):
    tariffs.relink(meter_point="M1", site=to, first_day=day(MONDAY), **SETUP)
    jobs.drain()
    assert publish(manifest("RESTATE", horizons.latest())).state == "published"


def test_the_preview_of_a_close_says_what_the_close_then_does(shop):
    site("SILENT", ["M2"])
    at("2027-01-03T01:00")
    deliver(rows("M1", "2026-12-28", "2026-12-30"), rows("M1", "2026-12-31", at={"08:00": None}))
    close("2026-12-28")
    stored, span = Read.objects.count(), {"first_day": "2026-12-28", "last_day": "2027-01-02"}

    preview = calling("analyst").post("/api/v1/closes/preview/", span, format="json").json()
    page = words(browsing("analyst").post("/site-days/close/", span))

    assert preview == {
        "closed": 6,
        "estimated": 4,
        "without_reads": 3,
        "half_hours_to_estimate": 3 * 48 + 1,
        "unrated": 4,
        "unrated_by_cause": {"Its calendar has no row for that day": 4},
        "already_closed": 2,
        "sites": 2,
        "sites_counted": 2,
    }
    assert "4 site-days will stay open" in page
    assert Read.objects.count() == stored and not UnratedDay.objects.exists()
    assert close(*span.values()) == {"closed": 6, "estimated": 4, "unrated": 4}


def test_a_preview_that_stops_early_says_so(shop, monkeypatch):
    site("OTHER")
    monkeypatch.setattr("billing.rating.operations.closing.MOST_PREVIEWED", 1)
    page = browsing("analyst").post("/site-days/close/", {"first_day": MONDAY, "last_day": MONDAY})
    assert "for the first 1 of 2 sites" in words(page)


def close_offered():
    steps = checklist.first_invoice(user("analyst")).steps
    return next(step.url for step in steps if step.title == "Close the days")


def two_half_hours(meter, on):
    return one_read(meter, on, "00:00", "1") + one_read(meter, on, "00:30", "1")


def test_the_checklist_does_not_offer_days_with_two_half_hours_of_reads(shop):
    deliver(two_half_hours("M1", "2026-06-01"), two_half_hours("M1", "2026-06-05"))
    assert close_offered() == "/deliveries/new/"

    deliver(rows("M1", "2026-06-02", "2026-06-04"))
    assert close_offered().endswith("first_day=2026-06-02&last_day=2026-06-04")


def test_the_checklist_keeps_a_first_day_of_supply_which_the_invoice_needs(shop):
    site("NEW", ["M2"], first_day="2026-06-01")
    deliver(one_read("M2", "2026-06-01", "23:30", "1"), rows("M2", "2026-06-02"))
    assert close_offered().endswith("first_day=2026-06-01&last_day=2026-06-02")


def test_parked_reads_are_superseded_when_the_stored_value_comes_again(parked):
    deliver(rows("M1", MONDAY, kwh="5"))

    assert waiting(parked) == {"superseded": 48}
    assert queries.parked_waiting() == []
    assert "48 superseded by another delivery" in page_of(parked)


def test_parked_reads_stay_while_any_of_them_would_still_count(parked):
    deliver(rows("M1", MONDAY, kwh="5", at={"08:00": None}))
    release(parked)
    assert site_day("SHOP", MONDAY).import_kwh == 47 * 5 + 7


def test_parked_reads_are_superseded_once_a_later_delivery_is_released(parked):
    later = signed_off(deliver(rows("M1", MONDAY, kwh="8")))
    assert waiting(parked) == {"parked": 48}

    release(later)

    assert (waiting(parked), waiting(later)) == ({"superseded": 48}, {"released": 48})
    assert site_day("SHOP", MONDAY).import_kwh == 48 * 8


def test_a_parked_repeat_of_released_reads_still_outranks_what_came_between(parked):
    between, repeat = (deliver(rows("M1", MONDAY, kwh=kwh)) for kwh in ("8", "7"))
    release(parked)
    assert waiting(between) == waiting(repeat) == {"superseded": 48}


def test_the_job_that_an_upgrade_queues_finds_reads_superseded_before_it(parked):
    deliver(rows("M1", MONDAY, kwh="5"))
    WaitingRead.objects.update(state=WaitingRead.State.PARKED)

    jobs.start("rating.take_up", by=None)
    jobs.drain()

    assert waiting(parked) == {"superseded": 48}


def test_parked_reads_follow_a_relinked_meter_point_and_are_released_there(parked):
    site("CAFE", ["M2"])
    deliver(rows("M2", MONDAY, kwh="1"))
    close(MONDAY)
    relink_and_restate("CAFE")
    assert [read.site.code for read in queries.parked_reads()] == ["CAFE"]

    release(parked)

    assert site_day("CAFE", MONDAY).import_kwh == 48 * (1 + 7)
    assert not queries.parked_reads()


def test_parked_reads_are_applied_when_a_relink_takes_them_to_an_open_day(parked):
    site("CAFE", ["M2"])
    relink_and_restate("CAFE")

    assert site_day("CAFE", MONDAY).import_kwh == 48 * 7
    assert not queries.parked_reads()


def test_parked_reads_wait_for_a_site_when_their_meter_point_is_unlinked(parked):
    relink_and_restate(None)
    assert waiting(parked) == {"unmatched": 48}


def test_a_delivery_is_not_called_rated_until_its_calendar_covers_it(shop):
    at("2027-01-03T01:00")
    earlier = deliver(rows("M1", "2026-12-30"))
    delivery = deliver(rows("M1", "2026-12-31", "2027-01-02"))

    def listed(each):
        url = f"/api/v1/unrated-site-days/?delivery={each.pk}"
        return [row["day"] for row in calling("analyst").get(url).json()["results"]]

    assert "Stored and rated" not in page_of(delivery)
    assert "2 site-days can't be rated (1 Jan 2027 to 2 Jan 2027)" in page_of(delivery)
    assert (listed(delivery), listed(earlier)) == (["2027-01-01", "2027-01-02"], [])

    pattern("2027-01-01", "2027-12-31")
    jobs.drain()
    assert "Stored and rated" in page_of(delivery)


def test_the_starter_calendar_grows_for_a_second_file_that_registers_nothing(db):
    at("2026-06-20T01:00")
    deliver(rows("M1", "2026-06-01"), register_plan=STARTER_PLAN)

    second = deliver(rows("M1", "2026-06-02", "2026-06-03"))

    assert site_day("M1", "2026-06-03").import_kwh == 24
    assert "Stored and rated" in page_of(second)


def test_a_delivery_names_the_columns_that_it_did_not_use(shop):
    file = io.BytesIO(f"{HEADER},batch,<b>\nM1,{MONDAY}T00:00Z,1,7,x\n".encode())
    delivery = operations.deliver(source=source(), file=file, by=None)
    jobs.drain()

    answer = calling("analyst").get(f"/api/v1/deliveries/{delivery.pk}/").json()
    page = browsing("analyst").get(delivery.get_absolute_url())
    assert answer["ignored_columns"] == ["batch", "<b>"]
    assert "Columns that were not used: batch, &lt;b&gt;." in page.text


@pytest.mark.parametrize(
    ("header", "row", "ignored"),
    [
        (f"{HEADER},quality,site", "M1,2026-06-08T00:00Z,1,actual,S", []),
        (
            f"{HEADER},kW,date,Unit",
            "M1,2026-06-08T00:00Z,1,2,2026-06-08,4B",
            ["kW", "date", "Unit"],
        ),
        ("meter,date,start,end,value,unit", "M1,2026-06-08,00:00,00:30,1,kWh", []),
    ],
)
def test_a_known_column_that_plays_no_part_is_named_too(header, row, ignored):
    assert read([header, row]).parsed.ignored_columns == ignored


def test_unknown_fields_of_json_reads_are_named():
    record = {"Meter Point ID": "M1", "interval_start": f"{MONDAY}T00:00Z", "kwh": 1}
    batch = {"source": "a", "unit": "Wh", "reads": [record | {"direction": "export", "\0": 1}] * 2}
    assert read(json.dumps(batch)).parsed.ignored_columns == ["direction", "'\\x00'", "unit"]


@pytest.mark.parametrize(
    "content",
    [
        f"{HEADER}\n1.20001E+12,{MONDAY}T00:00Z,1\n",
        f"{HEADER},nmi_suffix,site\n1.20001e+12,{MONDAY}T00:00Z,1,E1,S\n",
        f'[{{"meter_point_id": 1.20001E12, "interval_start": "{MONDAY}T00:00Z", "kwh": 1}}]',
        "100,NEM12\n200,1.20001E+12,E1,1,E1,N1,1,kWh,30,\n900\n",
    ],
)
def test_every_reader_refuses_a_meter_code_that_a_spreadsheet_rounded(content):
    assert "a spreadsheet has rounded" in refusal(content).detail
