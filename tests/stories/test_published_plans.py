"""Published plans, imported and invoiced, against bills that were worked out without Larkspur.

Those bills are unrounded, so each may differ by half a cent for each line of the invoice.
"""

import csv
from collections import defaultdict
from decimal import Decimal

import pytest

from tests.factories import in_zone
from tests.stories.office import Office, Refused

WHY = {"reason": "As published"}
HALF_A_CENT = Decimal("0.005")
LOADS = {"home": 1, "works": 200}
pytestmark = pytest.mark.full


def rows_of(path):
    with path.open() as file:
        return list(csv.DictReader(file))


def office_in(zone):
    in_zone(zone)
    office = Office()
    office.set_clock("2026-01-01")
    office.send("analyst", "sources/", code="agent")
    return office


def import_plan(office, path, code, tax_rate, **options):
    terms = {"code": code, "first_day": "2018-01-01", "tax_rate": tax_rate, **options, **WHY}
    return office.upload("tariff", "plan-imports/", path.read_bytes(), path.name, **terms)


def invoice(office, plans, channels, nem12, first_day, last_day, months):
    """Put each site of `plans` on its plan, and return the invoices by site and month."""
    sites = [
        {
            "code": site,
            "node": "N",
            "plan": plan,
            "first_day": first_day,
            "customer": {"code": site, "name": site},
            "meter_points": [{"code": f"{site}-{c}", "direction": d} for c, d in channels.items()],
        }
        for site, plan in plans.items()
    ]
    office.send("billing_ops", "sites/bulk/", sites=sites, **WHY)
    file = "\n".join(["100,NEM12,202501010000,AGENT,RETAILER", *nem12, "900\n"])
    office.upload("analyst", "deliveries/", file.encode(), source="agent")
    office.send("analyst", "closes/", first_day=first_day, last_day=last_day)
    for month in months:
        office.send("billing_ops", "bill-runs/", month=month)
    assert office.all("waiting-invoices/") == []
    return {(each["site"], each["month"]): each for each in office.all("invoices/")}


def is_near(lines, expected):
    billed = sum(Decimal(line["amount"]) for line in lines)
    return abs(billed - Decimal(expected)) <= HALF_A_CENT * len(lines)


def test_australian_plans_bill_a_solar_homes_march(db, shared_data):
    office, folder = office_in("Australia/Sydney"), shared_data / "tariffs"
    expected = {f"NMI{n:07}": row for n, row in enumerate(rows_of(folder / "cdr-expected.csv"))}
    for site, row in expected.items():
        unclear = {} if row["feed_in_credit"] else {"accept_partial": True}
        import_plan(office, folder / "cdr" / f"{row['plan_id']}.json", site, "0.1", **unclear)
    text = (shared_data / "nem12/examples/Example_NEM12_month_solar.csv").read_text()
    records = "\n".join(text.strip().splitlines()[1:-1])
    nem12 = [records.replace("NMI1234567", site) for site in expected]

    plans, channels = {site: site for site in expected}, {"E1": "import", "B1": "export"}
    invoices = invoice(office, plans, channels, nem12, "2023-03-01", "2023-03-31", ["2023-03"])

    wrong = []
    for site, row in expected.items():
        issued = invoices[site, "2023-03"]
        credits = [line for line in issued["lines"] if line["kind"] == "export"]
        charges = [line for line in issued["lines"] if line["kind"] != "export"]
        gst = sum(Decimal(line["amount"]) for line in charges) / 10
        if not (
            is_near(charges, row["charges_ex_gst"])
            and (not row["feed_in_credit"] or is_near(credits, -Decimal(row["feed_in_credit"])))
            and abs(Decimal(issued["tax"]) - gst) <= HALF_A_CENT
        ):
            wrong.append((row, issued["lines"], issued["tax"]))
    assert wrong == []


def test_us_rates_bill_a_year_of_a_home_and_a_works(db, shared_data):
    # The loads' wall-clock times are kept. This zone has no clock changes, and NEM12's days.
    office, folder = office_in("Australia/Brisbane"), shared_data / "tariffs"
    expected = rows_of(folder / "urdb-expected.csv")
    months = sorted({row["month"] for row in expected})
    days = defaultdict(list)
    for row in rows_of(folder / "home.csv"):
        days[row["interval_start"][:10]].append(Decimal(row["kwh"]))
    records = {load: nem12_days(days, times) for load, times in LOADS.items()}
    labels = sorted({row["label"] for row in expected})
    labels = [label for label in labels if is_supported(office, folder, label)]
    sites = {(a, load): f"{load[:4]}{n:06}" for n, a in enumerate(labels) for load in LOADS}
    nem12 = [f"200,{s},E1,E1,E1,N1,M1,kWh,30,\n{records[load]}" for (_, load), s in sites.items()]

    plans = {site: label for (label, _), site in sites.items()}
    invoices = invoice(office, plans, {"E1": "import"}, nem12, min(days), max(days), months)

    issued = [
        (row, invoices[sites[row["label"], row["load"]], row["month"]])
        for row in expected
        if row["label"] in labels
    ]
    assert len(issued) == len(invoices) > 0
    assert [(r, i["total"]) for r, i in issued if not is_near(i["lines"], r["total"])] == []


def nem12_days(days, times):
    return "\n".join(
        f"300,{day.replace('-', '')},{','.join(str(kwh * times) for kwh in values)},A,,,,"
        for day, values in days.items()
    )


def is_supported(office, folder, label):
    """Import a rate. Of those with an expected bill, only a yearly minimum is refused."""
    try:
        import_plan(office, folder / "urdb" / f"{label}.json", label, "0")
    except Refused as refusal:
        assert "['The minimum charge: it is for a year.']" in str(refusal)
        return False
    return True
