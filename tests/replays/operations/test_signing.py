"""What a signature holds for: its signer, its amount, its reads, and several manifests at once."""

from decimal import Decimal as D

import pytest

from billing.metering.queries import waiting_now
from larkspur.core import jobs
from larkspur.core.accounts.operations import deactivate_user, reactivate_user
from larkspur.core.models import User
from replays import queries, refusals
from replays.models import Manifest
from replays.operations import authorisations
from tariffs import operations as tariffs
from tariffs.queries import horizons
from tests.clients import browsing, calling
from tests.factories import at, user
from tests.invoices.factories import bill, end_of_june, totals
from tests.rating.factories import close, deliver, rows, signed_off, site_day
from tests.replays.factories import drafts, manifest, previewed, publish, settled, sign
from tests.tariffs.factories import SETUP, day, exception, plan, site

pytestmark = pytest.mark.full(after=2)

MONDAY, TUESDAY = "2026-06-29", "2026-06-30"


@pytest.fixture(autouse=True)
def june(db):
    """Sites A and B, each owing 5.30 before tax for 29 June and again for the 30th."""
    end_of_june("A", "B")


def dearer(first_day=MONDAY):
    """The daily charge goes from 1.00 to 2.00. Gives the previewed draft."""
    plan("FLEX", first_day, daily_charge=D(2))
    return previewed(drafts()[0])


def take_role_away(signer):
    User.objects.filter(pk=signer.pk).update(roles=["auditor"])


def deactivate(signer):
    user("admin")
    deactivate_user(signer, by=None)


@pytest.mark.parametrize("lapse", [deactivate, take_role_away])
def test_a_lapsed_signature_does_not_complete_a_manifest(lapse):
    draft = dearer()
    sign(draft, "analyst")
    lapse(user("analyst"))
    assert queries.signatures_of([draft]) == {draft.pk: []}
    assert "no longer counts" in browsing("auditor").get(draft.get_absolute_url()).text

    assert sign(draft, "billing_lead").state == "awaiting_signatures"
    assert "no longer counts" in browsing("auditor").get(draft.get_absolute_url()).text
    published = sign(draft, "analyst", by=user("analyst", name="successor"))

    assert published.state == "published"
    lapse(user("billing_lead"))
    signers = [signature.signer.username for signature in published.signable.signatures()]
    assert signers == ["billing_lead", "successor"]


def test_someone_who_comes_back_signs_again():
    draft = dearer()
    sign(draft, "analyst")
    deactivate(user("analyst"))
    sign(draft, "billing_lead")
    reactivate_user(user("analyst"), by=None)
    assert draft.signable.missing_roles() == ["analyst"]
    assert sign(draft, "analyst").state == "published"


def test_a_lapsed_signature_does_not_put_an_authorisation_in_force():
    made = authorisations.propose_authorisation(kind="contracts", max_age_days=7, **SETUP)
    quoted = {"authorisation": made, "digest": made.digest, "via": "token"}
    authorisations.sign_authorisation(role="analyst", by=user("analyst"), **quoted)
    deactivate(user("analyst"))
    made = authorisations.sign_authorisation(role="billing_lead", by=user("billing_lead"), **quoted)
    assert made.state == "awaiting_signatures"


def test_a_write_off_that_grows_overnight_needs_a_new_preview():
    bill()
    at("2027-06-29T09:00")
    draft = dearer()
    assert draft.preview.invoice_difference == D("4.40")
    sign(draft, "analyst")

    at("2027-06-30T09:00")
    with pytest.raises(refusals.ManifestStale, match="back-billing limit"):
        sign(draft, "billing_lead")

    assert publish(previewed(draft)).preview.invoice_difference == D("2.20")
    assert totals("A") == ["11.66", "-11.66", "12.76"]


def test_a_night_that_changes_no_write_off_leaves_the_manifest_signable():
    bill()
    at("2027-06-29T09:00")
    draft = dearer(TUESDAY)
    at("2027-06-30T09:00")
    publish(draft)
    assert totals("A") == ["11.66", "-11.66", "12.76"]


def test_days_that_miss_the_delivery_are_refused_and_its_days_are_named():
    late = signed_off(deliver(rows("A-M", TUESDAY, kwh=1)))
    with pytest.raises(refusals.DaysMissDelivery, match=TUESDAY):
        manifest("REPRODUCE", "as_rated", MONDAY, deliveries=[late])


def test_a_scope_that_misses_the_delivery_is_refused_by_its_preview():
    late = signed_off(deliver(rows("A-M", TUESDAY, kwh=1)))
    refused = manifest("REPRODUCE", "as_rated", TUESDAY, deliveries=[late], sites=["B"])
    assert (refused.state, refused.state_code) == ("refused", "nothing_released")


