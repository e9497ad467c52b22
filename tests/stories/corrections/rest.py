"""Bringing a history to rest by doing only what Larkspur asks for, and checking the bills then."""

from collections import Counter, defaultdict
from decimal import Decimal
from itertools import product

from tests.stories.corrections.entries import ONE_DAY
from tests.stories.corrections.steps.billing import billed_days
from tests.stories.corrections.steps.story import Step, days_of, spoken
from tests.stories.corrections.world import (
    AFTERWARDS,
    CHANGE_DAYS,
    DAYS,
    LAST_RUNS,
    MONTHS,
    PLANS,
    SITES,
    TODAYS,
    USUAL_KWH,
)

MOST_MANIFESTS = 40
UNBILLED = "unbilled_days"
UNFINISHED = {UNBILLED, "waiting_invoices", "unrated", "signature", "draft_manifest"}


def come_to_rest(history, random):
    """No month is run twice and no day is closed unasked, which would hide what was missed."""
    check_the_entries(history)
    history.wait(TODAYS[-1])
    history.read_the_missing()
    for month, days in MONTHS.items():
        if month not in history.months_run:
            history.close(*days)
            history.run_bills(month)
    _see_everyone_out(history)
    _sign_everything(history, random)
    needs = _needs(history)
    _check_that_home_tells_of_unbilled_days(history, needs)
    if needs & {UNBILLED, "waiting_invoices"}:
        needs = _bill_the_rest(history, random)
    if _give_back_meter_points(history, random, needs):
        needs = _bill_the_rest(history, random)
    history.issue_alone()
    _check_the_adjustments(history)
    _check_the_bills(history)
    assert not needs & UNFINISHED, f"Everything is billed, and Home still shows {sorted(needs)}"
    _verify(history.office)


def _see_everyone_out(history):
    """A period may end after July, and an adjustment wait for August, so their supply ends."""
    calculator = history.calculator
    cycled, adjusted = calculator.periods.cycles, calculator.adjustments.values()
    for site in sorted({*cycled, *(each.site for each in adjusted)}):
        _play_at_rest(history, "end_supply", site=site, day=DAYS[-1] + ONE_DAY)
    if still_there := tuple(sorted(filter(history.known, cycled))):
        history.wait(AFTERWARDS)
        for month in LAST_RUNS:
            history.run_bills(month, still_there)


def check_the_entries(history):
    """Larkspur must hold of each day what was entered, or no bill could be right."""
    office, on = history.office, history.entries.on
    held = {}
    for row in office.all("contracts/"):
        occupant = row["customer"] and row["customer"]["code"]
        held[row["site"], row["first_day"]] = {"plan": row["plan"], "customer": occupant}
    for row in office.all("links/"):
        held[row["meter_point"], row["first_day"]] = {"site": row["site"]}
    for plan in PLANS:
        for row in office.get(f"plans/{plan}/")["terms"]:
            prices = {"energy": row["energy_prices"]["OFF_PEAK"], "daily": row["daily_charge"]}
            held[plan, row["first_day"]] = {k: f"{float(v):g}" for k, v in prices.items()}
    things = {"plan": SITES, "customer": SITES, "site": USUAL_KWH, "energy": PLANS, "daily": PLANS}
    for field, among in things.items():
        for thing, day in product(among, CHANGE_DAYS):
            begun = [key for key in held if key[0] == thing and key[1] <= str(day)]
            found, entered = held[max(begun)][field] if begun else None, on(thing, field, day)
            assert found == entered or (field == "customer" and not on(thing, "plan", day)), (
                f"The {field} of {thing} on {spoken(day)} is held as {found}, and not {entered}"
            )


def _sign_everything(history, random):
    for _ in range(MOST_MANIFESTS):
        if undecided := history.undecided():
            history.publish(random.choice(undecided))
        elif (
            not history.release(random.choice([None, None, 0, -1]))
            and not history.accept_findings()
        ):
            return
    raise AssertionError("There is no end to the manifests")


def _bill_the_rest(history, random):
    history.close_and_bill()
    _sign_everything(history, random)
    history.retry_waiting()
    return _needs(history)


