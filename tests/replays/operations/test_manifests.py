from decimal import Decimal as D

import pytest

from billing.metering import operations as metering
from billing.metering.models import Read, WaitingRead
from billing.rating.models import Boundary, Revision
from billing.rating.store import undecided
from larkspur.core import signatures
from larkspur.core.models import Job
from larkspur.core.roles import WrongRole
from replays import refusals
from replays.models import Manifest
from replays.operations import manifests, signing, staleness
from tariffs import refusals as tariffs_refusals
from tariffs.models import MeterPoint, Site
from tests.factories import at, user
from tests.rating.factories import (
    BAKERY,
    close,
    counts,
    deliver,
    one_read,
    revisions,
    rows,
    signed_off,
    site_day,
)
from tests.replays.factories import (
    bakery_after_outage,
    drafts,
    manifest,
    previewed,
    publish,
    settled,
    sign,
)
from tests.tariffs.factories import exception, plan, site

pytestmark = pytest.mark.full(after=3)

JUNE_8 = "2026-06-08"
JUNE, JULY = "2026-06-15T00:00:00Z", "2026-06-29T09:00:00Z"
BEHIND_CONCENTRATOR = ["MP-88120", "MP-88121"]


@pytest.fixture
def late(db):
    return bakery_after_outage()


def boundary(kind="INVOICE", **details):
    where = {"site": Site.objects.get(code=BAKERY), "first_day": JUNE_8, "last_day": JUNE_8}
    return Boundary.objects.create(kind=kind, **where | details)


def refreshed(found):
    staleness.refresh(Manifest.objects.filter(pk=found.pk))
    found.refresh_from_db()
    return found.state


@pytest.mark.parametrize(
    ("mode", "horizon", "peak_kw"),
    [
        ("REPRODUCE", "as_rated", "18.02"),
        ("REPRODUCE", JUNE, "18.02"),
        ("RESTATE", "as_rated", "18.02"),
        ("RESTATE", JULY, "28.558"),
    ],
)
def test_two_meter_points_widen_to_the_whole_bakery(late, mode, horizon, peak_kw):
    written = manifest(mode, horizon, deliveries=[late], meter_points=BEHIND_CONCENTRATOR)

    added = MeterPoint.objects.filter(id__in=written.preview.added_meter_points)
    assert [meter.code for meter in added] == ["MP-88122"]
    assert (written.preview.sites, written.preview.meter_points) == (1, 3)
    assert site_day(BAKERY, JUNE_8).estimated_intervals == 96

    publish(written)

    found = site_day(BAKERY, JUNE_8)
    assert (found.peak_kw, found.import_kwh, found.estimated_intervals) == (
        D(peak_kw),
        D("100.2"),
        0,
    )
    assert D("28.082") not in {r.peak_kw for r in Revision.objects.all()}
    assert set(WaitingRead.objects.values_list("state", flat=True)) == {WaitingRead.State.RELEASED}


def test_a_restate_is_undone_by_another_and_the_released_reads_stay(late):
    restate = publish(manifest("RESTATE", JULY, deliveries=[late]))
    undo = publish(manifest("RESTATE", JUNE))

    assert (restate.preview.brought_in, restate.preview.undone) == ([5], [])
    assert (undo.preview.brought_in, undo.preview.undone) == ([], [5])
    assert [r.peak_kw for r in revisions(BAKERY, JUNE_8)][-2:] == [D("28.558"), D("18.02")]


def test_a_restate_of_one_subject_leaves_the_others_on_their_horizons(late):
    plan("FLEX", daily_charge=D(2))
    publish(manifest("RESTATE", 6, deliveries=[late], subjects=["plans"]))

    found = site_day(BAKERY, JUNE_8)
    assert (found.peak_kw, found.horizons) == (
        D("18.02"),
        {"calendars": 4, "plans": 6, "contracts": 4},
    )


@pytest.mark.parametrize(
    ("mode", "horizon", "refusal"),
    [
        (None, "as_rated", refusals.ModeRequired),
        ("RESTATE", None, refusals.HorizonRequired),
        ("RESTATE", 99, tariffs_refusals.HorizonInTheFuture),
        ("RESTATE", "2027-01-01T00:00:00Z", tariffs_refusals.HorizonInTheFuture),
        ("RESTATE", "2020-01-01T00:00:00Z", tariffs_refusals.HorizonBeforeHistory),
    ],
)
def test_mode_and_horizon_have_no_default(late, mode, horizon, refusal):
    with pytest.raises(refusal):
        manifest(mode, horizon)


