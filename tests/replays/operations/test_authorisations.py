"""Routine corrections publish themselves under a standing authorisation, and nothing else does.

A weekday at 0.5 kWh a half-hour is 24 kWh, and 5.30 before tax: see `end_of_june`.
"""

import pytest
from django.db import DatabaseError, transaction

from billing.metering import operations as metering
from billing.metering.queries import waiting_now
from larkspur.core import jobs
from larkspur.core.jobs.runner import take_step
from larkspur.core.models import Step
from replays.models import Manifest, StandingAuthorisation
from replays.operations import authorisations, manifests
from replays.refusals import NoSignOff
from tariffs import operations as tariffs
from tests.clients import browsing, calling, csv_rows
from tests.factories import user
from tests.invoices.factories import NEWCOMER, bill, end_of_june, totals
from tests.rating.factories import close, csv_file, deliver, rows, signed_off, site_day, source
from tests.replays.factories import authorised, differences, drafts, manifest, publish, sign
from tests.tariffs.factories import SETUP, day, plan, site

pytestmark = pytest.mark.full(after=3)

API = "/api/v1/standing-authorisations/"
MONDAY, TUESDAY = "2026-06-29", "2026-06-30"


@pytest.fixture(autouse=True)
def june(db):
    """Sites A and B, closed on 29 and 30 June. It is 4 July, and nothing is billed."""
    end_of_june("A", "B")


def late(*meters, first_day=TUESDAY, last_day=TUESDAY):
    return deliver(*(rows(meter, first_day, last_day, kwh=1) for meter in meters))


def kwh(code):
    return [site_day(code, on).import_kwh for on in (MONDAY, TUESDAY)]


def move_in(code="A", first_day=TUESDAY):
    return tariffs.move_in(site=code, customer=NEWCOMER, first_day=day(first_day), **SETUP)


def customer(code="A"):
    jobs.drain()
    return site_day(code, TUESDAY).customer.code


def states():
    return list(Manifest.objects.order_by("id").values_list("state", flat=True))


def run_until(is_there):
    while not is_there():
        assert take_step("live") or take_step("bulk")


def is_to_be_published():
    return Step.objects.filter(job__kind="replays.publish_authorised").exists()


def test_late_reads_are_published_once_their_sign_off_is_recorded():
    authorisation = authorised("late_reads", source=source())
    delivery = late("A-M")
    assert (kwh("A"), states()) == ([24, 24], [])

    signed_off(delivery)
    jobs.drain()

    published = Manifest.objects.get()
    assert (published.state, published.authorised_by) == ("published", authorisation)
    assert published.preview.verification and not published.signable.signatures()
    assert (kwh("A"), waiting_now(delivery)["parked"]) == ([24, 48], 0)
    bill()
    assert totals("A") == ["16.39"]  # (5.30 + 2 * 4.30 + 1.00) * 1.1
    assert differences() == []


def test_it_can_stand_in_for_the_sign_off_but_only_for_its_own_source_and_age():
    authorised("late_reads", source=source(), max_age_days=4, stands_in_for_sign_off=True)
    other = metering.add_source(code="other", by=None)
    metering.deliver(source=other, file=csv_file(rows("B-M", TUESDAY, kwh=1)), by=None)
    delivery = late("A-M", first_day=MONDAY)

    assert (kwh("A"), kwh("B"), states()) == ([24, 48], [24, 24], ["published"])
    assert waiting_now(delivery)["parked"] == 48
    with pytest.raises(NoSignOff):
        manifest("REPRODUCE", "as_rated", MONDAY, deliveries=[delivery])


def test_an_invoiced_day_stays_parked_and_does_not_hold_up_the_rest_of_its_file():
    bill()
    deliver(rows("A-M", "2026-07-01"))
    close("2026-07-01")
    authorised("late_reads", source=source(), stands_in_for_sign_off=True)

    delivery = late("A-M", last_day="2026-07-01")

    assert (kwh("A"), site_day("A", "2026-07-01").import_kwh) == ([24, 24], 48)
    assert (totals("A"), waiting_now(delivery)["parked"]) == (["11.66"], 48)


