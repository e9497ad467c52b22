import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from billing.rating.models import Boundary
from larkspur.core import jobs
from larkspur.core.refusals import Refusal
from replays import queries
from replays.models import Consequence, Manifest
from replays.web import panels
from tariffs import operations as tariffs
from tariffs.models import Site
from tests.clients import browsing, calling, csv_rows, every_result
from tests.factories import user
from tests.invoices.factories import end_of_june
from tests.notices.factories import bakery_restated_and_noticed, notice, restate_bakery
from tests.rating.factories import BAKERY, close, deliver, one_read, rows, signed_off
from tests.replays.factories import (
    bakery_after_outage,
    corrupt,
    drafts,
    manifest,
    previewed,
    publish,
    sign,
)
from tests.replays.stories import bakery_past_finality
from tests.tariffs.factories import SETUP, day, exception, site

pytestmark = pytest.mark.full(after=2)

JUNE_8 = "2026-06-08"


@pytest.fixture
def late(db):
    return bakery_after_outage()


def words(response):
    assert response.status_code == 200
    return " ".join(unescape(strip_tags(response.text)).split())


def read(found, role="analyst", part=""):
    return words(browsing(role).get(found.get_absolute_url() + part))


def test_the_page_says_what_changes_and_what_it_costs_and_every_link_opens(db):
    restate = manifest("RESTATE", 5, deliveries=[bakery_past_finality()], reason="<b>Flex</b> day")
    auditor = browsing("auditor")

    page = auditor.get(restate.get_absolute_url())

    for told in (
        "Past finality: it crosses INVOICE and MARKET",
        "It changes 1 site-day at 1 site (8 Jun 2026), and imported energy by +70 kWh.",
        "It releases 96 half-hours",
        "1 site1 above",
        "+25.05 AUD1 invoice replaced",
        "+70 kWh1 unreconciled line",
        "Market operatorIt can't be reopened",
        "Eligibility run21 Jul 2026 Tomorrow",
        "Widening added 1 meter point: MP-88122",
        "<b>Flex</b> day",
        "Needs settlement analyst or billing lead",
    ):
        assert told in words(page)
    links = set(re.findall(r'href="(/[^"#]*)"', page.text.partition("<main")[2]))
    assert {"/invoices/1/", "/market/days/2026-06-08/", "/assertions/5/"} <= links
    assert [link for link in links if auditor.get(unescape(link)).status_code != 200] == []
    invoices = csv_rows(auditor.get(f"{restate.get_absolute_url()}invoices/?export=csv&sort=month"))
    assert invoices[1][:6] == [BAKERY, "1", "2026-06", "305.94", "330.99", "25.05"]
    api = f"/api/v1/manifests/{restate.pk}/"
    [invoice] = every_result(calling("auditor"), f"{api}invoices/")
    [position] = every_result(calling("auditor"), f"{api}positions/?settled=true")
    assert (invoice["total_after"], invoice["difference"]) == ("330.99", "25.05")
    assert (position["net_kwh"], position["kwh_by_class"]["CRITICAL_PEAK"]) == ("70", "30.2")


def test_undoing_a_restate_shows_the_notice_that_loses_its_ground(db):
    undo = restate_bakery(bakery_restated_and_noticed())
    api, auditor = f"/api/v1/manifests/{undo.pk}/", calling("auditor")

    for told in ("it crosses NOTICE", "it undoes 1 assertion", "1 to be retracted", "1 back below"):
        assert told in read(undo)
    assert "No longer above the threshold" in read(undo, part="notices/?sort=loses_ground")
    assert "Below" in read(undo, part="crossings/?sort=goes")
    assert every_result(auditor, f"{api}notices/") == [
        {"site": BAKERY, "notice": notice(BAKERY).pk, "loses_ground": True}
    ]
    assert every_result(auditor, f"{api}crossings/") == [
        {"site": BAKERY, "threshold_kw": "25", "peak_before_kw": "28.558", "peak_after_kw": "18.02"}
    ]
    assert auditor.get(api).json()["crossing_down"] == [BAKERY]