def test_parked_reads_need_their_sign_off(late):
    with pytest.raises(refusals.NoSignOff):
        manifest(
            "REPRODUCE",
            "as_rated",
            deliveries=[deliver(one_read("MP-88122", JUNE_8, "01:00", "2"))],
        )


def test_reproduce_under_a_horizon_that_changes_meaning_is_refused_and_leaves_nothing(late):
    stored = Revision.objects.count(), Read.objects.count()
    refused = manifest("REPRODUCE", JULY, deliveries=[late])

    assert (refused.state, refused.state_code) == ("refused", "horizon_changes_meaning")
    assert (Revision.objects.count(), Read.objects.count()) == stored
    assert not len(undecided.of_manifest(refused.pk))


def test_reproduce_may_change_an_actual_only_until_a_boundary_stands(late):
    correction = signed_off(deliver(one_read("MP-88122", JUNE_8, "01:00", "2")))
    assert manifest("REPRODUCE", "as_rated", deliveries=[correction]).state == "awaiting_signatures"

    boundary()

    assert (
        manifest("REPRODUCE", "as_rated", deliveries=[correction]).state_code
        == "actual_past_boundary"
    )
    assert manifest("REPRODUCE", "as_rated", deliveries=[late]).state == "awaiting_signatures"
    assert manifest("RESTATE", "as_rated", deliveries=[correction]).state == "awaiting_signatures"


def test_a_horizon_from_before_the_calendar_cannot_be_computed(db):
    late = bakery_after_outage()
    refused = manifest("RESTATE", 2, deliveries=[late], subjects=["plans"])
    assert refused.state_code == "cannot_be_computed"


def test_signatures_are_refused_for_the_wrong_role_digest_boundaries_or_person(late):
    restate = manifest("RESTATE", JULY, deliveries=[late])
    both = user("analyst", "billing_lead")
    for refusal, details in [
        (WrongRole, {"by": user("admin")}),
        (WrongRole, {"role": "billing_lead", "by": user("analyst")}),
        (signatures.RoleDoesNotSign, {"role": "billing_ops", "by": user("billing_lead")}),
        (signatures.WrongDigest, {"digest": "0" * 64}),
        (signatures.WrongBoundaries, {"boundaries": ["INVOICE"]}),
    ]:
        with pytest.raises(refusal):
            sign(restate, **details)

    sign(restate, by=both)
    with pytest.raises(signatures.SignedTwice):
        sign(restate, "billing_lead", by=both)
    with pytest.raises(signatures.RoleAlreadySigned):
        sign(restate)

    assert site_day(BAKERY, JUNE_8).estimated_intervals == 96
    assert sign(restate, "billing_lead").state == "published"
    with pytest.raises(refusals.NotAwaitingSignatures):
        sign(restate)


def test_a_stale_manifest_needs_a_new_preview_and_new_signatures(late):
    restate = manifest("RESTATE", JULY, deliveries=[late])
    sign(restate)
    publish(manifest("REPRODUCE", "as_rated", deliveries=[late]))

    with pytest.raises(refusals.ManifestStale):
        sign(restate, "billing_lead")

    again = previewed(restate)
    assert again.preview.digest != restate.preview.digest
    assert again.signable.missing_roles() == ["analyst", "billing_lead"]
    publish(again)
    assert [r.number for r in revisions(BAKERY, JUNE_8)] == [1, 2, 3, 4]
    assert Revision.objects.count() == 4


def test_a_new_boundary_or_a_window_that_closed_overnight_makes_it_stale(late):
    boundary("MARKET", site=None, binds_from="2026-07-16T00:00Z")
    first = manifest("RESTATE", JULY)
    at("2026-07-15T23:59")
    assert refreshed(first) == "awaiting_signatures"
    at("2026-07-16T00:00")
    assert refreshed(first) == "stale"

    second = previewed(first)
    boundary()
    assert refreshed(second) == "stale"


