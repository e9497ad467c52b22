from decimal import Decimal as D

import pytest

from billing.notices import operations, refusals
from billing.notices.models import NoticeError, Retraction
from billing.notices.operations.review import follow
from billing.rating.models import Boundary
from larkspur.core import jobs
from larkspur.core.models import User
from larkspur.core.signatures import WrongDigest
from replays.models import Consequence
from tariffs import operations as tariffs
from tariffs.queries import horizons
from tests.factories import at, user
from tests.notices.factories import (
    bakery_restated_and_noticed,
    complete,
    notice,
    outcomes,
    plan_on,
    request,
    restate_bakery,
    run,
    sign,
    sites_with_peaks,
)
from tests.rating.factories import BAKERY, BAKERY_READS, close, deliver, rows, site_day
from tests.replays.factories import bakery_after_outage, drafts, manifest, previewed, publish
from tests.tariffs.factories import SETUP, day

pytestmark = [pytest.mark.usefixtures("db"), pytest.mark.full(after=2)]


def effects(manifest, kind):
    return [row.facts for row in manifest.preview.consequences.filter(kind=kind)]


def test_a_preview_names_the_site_that_a_restatement_takes_over_its_threshold():
    late = bakery_after_outage()

    reproduced = manifest("REPRODUCE", "as_rated", deliveries=[late])
    restated = manifest("RESTATE", str(horizons.latest()), deliveries=[late])

    assert (reproduced.preview.crossing_up, restated.preview.crossing_up) == ([], [BAKERY])
    [crossing] = effects(restated, Consequence.Kind.CROSSING)
    assert (D(crossing["threshold_kw"]), D(crossing["peak_after_kw"])) == (25, D("28.558"))
    assert "NOTICE" not in restated.signable.boundaries


def test_undoing_a_restatement_after_the_move_restores_flex_and_drafts_a_restate():
    june = bakery_restated_and_noticed()
    assert notice(BAKERY).peak_kw == D("28.558")
    at("2026-08-06T01:00")
    deliver(*(rows(meter, "2026-08-03", "2026-08-05") for meter in BAKERY_READS))
    close("2026-08-03", "2026-08-05")

    undoing = restate_bakery(june)
    assert list(undoing.signable.boundaries) == ["NOTICE"]
    assert undoing.preview.crossing_down == [BAKERY]
    assert effects(undoing, "NoticeAffected") == [
        {"notice": notice(BAKERY).pk, "loses_ground": True}
    ]
    follow(publish(undoing).snapshot.number)
    complete(Retraction.objects.get())

    assert (notice(BAKERY).state, plan_on(BAKERY, "2026-08-04")) == ("retracted", "FLEX")
    error = NoticeError.objects.get()
    assert error.took_effect and error.mail.state == "accepted"
    assert Boundary.objects.get(kind="NOTICE").lifted
    [draft] = drafts()
    assert (str(draft.days), draft.holds_invoices) == ("2026-08-04 to 2026-08-05", True)
    publish(previewed(draft))
    assert site_day(BAKERY, "2026-08-04").plan.code == "FLEX"
    at("2026-08-21T06:00")
    assert outcomes(run()) == {}


def test_a_drafted_retraction_is_cancelled_when_the_ground_comes_back():
    publish(restate_bakery(bakery_restated_and_noticed()))
    assert Retraction.objects.get().state == "awaiting_signatures"

    publish(restate_bakery(horizons.latest()))

    assert (Retraction.objects.get().state, notice(BAKERY).state) == ("cancelled", "sent")


def test_a_cancelled_draft_is_not_drafted_again():
    undone = publish(restate_bakery(bakery_restated_and_noticed()))
    draft = Retraction.objects.get()
    operations.cancel_retraction(retraction=draft, reason="Agreed", by=user("billing_ops"))

    follow(undone.snapshot.number)

    assert Retraction.objects.count() == 1


def test_retracted_before_the_move_it_never_happens_and_nothing_is_restated():
    sites_with_peaks(A="12", B="13", C="14")
    run()
    retraction = request("A", "B")
    sign(retraction, "analyst")
    assert notice("A").state == "sent"

    sign(retraction, "billing_lead")

    assert [plan_on(code, "2026-08-04") for code in "ABC"] == ["FLEX", "FLEX", "DEMAND"]
    assert [error.took_effect for error in NoticeError.objects.all()] == [False, False]
    assert drafts() == []
    with pytest.raises(refusals.NoticeNotSent):
        request("A", "C")


def test_a_notice_is_in_one_undecided_retraction_at_a_time():
    sites_with_peaks(A="12")
    run()
    request("A")

    with pytest.raises(refusals.AlreadyBeingRetracted):
        request("A")


def test_a_voided_notice_leaves_its_retraction_which_is_then_signed_anew():
    sites_with_peaks(A="12", B="13")
    run()
    retraction = request("A", "B")
    sign(retraction, "analyst")
    tariffs.move_out(site="A", last_day=day("2026-07-31"), **SETUP)
    jobs.drain()

    with pytest.raises(WrongDigest):
        sign(retraction, "billing_lead")

    complete(Retraction.objects.get())
    assert [notice(code).state for code in "AB"] == ["void", "retracted"]


def test_a_deactivated_users_signature_does_not_complete_a_retraction():
    sites_with_peaks(A="12")
    run()
    retraction = request("A")
    sign(retraction, "analyst")
    User.objects.filter(username="analyst").update(is_active=False)

    assert sign(retraction, "billing_lead").state == "awaiting_signatures"
    assert notice("A").state == "sent"


def revert(assertion):
    reverting = tariffs.revert(assertion=assertion, by=user("billing_ops"), reason="A mistake")
    jobs.drain()
    return reverting


def test_reverting_the_move_by_hand_drafts_the_retraction_that_customers_are_owed():
    sites_with_peaks(A="12", B="13")
    run()

    reverting = revert(notice("A").assertion)

    draft = Retraction.objects.get()
    assert draft.reason == f"The move was undone by assertion {reverting.number}: A mistake"
    assert (draft.notices.count(), notice("A").state) == (2, "sent")
    complete(draft)
    assert [(notice(code).state, plan_on(code, "2026-08-04")) for code in "AB"] == [
        ("retracted", "FLEX"),
        ("retracted", "FLEX"),
    ]


def test_the_draft_is_cancelled_when_the_move_is_put_back():
    sites_with_peaks(A="12")
    run()

    revert(revert(notice("A").assertion))

    assert (Retraction.objects.get().state, plan_on("A", "2026-08-04")) == ("cancelled", "DEMAND")
