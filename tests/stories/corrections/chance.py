"""Picking a history's steps from a seed."""

from random import Random

from tests.stories.corrections.reads import FLAGS, SPIKE_KWH
from tests.stories.corrections.steps.story import Step
from tests.stories.corrections.world import (
    CHANGE_DAYS,
    CYCLE_STARTS,
    DAYS,
    LATE_SITE,
    MONTHS,
    PLANS,
    SITES,
    TODAYS,
    USUAL_KWH,
)

NAMES = ("Ann", "Bob", "Cat", "Dev")
PRICES = {"energy": ("0.1", "0.2", "0.5", "2"), "daily": ("1", "2", "30")}
ENTRIES = ("set_price", "change_plan", "move_in", "move_out", "end_supply", "relink", "add_site")
ROUTINE = {"close": 2, "run_bills": 2, "wait": 1, "revert": 3, "decide": 6}
READS = {"read_late": 4, "substitute": 1, "withdraw": 2, "withdraw_reads": 1, "release": 2}
ADJUSTMENTS = {"adjust": 3, "approve": 1, "undo": 1, "issue_alone": 1}
OCCASIONAL = ("accept_findings", "final_bill", "retry_waiting", "close_and_bill")


class Chance:
    """Each seed favours a few kinds of step and one site, so that its changes pile up."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.weights = dict(ROUTINE)
        self.weights |= {action: random.choice([0, 1, 4]) for action in ENTRIES}
        self.weights |= {action: random.choice([0, 1, 2]) for action in OCCASIONAL}
        self.weights[random.choice(ENTRIES[:-1])] = 5
        of_reads = random.choice([0, 1, 3])
        self.weights |= {action: weight * of_reads for action, weight in READS.items()}
        self.troubled = [random.choice(list(USUAL_KWH)), random.choice(CHANGE_DAYS)]
        self.sites = [*SITES, *[random.choice("AB")] * 3]
        self.decisions = ["preview", "sign", "publish", "publish"]
        self.decisions += ["decline"] * random.choice([0, 0, 1, 2])
        of_adjustments = random.choice([0, 1, 1])
        self.weights |= {action: weight * of_adjustments for action, weight in ADJUSTMENTS.items()}
        self.weights["change_cycle"] = random.choice([0, 0.5, 3])

    def steps(self, history, count):
        yield from self._opening(history)
        for _ in range(count):
            [action] = self.random.choices(list(self.weights), list(self.weights.values()))
            if (details := self._details(action, history)) is not None:
                yield Step(action, details)

    def _opening(self, history):
        """Most histories begin with days that are closed, and many with days that are billed."""
        yield Step("wait", {"today": self.random.choice(TODAYS)})
        for action in ("change_cycle", "adjust", "adjust"):
            if self.weights[action] and self.random.random() < 0.7:
                yield Step(action, self._details(action, history))
        if self.random.random() < 0.8:
            yield Step("close", {"first_day": DAYS[0], "last_day": DAYS[-1]})
        for month in MONTHS:
            if self.random.random() < 0.6:
                yield Step("run_bills", {"month": month})

    def _details(self, action, history):
        pick = self.random.choice
        site, day, plan, name = pick(self.sites), pick(CHANGE_DAYS), pick([*PLANS]), pick(NAMES)
        meter, read_day = pick([self.troubled, self.troubled, (pick(SITES[site]), day)])
        reading, kwh = {"meter": meter, "day": read_day}, USUAL_KWH[meter] + pick([0, 1, 2])
        on = history.entries.on
        match action:
            case "set_price":
                figure = pick(["energy", "energy", "daily"])
                others = [each for each in PRICES[figure] if each != on(plan, figure, day)]
                how = {"value": pick(others), "carry_forward": pick([True, False])}
                return {"plan": plan, "day": day, "figure": figure, **how}
            case "change_plan":
                others = [each for each in PLANS if each != on(site, "plan", day)]
                return {"site": site, "day": day, "plan": pick(others)}
            case "move_in":
                others = [each for each in NAMES if each != on(site, "customer", day)]
                return {"site": site, "day": day, "name": pick(others)}
            case "move_out" | "end_supply":
                return {"site": site, "day": day}
            case "relink":
                meter = pick(SITES[site])
                others = [each for each in (*SITES, None) if each != on(meter, "site", day)]
                return {"meter": meter, "day": day, "site": pick(others)}
            case "add_site":
                return {"site": LATE_SITE, "day": day, "plan": plan, "name": name}
            case "revert":
                return {"step": pick([*history.entered][-4:])} if history.entered else None
            case "read_late":
                rank = {"quality": pick([None, *FLAGS]), "hour": pick([1, 2, 3])}
                return {**reading, "values": (pick([kwh, kwh, kwh, SPIKE_KWH]), kwh), **rank}
            case "substitute":
                return {**reading, "kwh": kwh}
            case "withdraw":
                return {"step": pick([*history.delivered])} if history.delivered else None
            case "withdraw_reads":
                return reading
            case "release":
                return {"only": pick([None, 0, 1, -1])}
            case "close":
                first_day, last_day = sorted([pick([DAYS[0], day]), pick([day, DAYS[-1]])])
                return {"first_day": first_day, "last_day": last_day, "site": pick([None, site])}
            case "run_bills":
                return {"month": pick([*MONTHS]), "sites": pick([(), (), (site,)])}
            case "change_cycle":
                cycle = {"months": pick([1, 1, 2, 3]), "starts_on": pick(CYCLE_STARTS)}
                return {"site": site, "day": day, **cycle}
            case "adjust":
                money = {
                    "amount": pick(["7", "-20", "300", "-600"]),
                    "tax_rate": pick(["0", "0.1"]),
                }
                return {"site": site, "day": day, "monthly": pick([True, False, False]), **money}
            case "undo":
                return {"step": pick([*history.adjusted])} if history.adjusted else None
            case "final_bill":
                contracts = {history.entries.contract(site, each) for each in CHANGE_DAYS}
                return {"site": site} if len({c and c[1] for c in contracts}) > 1 else None
            case "wait":
                later = [today for today in TODAYS if today > history.today]
                return {"today": later[0]} if later else None
            case "decide":
                if not (undecided := history.undecided()):
                    return None
                return {"cause": history.cause_of(pick(undecided)), "how": pick(self.decisions)}
        return {}
