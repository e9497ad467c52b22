import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from billing.metering.models import Delivery, Source, WaitingRead
from larkspur.core import jobs
from larkspur.core.models import Job
from tests import factories
from tests.clients import browsing, csv_rows
from tests.rating.factories import close, csv_file, deliver, rows, send, site_day, source
from tests.rating.reading import queries_for, words
from tests.tariffs.factories import flex, site


@pytest.fixture
def analyst(db):
    factories.at("2026-06-09T02:00")
    flex()
    site("SHOP", ["M1"])
    return browsing("analyst")


def submit(client, url, **fields):
    answer = client.post(url, fields)
    assert answer.status_code == 302, answer.context["form"].errors
    jobs.drain()
    return client.get(answer.url)


def upload(client, content, **fields):
    file = SimpleUploadedFile("<b>reads.csv", content)
    return submit(client, "/deliveries/new/", file=file, source="north", **fields)


def test_a_first_upload_makes_its_source_and_shows_what_came_of_each_read(analyst):
    content = csv_file(
        rows("M1", "2026-06-08", at={"01:00": "-1"}), rows("M9", "2026-06-08")
    ).read()

    page = upload(analyst, content)

    url = page.request["PATH_INFO"]
    assert "Applied 47" in words(page) and "48 half-hours waiting for a site" in words(page)
    assert "4 M1 8 Jun 2026, 01:00 UTC negative" in words(page)
    assert "<b>reads" not in page.text
    assert analyst.get(f"{url}file/").getvalue() == content
    assert csv_rows(analyst.get(f"{url}unmatched/?export=csv"))[1][::3] == ["M9", "48"]
    assert csv_rows(analyst.get(f"{url}rejected/?export=csv"))[1][::3] == ["4", "negative"]
    assert "delivered before" in upload(analyst, content).text

    assert "48 found a site" in submit(analyst, f"{url}register/", register_plan="FLEX").text
    assert site_day("M9", "2026-06-08").import_kwh == 24


def test_unknown_headers_are_mapped_once_and_kept_on_the_source(analyst):
    refused = upload(analyst, b"Wer;Wann;Menge\nM1;2026-06-08 08:00;1500\n")
    url = f"{refused.request['PATH_INFO']}mapping/"
    assert "Map the columns" in refused.text
    assert "Wer Wann Menge M1 2026-06-08 08:00 1500" in words(analyst.get(url))
    mapping = {"column_meter_point_id": "Wer", "column_interval_start": "Wann", "unit": "Wh"}
    assert "only once" in analyst.post(url, mapping | {"column_kwh": "Wann"}).text

    mapping["column_kwh"] = "Menge"
    digest = analyst.post(url, mapping).context["confirmation"].digest
    submit(analyst, url, confirm="", previewed=digest, **mapping)
    upload(analyst, b"Wer;Wann;Menge\nM1;2026-06-08 08:30;500\n")

    assert site_day("SHOP", "2026-06-08").import_kwh == 2
    assert "kwh: “Menge”" in words(analyst.get("/sources/north/"))


def test_an_ambiguous_file_asks_only_for_the_setting_that_settles_it(analyst):
    refused = upload(analyst, b"meter,start,kwh\nM1,01/06/2026 08:00,2\n")
    url = f"{refused.request['PATH_INFO']}read-again/"
    assert list(analyst.get(url).context["form"].fields) == ["date_order"]

    submit(analyst, url, date_order="day_first")

    assert site_day("SHOP", "2026-06-01").import_kwh == 2
    assert Source.objects.get().date_order == "day_first"


def test_a_source_shows_what_an_allowance_would_have_parked_and_who_is_silent(analyst):
    usual = {"allowed_lateness_hours": "1", "time_zone": "UTC", "encoding": "utf-8"}
    assert "No delays measured" in submit(analyst, "/sources/new/", code="gridpost", **usual).text
    site("BARN", ["M2"])
    deliver(rows("M1", "2026-06-06", "2026-06-08"), rows("M2", "2026-06-07"))

    page = analyst.get("/sources/gridpost/?allowance=30")

    assert "Half within 26 h 95% within 50 h 99% within 50 h All within 50 h" in words(page)
    assert "30 h would have parked 25% of them (48)" in words(page)
    assert [sum(series.values) for series in page.context["drawn"].series] == [75, 25]
    assert csv_rows(analyst.get("/sources/gridpost/silent/?export=csv"))[1:] == [
        ["M2", "BARN", "2026-06-07"]
    ]


def test_a_form_opened_before_another_edit_does_not_overwrite_it(analyst):
    url = f"{source().get_absolute_url()}edit/"
    form = analyst.get(url).context["form"]
    opened = {field.name: field.value() or "" for field in form}

    submit(analyst, url, **opened | {"allowed_lateness_hours": "30"})
    second = analyst.post(url, opened | {"unit": "Wh"})

    assert "Someone changed gridpost" in second.text
    assert (source().allowed_lateness_hours, source().unit) == (30, "")


@pytest.fixture
def late(analyst):
    close("2026-06-06", "2026-06-08")
    factories.at("2026-07-12T09:00")
    return deliver(rows("M1", "2026-06-06", "2026-06-08"))


def test_parked_reads_stand_beside_the_deadlines_that_they_will_miss(analyst, late):
    shown = words(analyst.get("/parked/"))

    assert "Missed Bill run, 4 Jul 2026 In 3 days Market window, 15 Jul 2026" in shown
    link = re.search(r'href="([^"]*\?deliveries=\d+)"', analyst.get("/parked/").text)[1]
    assert link == f"{reverse('manifest-add')}?deliveries={late.pk}"
    assert analyst.get(link).status_code == 200
    assert "Needs" in words(browsing("auditor").get("/parked/"))

    url = f"/deliveries/{late.pk}/sign-off/"
    assert "Gridpost (DQ-7)" in submit(analyst, url, signed_by="Gridpost", reference="DQ-7").text


def test_parked_reads_are_rejected_singly_or_all_at_once(analyst, late):
    one = f"/parked/reject/?selected={WaitingRead.objects.first().pk}"
    assert "48 half-hours at 1 site will never be released" in words(analyst.get(one))

    submit(analyst, one, reason="A spike")
    assert len(csv_rows(analyst.get("/parked/reads/?export=csv"))) == 1 + 2
    page = submit(analyst, f"/deliveries/{late.pk}/reject-parked/", reason="A faulty meter")

    assert "144 rejected after parking" in page.text
    assert "No reads are parked" in analyst.get("/parked/").text
    assert analyst.get("/parked/reject/").status_code == 404


def test_longer_lists_take_no_more_queries(analyst, late):
    urls = ("/deliveries/", "/parked/", "/parked/reads/", "/sources/", "/sources/gridpost/")
    few = [queries_for(analyst, url) for url in urls]

    for kwh in "123":
        deliver(rows("M1", "2026-06-08", kwh=kwh))

    assert Delivery.objects.count() == 4
    assert [queries_for(analyst, url) for url in urls] == few


def test_a_delivery_whose_intake_failed_is_listed_as_failed(analyst):
    def listed():
        header, row = csv_rows(analyst.get("/deliveries/?export=csv"))
        return row[header.index("State")]

    delivery = send(rows("M1", "2026-06-08"))
    assert listed() == "received"

    Job.objects.filter(pk=delivery.job_id).update(state="failed")

    assert listed() == "failed"
