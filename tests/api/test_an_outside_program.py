"""The bakery's incident, played over HTTP by a program that knows only the routes' fixed names."""

import json
from datetime import datetime, timedelta

import requests

from tests.api.caller import answered, day, exact, has, instant, refusal

SITE = "SITE-4471"
READS = {
    "MP-88120": {"08:00": "4.90", "17:30": "5.60", "19:00": "4.20"},
    "MP-88121": {"08:00": "3.20", "17:30": "4.10", "19:00": "3.00"},
    "MP-88122": {"08:00": "0.40", "17:30": "3.40", "19:00": "3.90"},
}
CLASSES = ("OFF_PEAK", "SHOULDER", "PEAK", "CRITICAL_PEAK")
WEEKDAY = ["OFF_PEAK"] * 14 + ["PEAK"] * 8 + ["SHOULDER"] * 22 + ["OFF_PEAK"] * 4
FLEX_DAY = WEEKDAY[:34] + ["CRITICAL_PEAK"] * 6 + WEEKDAY[40:]
EIGHTH = {"first_day": "2026-06-08", "last_day": "2026-06-08"}
OF_THE_EIGHTH = f"site-days/?site={SITE}&first_day=2026-06-08&last_day=2026-06-08"


def test_the_incident_through_every_fixed_route(api):
    june = set_up_tariffs(api)
    add_sites(api)
    rate_the_eighth(api)
    flex = declare_the_flex_day(api, june)
    late = park_and_bill(api)
    reproduce(api, late, flex)
    restate(api, flex)
    give_notice_and_retract(api)
    audit(api, june, flex)
    page_at_one_snapshot(api)
    be_refused(api)


def half_hours(meter, first=8, days=1):
    for index in range(48 * days):
        start = datetime(2026, 6, first) + timedelta(minutes=30 * index)
        kwh = READS[meter].get(f"{start:%H:%M}", "0.5") if start.day == 8 else "0.5"
        yield f"{start.isoformat()}Z", kwh


def reads(*meters, **when):
    rows = (f"{m},{start},{kwh}\n" for m in meters for start, kwh in half_hours(m, **when))
    return "meter_point_id,interval_start,kwh\n" + "".join(rows)


def set_up_tariffs(api):
    api.move_clock("2026-06-01T10:00:00+10:00")
    bands = [
        {"weekdays": [1, 2, 3, 4, 5], "start": start, "end": end, "rate_class": rate_class}
        for start, end, rate_class in (("07:00", "11:00", "PEAK"), ("11:00", "22:00", "SHOULDER"))
    ]
    days = {"first_day": "2026-06-01", "last_day": "2026-08-31"}
    pattern = {**days, "default_class": "OFF_PEAK", "bands": bands, "reason": "Winter"}
    has(api.post("tariff", "calendars/CAL/patterns/", **pattern), assertion=1)
    for code, threshold_kw, moves_to in (("DEMAND", None, None), ("FLEX", "25", "DEMAND")):
        made = api.post(
            "tariff",
            "plans/",
            code=code,
            calendar="CAL",
            first_day="2026-06-01",
            multipliers=dict(zip(CLASSES, ["1.01", "1.02", "1.06", "1.09"], strict=True)),
            energy_prices=dict(zip(CLASSES, [0.1, 0.2, 0.3, 0.5], strict=True)),
            demand_price=0,
            daily_charge="1",
            export_price="0.05",
            tax_rate=0.1,
            threshold_kw=threshold_kw,
            moves_to=moves_to,
            reason="Launch",
        )
    return has(made, assertion=3)["assertion"]


def add_sites(api):
    customer = {"code": "C-1", "name": "The bakery", "email": "bakery@example.com"}
    meters = [{"code": code, "direction": "import"} for code in READS]
    usual = {"node": "N1", "customer": customer, "plan": "FLEX"}
    sites = [
        {"code": SITE, "first_day": "2026-06-08", "meter_points": meters, **usual},
        {
            "code": "SHOP",
            "first_day": "2026-08-01",
            "meter_points": [{"code": "ROOF", "direction": "export"}],
            **usual,
        },
    ]
    has(api.post("billing_ops", "sites/bulk/", sites=sites, reason="Won"), assertion=4)
    move = {"site": "SHOP", "plan": "DEMAND", "first_day": "2026-08-10", "reason": "Asked"}
    has(api.post("billing_ops", "contracts/", **move, customer=None), assertion=5)
    has(api.get("sites/SHOP/?day=2026-08-09"), plan="FLEX")
    has(has(api.get("sites/SHOP/?day=2026-08-10"), plan="DEMAND")["customer"], **customer)
    has(api.get(f"sites/{SITE}/?day=2026-06-08"), meter_points=meters, horizon=5)
    newest = api.all("assertions/?page_size=2")[0]
    has(newest, number=5, asserted_at=instant, author="billing_ops", reason="Asked")