def test_reads_that_were_already_parked_are_taken_up_by_the_last_signature():
    signed_off(late("A-M", "B-M"))
    authorised("late_reads", source=source())
    assert (kwh("A"), kwh("B"), states()) == ([24, 48], [24, 48], ["published"])


def test_two_files_for_one_day_are_both_published_and_the_later_wins():
    late("A-M")
    deliver(rows("A-M", MONDAY, TUESDAY, kwh=2))
    authorised("late_reads", source=source(), stands_in_for_sign_off=True)
    assert kwh("A") == [96, 96]
    assert set(states()) <= set(Manifest.DECIDED)


def test_a_manifest_that_a_person_wrote_still_waits_for_its_signature():
    written = manifest("REPRODUCE", "as_rated", TUESDAY, deliveries=[signed_off(late("A-M"))])
    authorised("late_reads", source=source())
    assert (kwh("A"), states()) == ([24, 24], ["awaiting_signatures"])
    assert publish(written).authorised_by is None


def test_revoking_between_preview_and_publication_leaves_the_reads_parked():
    authorisation = authorised("late_reads", source=source(), stands_in_for_sign_off=True)
    metering.deliver(source=source(), file=csv_file(rows("A-M", TUESDAY, kwh=1)), by=None)
    run_until(is_to_be_published)
    with pytest.raises(NoSignOff):
        sign(Manifest.objects.get())

    authorisations.revoke_authorisation(authorisation=authorisation, by=user("billing_lead"))
    jobs.drain()

    assert (kwh("A"), states()) == ([24, 24], ["cancelled"])
    assert Manifest.objects.get().not_covered == "The authorisation was revoked."


def test_a_backdated_move_is_published_and_each_customer_is_billed_for_their_day():
    authorisation = authorised("contracts")
    move_in()
    assert customer() == "NEW"
    assert Manifest.objects.get().authorised_by == authorisation
    bill()
    assert totals("A") == ["5.83", "5.83"]
    assert differences() == []


def test_several_changes_of_one_site_all_arrive():
    authorised("contracts")
    move_in(first_day=MONDAY)
    tariffs.end_supply(site="A", last_day=day(MONDAY), **SETUP)
    jobs.drain()
    bill()
    assert (totals("A"), site_day("A", MONDAY).customer.code) == (["5.83"], "NEW")
    assert set(states()) <= set(Manifest.DECIDED)


def test_a_move_that_crosses_an_invoice_goes_to_its_signers():
    bill()
    authorisation = authorised("contracts")
    move_in()
    assert customer() == "C-A"

    draft = Manifest.objects.get()
    assert (draft.state, draft.not_covered) == ("awaiting_signatures", "It crosses INVOICE.")
    assert "It crosses INVOICE." in browsing("auditor").get(authorisation.get_absolute_url()).text
    assert publish(draft).authorised_by is None
    assert calling("auditor").get(f"{API}{authorisation.pk}/").json()["published_manifests"] == 0


def test_an_older_move_and_a_change_of_prices_stay_drafts():
    authorised("contracts", max_age_days=4)
    move_in(first_day=MONDAY)
    plan("FLEX", TUESDAY, daily_charge=2)
    assert len(drafts()) == 2
    assert states() == ["draft", "draft"]


def test_a_move_that_would_bring_in_a_declined_change_is_not_covered():
    tariffs.set_contract(site="A", plan="DEMAND", first_day=day(MONDAY), **SETUP)
    manifests.cancel_manifest(manifest=drafts()[0], reason="Not agreed", by=user("analyst"))
    authorised("contracts")
    move_in()
    assert customer() == "C-A"
    assert "once declined" in Manifest.objects.latest("id").not_covered


