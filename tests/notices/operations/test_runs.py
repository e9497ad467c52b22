from decimal import Decimal as D

import pytest
from django.db import connection

from billing.notices import queries, store
from billing.notices.models import Notice
from billing.notices.operations import runs
from billing.notices.queries import peak_evidence
from billing.rating.models import Boundary
from larkspur.core.models import Job
from larkspur.core.outbox.models import Mail
from replays.operations.manifests import cancel_manifest
from tariffs import operations as tariffs
from tariffs.operations import NewCustomer
from tests.factories import at, instant, user
from tests.notices.factories import (
    complete,
    notice,
    outcomes,
    plan_on,
    request,
    run,
    sites_with_peaks,
)
from tests.rating.factories import close, deliver, one_read, rows
from tests.replays.factories import drafts
from tests.tariffs.factories import SETUP, day, exception, plan

pytestmark = [pytest.mark.usefixtures("db"), pytest.mark.full(after=3)]


def test_a_site_above_its_threshold_is_told_once_and_moves_after_fourteen_days(monkeypatch):
    monkeypatch.setattr(runs, "SITES_PER_BATCH", 1)
    sites_with_peaks(HIGH="12", LOW="11", EMPTY="13", customers={"EMPTY": None})

    assert outcomes(run()) == {"HIGH": ("notice",), "EMPTY": ("no_customer",)}

    sent = notice("HIGH")
    assert (sent.state, sent.peak_kw, sent.effective_on) == ("sent", D("25.44"), day("2026-08-04"))
    assert sent.peak_at == instant("2026-06-08T08:00")
    assert [plan_on("HIGH", on) for on in ("2026-08-03", "2026-08-04")] == ["FLEX", "DEMAND"]
    assert "On 4 Aug 2026" in Mail.objects.get(kind="notice").body
    assert Boundary.objects.filter(kind="NOTICE", site=sent.site, lifted=False).count() == 1
    assert not Job.objects.active().exists()
    assert outcomes(run())["HIGH"] == ("has_notice",) and Notice.objects.count() == 1


def test_a_dry_run_shows_the_same_and_does_nothing():
    sites_with_peaks(HIGH="12")

    assert outcomes(run(dry_run=True)) == {"HIGH": ("notice",)}
    assert not (Notice.objects.exists() or Boundary.objects.filter(kind="NOTICE").exists())


def test_the_threshold_itself_is_not_above_it():
    sites_with_peaks(AT="12", JUST_OVER="12.000001")
    plan("FLEX", "2026-07-01", threshold_kw=D("25.44"))

    assert outcomes(run()) == {"JUST_OVER": ("notice",)}


def test_the_window_is_the_twelve_months_before_the_run_day():
    sites_with_peaks(HIGH="12")
    at("2027-06-08T06:00")
    assert outcomes(run(dry_run=True)) == {"HIGH": ("notice",)}
    at("2027-06-09T06:00")
    assert outcomes(run(dry_run=True)) == {}


def test_an_open_day_and_an_earlier_customers_day_do_not_count():
    sites_with_peaks(SOLD="12", OPEN="1")
    deliver(rows("OPEN-M", "2026-07-20", at={"08:00": "20"}))
    newcomer = NewCustomer("NEW", "Newcomer", "new@example.com")
    tariffs.move_in(site="SOLD", customer=newcomer, first_day=day("2026-07-01"), **SETUP)

    assert outcomes(run()) == {}


def test_estimates_hold_a_site_unless_an_actual_half_hour_is_above_too():
    sites_with_peaks(GUESSED="1", BOTH="12")
    for meter in ("GUESSED-M", "BOTH-M"):
        deliver(
            rows(meter, "2026-07-20", at={"09:00": None}),
            one_read(meter, "2026-07-20", "09:00", "20", "estimated"),
        )
    close("2026-07-20")

    assert outcomes(run()) == {"GUESSED": ("held", "estimated"), "BOTH": ("notice",)}
    assert notice("BOTH").peak_kw == D("25.44")
    assert [(f.site.code, f.peak_kw) for f in queries.sites_on_hold()] == [("GUESSED", D("42.4"))]


def test_a_site_is_held_until_the_manifest_that_covers_its_day_is_decided():
    sites_with_peaks(HIGH="12")
    exception()
    [draft] = drafts()

    held = run()
    assert outcomes(held) == {"HIGH": ("held", "undecided")}
    assert held.findings.get().manifests == [draft.pk]

    cancel_manifest(manifest=draft, reason="June keeps its meaning", by=user("analyst"))
    assert outcomes(run()) == {"HIGH": ("notice",)}


@pytest.mark.parametrize("few_sites", [0, 100])
def test_after_a_retraction_only_a_new_peak_brings_a_new_notice(monkeypatch, few_sites):
    monkeypatch.setattr(peak_evidence, "FEW_SITES", few_sites)
    sites_with_peaks(HIGH="13")
    deliver(rows("HIGH-M", "2026-07-20", at={"08:00": "12"}))
    close("2026-07-20")
    run()
    complete(request("HIGH"))
    assert outcomes(run()) == {"HIGH": ("held", "retracted")}

    at("2026-07-23T01:00")
    deliver(rows("HIGH-M", "2026-07-22", at={"08:00": "12.5"}))
    close("2026-07-22")

    assert outcomes(run()) == {"HIGH": ("notice",)} and notice("HIGH").peak_kw == D("26.5")


def test_the_index_of_peaks_serves_only_the_search_for_high_days(db):
    def plan(source, **params):
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL enable_seqscan = off")
            cursor.execute(f"EXPLAIN SELECT * FROM {source}", params)
            return str(cursor.fetchall())

    june = {"first": "2026-06-01", "last": "2026-06-30"}

    assert "closed_by_whole_kw" in plan(store._HIGH, whole_kw=25, sites=[1], **june)
    assert "closed_by_whole_kw" not in plan("rating_revision WHERE closed")