def test_parked_reads_fill_in_the_form_but_nothing_chooses_the_mode_or_horizon(late):
    analyst = browsing("analyst")
    url = f"/manifests/add/?deliveries={late.pk}&mode=RESTATE&knowledge_horizon=as_rated"

    page = analyst.get(url)
    filled = {field.name: field.value() for field in page.context["form"] if field.value()}

    assert not re.search(r'type="radio"[^>]* checked', page.text)
    assert (filled["deliveries"], filled["last_day"]) == ([late.pk], day(JUNE_8))
    assert set(analyst.post(url, filled).context["form"].errors) == {"mode", "knowledge_horizon"}
    chosen = filled | {"mode": "REPRODUCE", "knowledge_horizon": "other"}
    assert "is in the future" in words(analyst.post(url, chosen | {"other_horizon": "99"}))
    analyst.post(url, chosen | {"other_horizon": "4", "meter_points": "MP-88120, MP-88121\r\n"})
    jobs.drain()
    written = Manifest.objects.latest("id")
    assert (written.horizon, written.meter_points) == (4, ["MP-88120", "MP-88121"])
    assert "Still a correction: it crosses no boundary" in read(written)
    assert analyst.get("/manifests/add/?deliveries=x").status_code == 400


def test_a_delivery_without_a_sign_off_is_pointed_out_before_the_form(late):
    unsigned = deliver(one_read("MP-88120", JUNE_8, "01:00", 2))

    page = browsing("analyst").get(f"/manifests/add/?deliveries={unsigned.pk}")

    assert f"The reads of delivery {unsigned.pk} can't be released until" in words(page)


def test_each_state_explains_itself_and_offers_the_next_step(late):
    [draft] = drafts()
    analyst, url = browsing("analyst"), draft.get_absolute_url()
    assert "reaches closed days of 1 site" in read(draft) and "Take up and preview" in read(draft)

    analyst.post(f"{url}preview/")
    assert "Working out what would change" in read(draft)

    being_shown = queries.manifest(draft.pk)
    jobs.drain()
    assert being_shown.preview.job.is_active, "A page that says 'previewing' must go on polling."
    Boundary.objects.create(
        kind="INVOICE", site=Site.objects.get(), first_day=JUNE_8, last_day=JUNE_8
    )
    assert "Awaiting signatures" not in words(analyst.get("/manifests/")).partition("Author")[2]
    assert "boundaries on its site-days have changed" in read(draft) and "Preview again" in read(
        draft
    )
    assert "This manifest is stale" in read(draft, part="sign/")
    assert Manifest.objects.get(state="stale") == draft

    analyst.post(f"{url}cancel/", {"reason": "June stays as billed"})
    jobs.drain()
    assert "Cancelled by analyst: June stays as billed" in read(draft)

    refused = manifest("REPRODUCE", 5)
    assert "was rated under other versions" in read(refused) and "Rewrite it" in read(refused)
    assert analyst.get(f"/manifests/add/?like={refused.pk}").context["form"][
        "first_day"
    ].value() == day(JUNE_8)

    published = publish(manifest("RESTATE", 5))
    assert f"Once declined by analyst, in {draft}: June stays as billed" in read(published)
    assert f"Published as snapshot {published.snapshot_id}" in read(published)


def test_a_signature_from_the_page_holds_for_the_digest_that_was_read(late, settings):
    restate = manifest("RESTATE", 5)
    analyst, url = browsing("analyst"), f"{restate.get_absolute_url()}sign/"

    assert analyst.get(f"{url}?digest=earlier").context["form"]["digest"].value() == "earlier"
    assert "This is not the version that you read" in words(
        analyst.post(url, {"role": "analyst", "digest": "earlier"})
    )
    analyst.post(url, {"role": "analyst", "digest": restate.preview.digest})

    page = read(restate)
    assert "analyst, 29 Jun 2026, 09:00 UTC, on the page." in page
    assert "on the command line. Signed Billing lead Still needed" in page
    assert "You have signed this already" in read(restate, part="sign/")
    assert "it publishes this at once" in read(restate, "billing_lead", "sign/")
    settings.LARKSPUR_SIGNERS_NEED_TOTP = True
    assert "must use an authenticator app" in read(restate, "billing_lead", "sign/")
    browsing("billing_lead").post(url, {"role": "billing_lead", "digest": restate.preview.digest})
    assert restate.signable.missing_roles() == ["billing_lead"]


def test_what_waits_for_each_person_and_what_a_site_shows(late):
    [draft], bakery, other = (
        Manifest.objects.filter(state="draft"),
        Site.objects.get(),
        site("OTHER"),
    )
    restate = sign(previewed(draft))

    assert restate.signable.roles_open_to(user("analyst")) == []
    assert restate.signable.roles_open_to(user("billing_lead")) == ["billing_lead"]
    assert (list(panels.covering(bakery)), list(panels.published_for(bakery))) == ([restate], [])
    sign(restate, "billing_lead")
    assert (list(panels.covering(bakery)), list(panels.published_for(bakery))) == ([], [restate])
    assert f"Manifest {restate.pk}" in read(bakery) and f"Manifest {restate.pk}" not in read(other)