def test_unrelated_activity_does_not_make_it_stale(late):
    reproduce = manifest("REPRODUCE", "as_rated", deliveries=[late])
    site("OTHER")
    deliver(rows("OTHER-M", JUNE_8), rows("MP-88122", "2026-06-09"))
    close("2026-06-08", "2026-06-09")
    exception("2026-06-10")
    boundary(first_day="2026-05-01", last_day="2026-05-31")

    assert publish(reproduce).state == "published"


def test_rejecting_the_reads_that_it_releases_makes_it_stale(late):
    reproduce = manifest("REPRODUCE", "as_rated", deliveries=[late])
    metering.reject_parked(delivery=late, reason="Withdrawn by the agent", by=None)
    assert refreshed(reproduce) == "stale"


@pytest.mark.parametrize("previewed_first", [False, True])
def test_releasing_a_seven_changes_nothing_once_the_five_has_come_again(late, previewed_first):
    seven = signed_off(deliver(one_read("MP-88122", JUNE_8, "01:00", "7")))
    early = manifest("REPRODUCE", "as_rated", deliveries=[seven]) if previewed_first else None
    assert counts(deliver(one_read("MP-88122", JUNE_8, "01:00", "0.5"))) == {"duplicate": 1}
    if early:
        assert refreshed(early) == "stale"

    released = publish(
        previewed(early) if early else manifest("REPRODUCE", "as_rated", deliveries=[seven])
    )

    assert released.preview.changed_site_days == 0
    assert site_day(BAKERY, JUNE_8).number == 2


def test_parked_corrections_released_out_of_order_end_on_the_latest(late):
    first, second, third = (
        signed_off(deliver(one_read("MP-88122", JUNE_8, "01:00", kwh))) for kwh in ("7", "9", "7")
    )
    before = site_day(BAKERY, JUNE_8).import_kwh
    for delivery in (first, third, second):
        publish(manifest("REPRODUCE", "as_rated", deliveries=[delivery]))

    assert site_day(BAKERY, JUNE_8).import_kwh == before - D("0.5") + 7


def test_cancelling_discards_the_preview_and_keeps_the_reads_parked(late):
    stored = Revision.objects.count(), Read.objects.count()
    restate = manifest("RESTATE", JULY, deliveries=[late])
    assert Revision.objects.count() == stored[0] + 1

    settled(manifests.cancel_manifest(manifest=restate, reason="Not now", by=user("analyst")))

    assert (Revision.objects.count(), Read.objects.count()) == stored
    assert WaitingRead.objects.filter(state=WaitingRead.State.PARKED).count() == 2
    with pytest.raises(refusals.AlreadyDecided):
        manifests.cancel_manifest(manifest=restate, reason="Again", by=user("analyst"))


def test_publishing_one_of_two_compared_modes_cancels_the_other(late):
    reproduce, restate = manifests.compare_modes(
        knowledge_horizon=JULY, first_day=late.first_day, last_day=late.last_day,
        deliveries=[late.pk], reason="Backfill", by=user("analyst"),
    )  # fmt: skip
    publish(settled(reproduce))

    assert Manifest.objects.get(pk=restate.pk).state == "cancelled"
    assert [draft.drafted_for_id for draft in drafts()] == [5]


@pytest.mark.parametrize("way", ["chosen", "chosen early", "signed"])
def test_signatures_are_asked_for_once_one_of_two_compared_modes_is_preferred(late, way):
    def asked_for():
        wanted = Job.objects.filter(kind="reminders.signatures")
        return [job.args["what"] for job in wanted]

    reproduce, restate = manifests.compare_modes(
        knowledge_horizon=JULY, first_day=late.first_day, last_day=late.last_day,
        deliveries=[late.pk], reason="Backfill", by=user("analyst"),
    )  # fmt: skip
    if way != "chosen early":
        restate = settled(restate)
    assert asked_for() == []

    if way == "signed":
        quoted = {"digest": restate.signable.digest, "boundaries": restate.signable.boundaries}
        signing.sign_manifest(
            manifest=restate, role="analyst", **quoted, by=user("analyst"), via="token"
        )
    else:
        manifests.choose(manifest=restate, by=user("analyst"))
    settled(reproduce)

    assert asked_for() == [str(restate)]