def _give_back_meter_points(history, random, needs):
    """After a declined relink, the new site's open days wait until someone links it back."""
    for given_back in range(MOST_MANIFESTS):
        if not (waiting := min(history.calculator.kept_waiting(), default=None)):
            return given_back
        assert "unrated" in needs, "Home says nothing of days that wait for a meter point"
        day, meter, site = waiting
        _play_at_rest(history, "relink", meter=meter, day=day, site=site)
        _sign_everything(history, random)
    raise AssertionError("There is no end to the days that wait for a meter point")


def _play_at_rest(history, action, **details):
    history.play(Step(action, details))
    history.steps.pop()  # Coming to rest takes it again, so a shorter history needs none.


def _needs(history):
    return {need["kind"] for need in history.office.get("home/")["needs"]}


def _books(history):
    """Return what stands billed for supply, and its days, each by site, customer and period."""
    amounts, days, payers = Counter(), defaultdict(set), {}
    for document in history.office.all("invoices/"):
        site, name = document["site"], document["customer"]
        account = site, name, history.calculator.periods.named(site, document["month"])
        amounts[account] += Decimal(document["total"]) - sum(map(_with_tax, _adjusted(document)))
        for day in billed_days(document):
            what = f"Document {document['number']}, to {name}, has {spoken(day)} at {site}"
            if document["kind"] == "credit_note":
                assert payers.pop((site, day), None) == name, f"{what}, which they were not billed"
                days[account].remove(day)
            else:
                assert (site, day) not in payers, f"{what}, which is billed twice"
                payers[site, day] = name
                days[account].add(day)
    return amounts, days


def _adjusted(document):
    return [line for line in document["lines"] if line["kind"] == "adjustment"]


def _with_tax(line):
    return Decimal(line["amount"]) * (1 + Decimal(line["tax_rate"]))


def _check_the_adjustments(history):
    """Each that is owed stands once. So may a month of one that was owed until a correction."""
    calculator, billed = history.calculator, Counter()
    for document in history.office.all("invoices/"):
        for line in _adjusted(document):
            key = document["site"], document["customer"], line["adjustment"], days_of(line)[0]
            billed[key] += _with_tax(line)
    owed = calculator.adjustments_owed()
    for pk, each in calculator.adjustments.items():
        for day in each.days:
            found = billed.pop((each.site, each.customer, pk, day), 0)
            amount = each.amount * (1 + each.tax_rate)
            right = [amount] * ((pk, day) in history.once_owed) + [0] * ((pk, day) not in owed)
            assert found in right, (
                f"{each.customer}'s adjustment of {amount} at {each.site} for {spoken(day)}"
                f" stands billed at {found}"
            )
    assert not billed, f"These were billed, and never approved: {sorted(billed)}"


def _check_that_home_tells_of_unbilled_days(history, needs):
    _, billed = _books(history)
    waiting = history.office.all("waiting-invoices/") if "waiting_invoices" in needs else []
    named = history.calculator.periods.named
    told = {(w["site"], w["customer"], named(w["site"], w["month"])) for w in waiting}
    for account, days in history.calculator.owed()[1].items():
        if (unbilled := days - billed[account]) and account not in told:
            assert UNBILLED in needs, (
                f"Home says nothing of {account[1]}'s {len(unbilled)} unbilled days"
                f" at {account[0]}, from {spoken(min(unbilled))}"
            )


def _check_the_bills(history):
    (billed, billed_days), (owed, owed_days) = _books(history), history.calculator.owed()
    wrong = [
        f"{account[1]} owes {owed[account]:.2f} for {len(owed_days[account])} days of {account[2]}"
        f" at {account[0]}, and was billed {billed[account]:.2f} for {len(billed_days[account])}"
        for account in sorted({*billed, *owed})
        if (billed[account], billed_days[account]) != (owed[account], owed_days[account])
    ]
    assert not wrong, "; ".join(wrong)


def _verify(office):
    started = office.send("analyst", "verifications/")
    differences = office.get(f"verifications/{started['id']}/")["differences"]
    assert differences == [], f"Verification found: {differences[:3]}"