def deliver(api, text, **fields):
    made = api.upload("feed", "deliveries/", 202, text, source="gridpost", **fields)
    job = answered(api.call("feed", "GET", f"jobs/{made['job']}/"), 200)
    has(job, state="done", done=job["total"], total=int, error=None)
    delivery = answered(api.call("feed", "GET", f"deliveries/{made['id']}/"), 200)
    assert set(delivery["counts"]) == {
        "rejected",
        "unmatched",
        "duplicate",
        "outranked",
        "parked",
        "applied",
    }
    return delivery


def rate_the_eighth(api):
    api.post("analyst", "sources/", 201, code="gridpost", allowed_lateness_hours=6, time_zone=None)
    api.move_clock("2026-06-09T01:00:00Z")
    first = has(deliver(api, reads("MP-88122")), state="processed", error=None)
    has(first["counts"], applied=48)
    has(deliver(api, reads("MP-88122")), id=first["id"])
    has(deliver(api, "no,such,columns\n1,2,3\n"), state="refused", error=str)
    has(api.post("analyst", "closes/", 202, **EIGHTH), job=int)
    has(api.post("analyst", "submission-runs/", 202, **EIGHTH), job=int)
    [closed] = api.all(OF_THE_EIGHTH)
    has(closed, site=SITE, day="2026-06-08", revision=2, snapshot=int, closed=True)
    has(closed, horizons={"calendars": 5, "plans": 5, "contracts": 5}, estimated_intervals=96)
    has(closed, import_kwh="30.2", export_kwh="0", peak_kw="1.06", peak_at=instant)
    [position] = api.all("submissions/?day=2026-06-08")
    has(position, node="N1", day=day, revision=1, net_kwh="30.2", snapshot=int)


def declare_the_flex_day(api, june):
    api.move_clock("2026-06-19T09:00:00Z")
    evening = {"day": "2026-06-08", "start": "17:00", "end": "20:00", "reason": "Flex day"}
    flex = api.post("tariff", "calendars/CAL/exceptions/", **evening, rate_class="CRITICAL_PEAK")
    [draft] = api.all("manifests/")
    has(draft, state="draft", mode="RESTATE", **EIGHTH)
    path = "calendars/CAL/days/2026-06-08/"
    has(api.get(path), version=int, classes=FLEX_DAY, horizon=flex["assertion"])
    for horizon in (june, "2026-06-15T00:00:00Z", "2026-06-15T10:00:00+10:00"):
        has(api.get(f"{path}?horizon={horizon}"), classes=WEEKDAY)
    rows = "".join(f"2026-06-08,{index},{name}\n" for index, name in enumerate(FLEX_DAY))
    sheet = f"calendar_date,half_hour_index,rate_class\n{rows}"
    same = api.upload("tariff", "calendars/CAL/sheets/", 200, sheet, reason="Weekly")
    has(same, assertion=None, changed_days=[])
    has(api.post("analyst", f"manifests/{draft['id']}/preview/", 202), job=int)
    cancelled = api.post("analyst", f"manifests/{draft['id']}/cancel/", reason="June stays")
    has(cancelled, state="cancelled")
    return flex["assertion"]


def park_and_bill(api):
    api.move_clock("2026-07-01T01:00:00Z")
    late = deliver(api, reads("MP-88120", "MP-88121"), reference="backlog")
    has(late["counts"], parked=96, applied=0)
    deliver(api, reads(*READS, first=9, days=22))
    api.post("analyst", "closes/", 202, first_day="2026-06-09", last_day="2026-06-30")
    api.move_clock("2026-07-04T06:00:00Z")
    once = {"json": {"month": "2026-06"}, "headers": {"Idempotency-Key": "June"}}
    runs = [answered(api.call("billing_ops", "POST", "bill-runs/", **once), 202) for _ in "12"]
    assert api.settled(runs[0]) == runs[1]
    [invoice] = api.all(f"invoices/?site={SITE}&month=2026-06")
    has(invoice, number=1, kind="invoice", site=SITE, month="2026-06", estimated=True)
    has(invoice, lines=list, tax="27.81", total="305.94", snapshot=int, replaces=None)
    return late["id"]


