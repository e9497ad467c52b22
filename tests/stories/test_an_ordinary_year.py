"""An ordinary year in Sydney, played through the API, and every customer's total checked.

It has ten kinds of plan, both changes of the clocks, monthly and quarterly bills, a cut-over and a
price rise. Moves, changes of meter, true reads and final wholesale prices all come late. To keep it
quick, days are closed once a month and none goes to the market. Run it with `-rP` to see how often
people had to act.
"""

from calendar import monthrange
from collections import Counter
from fractions import Fraction

import pytest

from tests.factories import in_zone
from tests.stories.ordinary_year import calculator, files, world
from tests.stories.ordinary_year.staff import WHY, Staff
from tests.stories.ordinary_year.world import CUT_OVER, DAYS, FIRST_DAY, ONE_DAY, PRICE_RISE

SITES = 200


@pytest.mark.full
def test_after_an_ordinary_year_every_customer_has_been_billed_what_they_owe(committed):
    in_zone("Australia/Sydney")
    truth = world.make(SITES)
    staff = Staff(truth)
    staff.set_clock(CUT_OVER)
    load_prices(staff, files.prices(truth, FIRST_DAY, CUT_OVER - ONE_DAY))
    staff.set_up()

    for first in (day for day in DAYS if day.day == 1):
        play_month(staff, first, first.replace(day=monthrange(first.year, first.month)[1]))

    documents = staff.all("invoices/")
    report(staff.acts, documents)
    billed = Counter()
    for document in documents:
        billed[document["site"], document["customer"]] += Fraction(document["total"])
    owed = calculator.owed(truth)
    wrong = {
        account: f"billed {float(billed[account]):.2f}, and owes {float(owed[account]):.2f}"
        for account in {*billed, *owed}
        if billed[account] != owed[account]
    }
    assert wrong == {}
    assert len(owed) > SITES and any(each["kind"] == "credit_note" for each in documents)
    lines = [line for each in documents for line in each["lines"]]
    charges = {(plan, each["key"]) for plan, own in world.PLANS.items() for each in own}
    assert {(line["plan"], line["key"]) for line in lines} == charges
    assert any("80% of the 48 kW of August" in (line["working"] or "") for line in lines)
    assert min(each["first_day"] for each in documents) == str(CUT_OVER)
    receivables = staff.listed("journal/totals/", account="receivables")
    assert sum(Fraction(e["debit"]) - Fraction(e["credit"]) for e in receivables) == owed.total()
    assert [need["title"] for need in staff.get("home/")["needs"]] == []
    checked = staff.send("analyst", "verifications/")
    assert staff.get(f"verifications/{checked['id']}/")["differences"] == []


def play_month(staff, first, last):
    """Close a month on the 2nd of the next, bill it on the 4th, and hear the rest by the 20th."""
    truth = staff.truth
    events = [event for event in truth.events if first <= event.day <= last]

    staff.set_clock(today := last + 2 * ONE_DAY)
    load_prices(staff, files.prices(truth, first, last))
    deliver(staff, files.months_reads(truth, first, last, today))
    staff.send("analyst", "closes/", first_day=first, last_day=last)
    hear(staff, [event for event in events if event.is_prompt], last + 3 * ONE_DAY)

    staff.set_clock(last + 4 * ONE_DAY)
    staff.send("billing_ops", "bill-runs/", month=f"{first:%Y-%m}")
    staff.do_what_is_asked()
    hear(staff, [event for event in events if not event.is_prompt], last + 20 * ONE_DAY)
    staff.post_invoices()

    if last + 20 * ONE_DAY < PRICE_RISE < last + 50 * ONE_DAY:
        rise = {"plans": list(world.PLANS), "percent": world.RISE_PERCENT, "first_day": PRICE_RISE}
        staff.act("raising prices", "tariff", "price-rises/", **rise, **WHY)


def hear(staff, events, today):
    staff.set_clock(today)
    for event in events:
        staff.enter(event)
        if event.kind == "revised prices":
            load_prices(staff, files.prices(staff.truth, *event.days, is_final=True))
    if reads := files.later_reads(events, today):
        deliver(staff, reads)
    staff.do_what_is_asked()


def deliver(staff, nem12):
    made = staff.upload("analyst", "deliveries/", nem12, source="agent")
    delivery = staff.get(f"deliveries/{made['id']}/")
    assert (delivery["state"], delivery["counts"]["rejected"]) == ("processed", 0), delivery


def load_prices(staff, sheet):
    staff.upload("tariff", "price-series/NSW1/sheets/", sheet, name="prices.csv", **WHY)


def report(acts, documents):
    print(dict(Counter(each["kind"] for each in documents)))
    print(f"People acted {acts.total()} times:")
    for what, count in acts.most_common():
        print(f"{count:5} {what}")