def test_late_reads_follow_a_relink_when_both_are_authorised():
    site("C", ["C1", "C2"], first_day=TUESDAY)
    deliver(rows("C1", TUESDAY), rows("C2", TUESDAY))
    close(TUESDAY)
    late("C2")
    tariffs.relink(meter_point="C2", site="A", first_day=day(TUESDAY), **SETUP)
    authorised("contracts")
    authorised("late_reads", source=source(), stands_in_for_sign_off=True)
    assert (kwh("A"), site_day("C", TUESDAY).import_kwh) == ([24, 72], 24)


def test_through_the_api_it_needs_both_signatures_and_ends_when_revoked():
    analyst, lead = calling("analyst"), calling("billing_lead")
    made = analyst.post(API, {"kind": "contracts", "max_age_days": 30, "reason": "Moves"})
    assert (made.status_code, made.json()["state"]) == (201, "awaiting_signatures")
    url, digest = f"{API}{made.json()['id']}/", made.json()["digest"]

    analyst.post(f"{url}signatures/", {"role": "analyst", "digest": digest})
    move_in()
    assert customer() == "C-A"
    wrong = lead.post(f"{url}signatures/", {"role": "billing_lead", "digest": "0"})
    assert wrong.json()["code"] == "wrong_digest"
    signed = lead.post(f"{url}signatures/", {"role": "billing_lead", "digest": digest})
    assert (signed.json()["state"], customer()) == ("active", "NEW")

    [published] = analyst.get(f"{url}manifests/").json()["results"]
    assert (published["authorisation"], published["changed_site_days"]) == (made.json()["id"], 1)
    [listed] = analyst.get(f"{API}?state=active").json()["results"]
    assert (listed["published_manifests"], len(listed["signatures"])) == (1, 2)

    assert lead.post(f"{url}revoke/").json()["state"] == "revoked"
    assert lead.post(f"{url}revoke/", {"reason": "Again"}).json()["code"] == "already_revoked"
    tariffs.move_out(site="B", last_day=day(MONDAY), **SETUP)
    assert len(drafts()) == 1


def test_terms_that_make_no_sense_are_refused():
    analyst = calling("analyst")
    for sent, field in [
        ({"kind": "prices"}, "kind"),
        ({"kind": "late_reads"}, "source"),
        ({"kind": "late_reads", "source": "nobody"}, "source"),
        ({"source": "gridpost"}, "source"),
        ({"stands_in_for_sign_off": True}, "stands_in_for_sign_off"),
        ({"max_age_days": 0}, "max_age_days"),
        ({"max_age_days": 10**12}, "max_age_days"),
        ({"reason": " "}, "reason"),
    ]:
        answer = analyst.post(API, {"kind": "contracts", "max_age_days": 7, "reason": "Why"} | sent)
        assert (answer.status_code, list(answer.json()["errors"])) == (400, [field])
    assert not StandingAuthorisation.objects.exists()


def test_the_database_refuses_to_change_what_was_signed():
    authorised("contracts")
    with pytest.raises(DatabaseError), transaction.atomic():
        StandingAuthorisation.objects.update(max_age_days=999)


def test_the_pages_propose_sign_and_show_what_it_has_published():
    analyst = browsing("analyst")
    terms = {"kind": "late_reads", "source": "gridpost", "max_age_days": 7, "reason": "Routine"}
    url = analyst.post("/standing-authorisations/add/", terms).url
    assert "Sign standing authorisation" in browsing("billing_lead").get("/").text
    digest = StandingAuthorisation.objects.get().digest
    for role in ("analyst", "billing_lead"):
        browsing(role).post(f"{url}sign/", {"role": role, "digest": digest})
    signed_off(late("A-M"))
    jobs.drain()

    published = Manifest.objects.get()
    assert published.get_absolute_url() in analyst.get(url).text
    assert "It needs none of its own" in analyst.get(published.get_absolute_url()).text
    header, row = csv_rows(analyst.get(f"{url}manifests/?export=csv"))
    assert dict(zip(header, row, strict=True))["Half-hours released"] == "48"
    analyst.post(f"{url}revoke/", {"reason": "New agent"})
    assert "New agent" in analyst.get(url).text