def preview(api, mode, horizon, **scope):
    asked = {"mode": mode, "knowledge_horizon": horizon, **EIGHTH, "reason": "Backfill"}
    made = has(api.post("analyst", "manifests/", 202, **asked, **scope), id=int, job=int)
    return has(api.get(f"manifests/{made['id']}/"), **asked)


def publish(api, manifest, *roles):
    quoted = {name: manifest[name] for name in ("digest", "boundaries")}
    for role in roles:
        signed = api.post(role, f"manifests/{manifest['id']}/signatures/", role=role, **quoted)
    assert [signature["role"] for signature in signed["signatures"]] == list(roles)
    return has(api.get(f"manifests/{manifest['id']}/"), state="published", snapshot=int)


def reproduce(api, late, flex):
    api.move_clock("2026-07-20T09:00:00Z")
    api.post("analyst", f"deliveries/{late}/sign-off/", 201, signed_by="Gridpost", reference="DQ")
    scope = {"deliveries": [late], "meter_points": ["MP-88120", "MP-88121"]}
    unsaid = {"mode": "REPRODUCE", **EIGHTH, "reason": "Backfill", **scope}
    assert refusal(api.call("analyst", "POST", "manifests/", json=unsaid), 400)
    silent = has(preview(api, "REPRODUCE", flex, **scope), state="refused")
    has(silent["refusal"], code="horizon_changes_meaning", detail=str)
    manifest = preview(api, "REPRODUCE", "as_rated", **scope, sites=None, subjects=None)
    has(manifest, state="awaiting_signatures", refusal=None, digest=str, snapshot=None, **scope)
    has(manifest, boundaries=["INVOICE", "MARKET"], changed_site_days=1, signatures=[])
    has(manifest, invoice_difference="15.08", crossing_up=[], crossing_down=[])
    has(manifest["scope"], sites=1, meter_points=3, added_meter_points=1)
    snapshot = publish(api, manifest, "analyst")["snapshot"]
    has(api.all(OF_THE_EIGHTH)[0], peak_kw="18.02", snapshot=snapshot, estimated_intervals=0)
    assert [(i["kind"], i["total"], i["replaces"]) for i in api.all("invoices/")] == [
        ("invoice", "305.94", None),
        ("credit_note", "-305.94", 1),
        ("invoice", "321.02", 1),
    ]
    [line] = api.all("unreconciled-lines/?day=2026-06-08")
    has(line, node="N1", day=day, net_kwh="70", manifest=manifest["id"])
    has(line["kwh_by_class"], OFF_PEAK="18", SHOULDER="36.9", PEAK="15.1")


def restate(api, flex):
    before = api.get(OF_THE_EIGHTH)["snapshot"]
    manifest = preview(api, "RESTATE", "2026-07-01T00:00:00Z", sites=[SITE], subjects=["calendars"])
    publish(api, has(manifest, crossing_up=[SITE]), "analyst", "billing_lead")
    has(api.all(f"{OF_THE_EIGHTH}&snapshot={before}")[0], peak_kw="18.02")
    *_, last = revisions = api.all(f"site-days/{SITE}/2026-06-08/revisions/")
    assert [revision["revision"] for revision in revisions] == [1, 2, 3, 4]
    has(last, peak_kw="28.558", reason="Backfill", cause="manifest", published_at=instant)
    has(last, horizons={"calendars": flex, "plans": 5, "contracts": 5})
    has(last["previous"], peak_kw="18.02")
    path = "rated-intervals/?meter_point=MP-88120&day=2026-06-08"
    then, now = api.all(f"{path}&snapshot={before}")[35], api.all(f"{path}&page_size=20")[35]
    has(then, rate_class="SHOULDER", band_multiplier="1.02")
    has(now, rate_class="CRITICAL_PEAK", band_multiplier="1.09", supersedes=then["decision_id"])
    has(now, meter_point_id="MP-88120", site_id=SITE, interval_start=instant, kwh="5.6")
    has(now, quality="actual", contract_version_id=int, decided_at=instant, rater_revision=int)
    has(now, calendar_version_id=api.get("calendars/CAL/days/2026-06-08/")["version"])