def test_a_withdrawn_site_day_has_no_after(late):
    tariffs.end_supply(site=BAKERY, last_day=day("2026-06-07"), **SETUP)
    withdrawal = previewed(drafts()[-1])

    assert "The site has no such day" in read(withdrawal, part=f"differences/{BAKERY}/{JUNE_8}/")
    [header, line] = csv_rows(
        browsing("auditor").get(f"{withdrawal.get_absolute_url()}differences/csv/")
    )
    assert (line[header.index("import_kwh_before")], line[header.index("import_kwh_after")]) == (
        "30.2",
        "",
    )


def test_more_site_days_take_no_more_queries_and_sort_by_their_change(late):
    def count(found):
        with CaptureQueriesContext(connection) as made:
            for part in ("", "differences/"):
                words(auditor.get(found.get_absolute_url() + part))
        return len(made)

    for code, kwh in (("A", 1), ("B", 30), ("C", 2)):
        site(code)
        deliver(rows(f"{code}-M", JUNE_8, at={"02:00": kwh}))
    close(JUNE_8)
    latest = exception(start="02:00", end="03:00").number
    one, four = manifest("RESTATE", latest, sites=["B"]), manifest("RESTATE", latest)
    auditor = browsing("auditor")
    count(one)

    assert count(one) == count(four)
    ranked = csv_rows(
        auditor.get(f"{four.get_absolute_url()}differences/?sort=-peak_change&export=csv")
    )
    # 2 × 1.09 × (kWh − 0.5), and for the bakery 2 × (3.9 × 1.09 − 0.5 × 1.06).
    assert [(row[0], row[4]) for row in ranked[1:]] == [
        ("B", "64.31"),
        (BAKERY, "7.442"),
        ("C", "3.27"),
        ("A", "1.09"),
    ]


def test_a_verification_is_started_and_read_on_a_page(late):
    corrupt("UPDATE rating_revision SET import_peak = import_peak + 1 WHERE number = 2")
    auditor = browsing("auditor")

    url = auditor.post("/verifications/start/").url
    assert "Queued" in words(auditor.get(url))
    jobs.drain()

    assert "1 difference in 2 site-day revisions" in words(auditor.get(url))
    assert "SITE-4471 on 8 Jun 2026, revision 2" in words(auditor.get(url))
    assert "Differs" in words(auditor.get("/verifications/"))


def test_a_first_invoice_is_not_called_a_replacement(db):
    restate = manifest("RESTATE", 5, deliveries=[bakery_past_finality()])
    first = restate.preview.consequences.get(kind=Consequence.Kind.INVOICE)
    first.pk, first.facts["number"] = None, ""
    first.save()

    assert "1 invoice replaced, 1 invoice issued for the first time" in read(restate)


@pytest.mark.parametrize("most_ranked", [0, 100])
def test_the_sample_of_days_has_the_largest_change_of_energy_too(db, monkeypatch, most_ranked):
    monkeypatch.setattr("replays.queries.differences.MOST_RANKED", most_ranked)
    end_of_june(*"ABCDEFG")
    peaks = [one_read(f"{code}-M", "2026-06-30", "08:00", "2") for code in "ABCDE"]
    highest = one_read("F-M", "2026-06-30", "08:00", "3")
    at_night = one_read("G-M", "2026-06-30", "02:00", "900")
    late = signed_off(deliver(*peaks, highest, at_night))
    written = manifest("REPRODUCE", "as_rated", "2026-06-30", deliveries=[late])

    table = browsing("auditor").get(written.get_absolute_url()).context["site_days"]

    assert [row.record.site.code for row in table.rows][:2] == ["F", "G"]


def test_a_stale_manifest_does_not_show_its_signature_as_signed(db):
    late = bakery_after_outage()
    restate = manifest("RESTATE", "as_rated", deliveries=[late])
    sign(restate)
    assert "Signed" in read(restate)

    publish(manifest("REPRODUCE", "as_rated", deliveries=[late]))

    for page in read(restate), read(restate, part="sign/"):
        assert "No longer counts" in page and "Signed" not in page


def test_a_signature_checks_a_large_manifests_boundaries_even_if_a_page_just_has(late, monkeypatch):
    monkeypatch.setattr("replays.operations.staleness.MOST_SITES_CHECKED_ON_EACH_VIEW", 0)
    manifest = previewed(drafts()[0])
    queries.manifest(manifest.pk)
    Boundary.objects.create(
        kind="INVOICE", site=Site.objects.get(), first_day=JUNE_8, last_day=JUNE_8
    )
    assert queries.manifest(manifest.pk).state == "awaiting_signatures"

    with pytest.raises(Refusal) as refused:
        sign(manifest)

    assert refused.value.code == "manifest_stale"
