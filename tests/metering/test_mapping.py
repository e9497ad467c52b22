"""Mapping a strange table, naming a file's meter point, and a delivery's own totals."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from billing.metering import operations
from billing.metering.models import Delivery, Read, Source
from larkspur.core import jobs
from tests.clients import browsing, calling
from tests.factories import at
from tests.rating.factories import site_day, source
from tests.rating.reading import words
from tests.tariffs.factories import flex, site

STRANGE = "Wer;Wann;Menge;Art\nM1;2026-06-08 08:00;1500;Bezug\nM1;2026-06-08 08:00;250;Ein\n"
COLUMNS = {"meter_point_id": "Wer", "interval_start": "Wann", "kwh": "#3", "direction": "Art"}
MAPPING = {
    "columns": COLUMNS,
    "values": {"direction": {"Bezug": "import", "Ein": "export"}},
    "unit": "Wh",
}


@pytest.fixture
def api(db):
    at("2026-06-09T02:00")
    flex()
    site("SHOP", ["M1"], exports=["SOLAR"])
    source()
    return calling("analyst")


def post(api, text, **fields):
    file = SimpleUploadedFile("reads.csv", text.encode())
    sent = {"source": "gridpost", "file": file, **fields}
    return api.post("/api/v1/deliveries/", sent, format="multipart")


def delivered(api, text, **fields):
    number = post(api, text, **fields).json()["id"]
    jobs.drain()
    return api.get(f"/api/v1/deliveries/{number}/").json()


def test_a_mapping_is_previewed_then_kept_for_its_own_layout_only(api):
    url = f"/api/v1/deliveries/{delivered(api, STRANGE)['id']}/"

    preview = api.post(f"{url}mapping/preview/", MAPPING, format="json").json()
    assert preview["kwh"] == {"import": "1.5", "export": "0.25"}
    assert [each["code"] for each in preview["meter_points"]] == ["M1", "M1-EXPORT"]
    assert (preview["sample_day"], preview["sample"][15:17]) == ("2026-06-08", [None, "1.5"])
    assert not Read.objects.exists() and Source.objects.get().layouts == []

    assert api.post(f"{url}mapping/", MAPPING, format="json").status_code == 202
    jobs.drain()
    delivered(api, STRANGE.replace("08:00", "09:00"))
    delivered(api, "meter,start,kwh\nM1,2026-06-08 10:00,2\n")

    found = api.get(url).json()
    assert (found["kwh"], found["still_unmatched"]) == (preview["kwh"], 1)
    assert site_day("SHOP", "2026-06-08").import_kwh == 5
    changed = api.patch("/api/v1/sources/gridpost/", {"forget_layouts": True}, format="json")
    assert changed.json()["layouts"] == []


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"columns": {"kwh": "#9"}}, "no_such_header"),
        ({"values": {"direction": {"Ein": "sideways"}}}, "unknown_meaning"),
        ({"unit": ""}, "unclear_unit"),
    ],
)
def test_a_mapping_that_cannot_work_is_refused(api, change, code):
    url = f"/api/v1/deliveries/{delivered(api, STRANGE)['id']}/mapping/preview/"
    assert api.post(url, MAPPING | change, format="json").json()["code"] == code


def test_the_page_asks_what_values_mean_and_shows_the_result_before_storing(api):
    client, url = browsing("analyst"), f"/deliveries/{delivered(api, STRANGE)['id']}/mapping/"
    sent = {f"column_{name}": header for name, header in (COLUMNS | {"kwh": "Menge"}).items()}
    sent["unit"] = "Wh"

    asked = client.post(url, sent)
    fields = [name for name in asked.context["form"].fields if name.startswith("value_")]
    assert "The direction “Bezug” means" in words(asked)
    sent |= dict(zip(fields, ["import", "export"], strict=True))
    shown = client.post(url, sent)
    assert "Import 1.5 kWh Export 0.25 kWh" in words(shown) and not Read.objects.exists()

    client.post(url, sent | {"confirm": "", "previewed": shown.context["confirmation"].digest})
    jobs.drain()
    page = words(client.get(Delivery.objects.get().get_absolute_url()))
    assert "1.5 kWh of import and 0.25 kWh of export" in page and "1 still unmatched" in page


def test_a_file_without_a_meter_column_takes_its_meter_point_on_delivery(api):
    text = "start,kwh\n2026-06-08 08:00,2\n"
    assert delivered(api, text)["state"] == "refused"

    assert delivered(api, text, meter_point="M1")["counts"]["applied"] == 1
    assert post(api, text, meter_point="M2").json()["code"] == "delivered_for_another_meter_point"


def test_export_is_never_stored_as_import_and_finds_a_meter_point_of_its_own(api):
    delivered(api, "meter,start,Export kWh\nM1,2026-06-08 08:00,7\n")
    delivered(api, "meter,start,kwh,Type\nSOLAR,2026-06-08 08:00,3,Generation\n")

    found = site_day("SHOP", "2026-06-08")
    assert (found.import_kwh, found.export_kwh) == (0, 3)


def test_a_sources_zone_may_be_an_offset(api):
    operations.change_source(source=source(), time_zone="UTC+10", by=None)
    assert delivered(api, "meter,start,kwh\nM1,2026-06-08 09:30,2\n")["last_day"] == "2026-06-07"


def test_a_mapping_in_the_wrong_unit_is_changed_after_the_file_was_processed(api):
    url = f"/api/v1/deliveries/{delivered(api, STRANGE)['id']}/"
    api.post(f"{url}mapping/", MAPPING | {"unit": "kWh"}, format="json")
    jobs.drain()
    assert site_day("SHOP", "2026-06-08").import_kwh == 1500
    assert "Change the mapping" in words(browsing("analyst").get(url.removeprefix("/api/v1")))

    assert api.post(f"{url}mapping/", MAPPING, format="json").status_code == 202
    jobs.drain()

    assert site_day("SHOP", "2026-06-08").import_kwh == 1.5
    assert api.get(url).json()["state"] == "withdrawn"


def test_a_file_for_the_wrong_meter_point_is_moved_by_its_mapping(api):
    site("FLAT", ["M2"])
    number = delivered(api, "start,kwh\n2026-06-08 08:00,2\n", meter_point="M1")["id"]

    api.post(f"/api/v1/deliveries/{number}/mapping/", {"meter_point": "M2"}, format="json")
    jobs.drain()

    assert [site_day(code, "2026-06-08").import_kwh for code in ("SHOP", "FLAT")] == [0, 2]


def test_negative_values_prompt_for_net_values(api):
    text = "meter,start,kwh\nM1,2026-06-08 08:00,2\nM1,2026-06-08 08:30,-3\n"
    url = f"/deliveries/{delivered(api, text)['id']}/"
    assert "tick Values are net" in words(browsing("analyst").get(url))

    again = api.post(f"/api/v1{url}mapping/", {"net_values": True}, format="json").json()
    jobs.drain()

    totals = api.get(f"/api/v1/deliveries/{again['id']}/").json()["kwh"]
    assert totals == {"import": "2", "export": "3"}


def test_a_deliverys_page_shows_the_findings_on_its_reads(api):
    climbing = "".join(f"M1,2026-06-08 0{hour}:00,8100.{hour}\n" for hour in range(8))
    half_past = climbing.replace(":00,", ":30,")
    wrong = delivered(api, f"meter,start,kwh\n{climbing}{half_past}")
    sound = delivered(api, "meter,start,kwh\nM1,2026-06-07 08:00,2\n")

    pages = [words(browsing("analyst").get(f"/deliveries/{d['id']}/")) for d in (wrong, sound)]

    assert "1 open finding" in pages[0] and "Running total Holds" in pages[0]
    assert "open finding" not in pages[1]


def test_the_page_that_withdraws_a_delivery_says_what_it_holds(api):
    number = delivered(api, "meter,start,kwh\nM1,2026-06-08 08:00,2\n")["id"]

    page = words(browsing("analyst").get(f"/deliveries/{number}/withdraw/"))

    assert "reads.csv from gridpost Days 8 Jun 2026 Import 2 kWh" in page