def give_notice_and_retract(api):
    api.move_clock("2026-07-21T06:00:00Z")
    has(api.settled(answered(api.call("billing_ops", "POST", "eligibility-runs/"), 202)), job=int)
    [notice] = api.all(f"notices/?site={SITE}")
    has(notice, site=SITE, state="sent", peak_kw="28.558", effective_on="2026-08-04", snapshot=int)
    has(api.get(f"sites/{SITE}/?day=2026-08-04"), plan="DEMAND")
    asked = api.post("billing_ops", "retractions/", 201, notices=[notice["id"]], reason="Unfair")
    has(asked, notices=[notice["id"]], state="awaiting_signatures")
    for role in ("analyst", "billing_lead"):
        path = f"retractions/{asked['id']}/signatures/"
        signed = api.post(role, path, role=role, digest=asked["digest"])
    for shown in (signed, *api.all("retractions/")):
        has(shown, id=asked["id"], state="completed", digest=asked["digest"])
    has(api.all("notices/")[0], state="retracted")
    has(api.get(f"sites/{SITE}/?day=2026-08-04"), plan="FLEX")


def audit(api, june, flex):
    rated = {"MP-88120": FLEX_DAY, "MP-88121": FLEX_DAY, "MP-88122": WEEKDAY}
    export = "meter_point_id,site_id,interval_start,kwh,rate_class\n" + "".join(
        f"{meter},{SITE},{start},{kwh},{name}\n"
        for meter, classes in rated.items()
        for (start, kwh), name in zip(half_hours(meter), classes, strict=True)
    )
    horizons = {"original_horizon": june, "current_horizon": "2026-07-01T00:00:00+00:00"}
    made = api.upload("analyst", "audits/", 202, export, plan="FLEX", **horizons)
    [found] = api.all(f"audits/{has(made, job=int)['id']}/site-days/")
    has(found, site=SITE, day="2026-06-08", mixed=True)
    has(found, as_rated_kw="28.082", reproduced_kw="18.02", restated_kw="28.558")


def page_at_one_snapshot(api):
    first = api.get("site-days/?page_size=10")
    assert f"snapshot={first['snapshot']}" in first["next"]
    deliver(api, "meter_point_id,interval_start,kwh\nMP-88120,2026-07-20T00:00:00Z,1\n")
    assert len(first["results"] + api.all(first["next"])) == 23
    assert len(everything := api.all("site-days/")) == 24
    assert all(exact(kwh) for found in everything for kwh in found["kwh_by_class"].values())


def be_refused(api):
    assert refusal(requests.get(f"{api.root}jobs/"), 401)
    assert refusal(api.call("auditor", "GET", "jobs/", {"Authorization": "Bearer no"}), 401)
    assert refusal(api.call("auditor", "POST", "closes/", json=EIGHTH), 403) == "wrong_role"
    assert refusal(api.call("auditor", "GET", "nowhere/", {"Accept": "text/html"}), 404)
    assert refusal(api.call("analyst", "POST", "closes", json=EIGHTH), 404)
    assert refusal(api.call("analyst", "DELETE", "closes/"), 405)
    assert refusal(api.call("admin", "PUT", "clock/", json={"now": "2026-01-01T00:00Z"}), 400)
    faulty = answered(api.call("analyst", "POST", "closes/", json={"first_day": "8 June"}), 400)
    assert set(faulty["errors"]) == {"first_day", "last_day"}
    answered(api.call("admin", "PUT", "schedule/", json={"go_live": "2026-07-21"}), 200)


def test_a_body_sent_in_chunks_is_read_and_not_taken_for_an_empty_one(api):
    chunks = iter([part.encode() for part in json.dumps({"dry_run": True}).partition(":")])
    as_json = {"Content-Type": "application/json"}

    run = answered(api.call("billing_ops", "POST", "eligibility-runs/", as_json, data=chunks), 202)

    has(api.get(f"eligibility-runs/{run['id']}/"), dry_run=True)
