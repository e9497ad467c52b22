"""What people entered about plans, contracts and links, and so what is true of each day.

Each field of a plan, site or meter point has its own choices, and a day takes the latest choice
on or before it. Nothing of Larkspur is imported.
"""

from datetime import timedelta

ONE_DAY = timedelta(days=1)
ABSENT = object()


class Entries:
    def __init__(self, choices=()):
        self.choices = dict(choices)  # By thing, field and first day.
        self.reached_back = set()  # First links that now only repeat an earlier one.

    def copy(self):
        return Entries(self.choices)

    def on(self, thing, field, day):
        begun = [first for first in self.days(thing, field) if first <= day]
        return self.choices[thing, field, begun[-1]] if begun else None

    def days(self, thing, field=None):
        return sorted({d for t, f, d in self.choices if t == thing and field in (None, f)})

    def things(self, field):
        return sorted({thing for thing, name, _ in self.choices if name == field})

    def prices(self, plan, day):
        return self.on(plan, "energy", day), self.on(plan, "daily", day)

    def contract(self, site, day):
        """Return the plan, the customer and the meter points, or None if there is no supply."""
        if plan := self.on(site, "plan", day):
            meters = frozenset(m for m in self.things("site") if self.on(m, "site", day) == site)
            return plan, self.on(site, "customer", day), meters
        return None

    def add_site(self, site, day, plan, customer, meters):
        self.choose(site, day, plan=plan, customer=customer)
        for meter in meters:
            self.choose(meter, day, site=site)

    def set_prices(self, plan, day, carry_forward, **prices):
        """Unless they are carried forward, the new prices end where the next terms begin."""
        following = self._next(plan, day)
        kept = {field: self.on(plan, field, following) for field in prices} if following else {}
        self.choose(plan, day, **prices)
        for field, value in () if carry_forward else kept.items():
            if self.on(plan, field, following) != value:
                self.choices[plan, field, following] = value

    def start_earlier(self, site, day, plan):
        """The customer and the meter points that began with supply begin earlier with it."""
        began = self.days(site, "plan")[0]
        for meter in self.things("site"):
            if self.days(meter)[0] == began and self.on(meter, "site", began) == site:
                self.choose(meter, day, site=site)
                self.reached_back.add((meter, "site", began))
        self.choose(
            site, day, plan=plan, customer=self.choices.pop((site, "customer", began), None)
        )

    def move(self, site, day, customer, today):
        """The leaver's changes of plan that are still to come leave with them."""
        leaver = self.on(site, "customer", day)
        if leaver == customer:
            return
        was_there = leaver and self.contract(site, day - ONE_DAY)
        was_there = was_there and self.on(site, "customer", day - ONE_DAY) == leaver
        if was_there and (day > today or customer is None):
            self.choices.pop((site, "plan", day), None)
        for later in [each for each in self.days(site) if each > day]:
            if self.choices.get((site, "customer", later), ABSENT) == customer:
                del self.choices[site, "customer", later]  # Nobody moves in twice.
                break
            if (site, "customer", later) in self.choices or not self.on(site, "plan", later):
                break
            if later > today:
                del self.choices[site, "plan", later]
        self.choose(site, day, customer=customer)

    def end_supply(self, site, last_day):
        """What was entered for later days of this spell no longer applies. Later spells stand."""
        if not self.on(site, "plan", last_day + ONE_DAY):
            return
        customers = {day: self.on(site, "customer", day) for day in self.days(site)}
        for later in [day for day in self.days(site) if day > last_day]:
            ended = self.choices.get((site, "plan", later), ABSENT) is None
            self._drop(site, later)
            if ended:
                break
        self.choices[site, "plan", last_day + ONE_DAY] = None
        resumed = self._next(site, last_day + ONE_DAY)
        if resumed and self.on(site, "customer", resumed) != customers[resumed]:
            self.choices[site, "customer", resumed] = customers[resumed]

    def choose(self, thing, day, **values):
        """Choose the fields that differ. A later change that is now no change came forward."""
        differing = {f: value for f, value in values.items() if self.on(thing, f, day) != value}
        for field, value in differing.items():
            self.choices[thing, field, day] = value
            if self.on(thing, field, day - ONE_DAY) == value:
                del self.choices[thing, field, day]
        following = self._next(thing, day)
        if differing and following and self._row(thing, following) == self._row(thing, day):
            self._drop(thing, following)

    def revert(self, before, after):
        """Put back each choice that is still as the entry between `before` and `after` left it.

        Terms that it began go whole if nobody has altered them, so they end no earlier price.
        """
        for plan in self.things("energy"):
            for day in set(after.days(plan)) - set(before.days(plan)):
                if self.prices(plan, day) == after.prices(plan, day):
                    self._drop(plan, day)
        gone = before.choices.keys() - self.choices.keys()
        for key in before.choices.keys() | after.choices.keys():
            old, new = before.choices.get(key, ABSENT), after.choices.get(key, ABSENT)
            repeats = key in self.reached_back and ABSENT not in (old, new)
            if old != new and (self.on(*key) if repeats else self.choices.get(key, ABSENT)) == new:
                self.choices[key] = old
                if old is ABSENT:
                    del self.choices[key]
        for site, field, day in sorted(gone & self.choices.keys()):
            is_change = self.contract(site, day - ONE_DAY) and self.contract(site, day)
            if field == "plan" and is_change and self._has_moved_since(before, site, day):
                del self.choices[site, field, day]  # It was the leaver's.
        for site in self.things("plan"):  # An end of supply goes with the supply that it ended.
            while (days := self.days(site, "plan")) and not self.on(site, "plan", days[0]):
                self._drop(site, days[0])

    def _has_moved_since(self, before, site, day):
        """Say whether a move that was not known `before` gives the day to somebody else."""
        who = self.on(site, "customer", day)
        moves = [(site, "customer", each) for each in self.days(site, "customer") if each <= day]
        is_new = moves and before.choices.get(moves[-1], ABSENT) != who
        return is_new and who != before.on(site, "customer", day)

    def _next(self, thing, day):
        return next((later for later in self.days(thing) if later > day), None)

    def _row(self, thing, day):
        return {field: self.on(thing, field, day) for t, field, _ in self.choices if t == thing}

    def _drop(self, thing, day):
        self.choices = {k: v for k, v in self.choices.items() if (k[0], k[2]) != (thing, day)}