def test_a_manifest_says_what_it_leaves_parked():
    late = signed_off(deliver(rows("A-M", MONDAY, TUESDAY, kwh=1)))
    published = publish(manifest("REPRODUCE", "as_rated", TUESDAY, deliveries=[late]))
    answer = calling("auditor").get(f"/api/v1/manifests/{published.pk}/").json()
    assert (answer["released_half_hours"], answer["left_parked_half_hours"]) == (48, 48)
    assert "It leaves 48 half-hours" in browsing("auditor").get(published.get_absolute_url()).text


def test_reads_parked_before_a_relink_are_released_at_the_new_site():
    site("C", ["C1", "C2"], first_day=TUESDAY)
    deliver(rows("C1", TUESDAY), rows("C2", TUESDAY))
    close(TUESDAY)
    late = signed_off(deliver(rows("C2", TUESDAY, kwh=1)))
    tariffs.relink(meter_point="C2", site="A", first_day=day(TUESDAY), **SETUP)
    publish(previewed(drafts()[0]))

    publish(manifest("REPRODUCE", "as_rated", TUESDAY, deliveries=[late]))

    assert (site_day("A", TUESDAY).import_kwh, waiting_now(late)["parked"]) == (72, 0)


def test_the_undo_link_names_the_earlier_horizon_and_restores_the_bill():
    bill()
    earlier, analyst = horizons.latest(), browsing("analyst")
    exception("2026-07-20")
    published = publish(dearer())
    assert f"earlier horizon, assertion {earlier}" in analyst.get(published.get_absolute_url()).text
    assert calling("auditor").get(f"/api/v1/manifests/{published.pk}/undo/").json() == {
        "knowledge_horizon": earlier,
        "subjects": ["plans"],
        "first_day": MONDAY,
        "last_day": TUESDAY,
        "sites": ["A", "B"],
        "exact": True,
    }

    url = f"/manifests/add/?undo={published.pk}"
    analyst.post(url, analyst.get(url).context["form"].initial)
    undone = publish(settled(Manifest.objects.latest("id")))

    assert undone.reason == f"Undo manifest {published.pk}, back to assertion {earlier}."
    assert totals("A") == ["11.66", "-11.66", "13.86", "-13.86", "11.66"]


def two_drafts():
    bill()
    for code in "AB":
        tariffs.end_supply(site=code, last_day=day(MONDAY), **SETUP)
    return [draft.pk for draft in drafts()]


def test_several_drafts_are_previewed_and_signed_on_one_page():
    selection = "&".join(f"selected={pk}" for pk in two_drafts())
    url = browsing("analyst").post(f"/manifests/preview/?{selection}").url
    jobs.drain()

    for role in ("analyst", "billing_lead"):
        signer = browsing(role)
        page = signer.get(url)
        assert page.context["invoice_difference"] == D("-11.66")
        quoted = page.context["form"].initial
        assert "name exactly the boundaries" in signer.post(url, quoted).text
        assert signer.post(url, quoted | {"boundaries": ["INVOICE"]}).status_code == 302
    jobs.drain()

    assert totals("A") == totals("B") == ["11.66", "-11.66", "5.83"]


def test_through_the_api_one_refusal_does_not_stop_the_others():
    ids, analyst = two_drafts(), calling("analyst")
    started = analyst.post("/api/v1/manifests/previews/", {"manifests": ids})
    assert [each["state"] for each in started.json()["results"]] == ["previewing"] * 2
    jobs.drain()
    read = [analyst.get(f"/api/v1/manifests/{pk}/").json() for pk in ids]
    quoted = [{name: each[name] for name in ("id", "digest", "boundaries")} for each in read]
    url = "/api/v1/manifests/signatures/"
    assert analyst.post(url, {"role": "billing_lead", "manifests": quoted}).status_code == 403
    assert analyst.post(url, {"role": "analyst", "manifests": []}).json()["code"] == "bad_selection"
    analyst.post(url, {"role": "analyst", "manifests": quoted})

    quoted[0]["digest"] = "0"
    answer = calling("billing_lead").post(url, {"role": "billing_lead", "manifests": quoted})

    first, second = answer.json()["results"]
    assert (first["state"], first["refusal"]["code"]) == ("awaiting_signatures", "wrong_digest")
    assert (second["state"], second["refusal"]) == ("published", None)


def test_a_draft_that_another_brings_in_is_no_error_when_they_are_signed_together():
    for charge in (2, 3):
        plan("FLEX", MONDAY, daily_charge=D(charge))
    url = "/manifests/sign/?" + "&".join(f"selected={previewed(each).pk}" for each in drafts())

    for role in ("analyst", "billing_lead"):
        signer = browsing(role)
        page = signer.post(url, signer.get(url).context["form"].initial, follow=True)

    assert "already brought in the change" in page.text and "is stale" not in page.text
