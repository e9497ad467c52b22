"""Which billing period a day belongs to. Nothing of Larkspur is imported."""

from calendar import monthrange

from tests.stories.corrections.entries import ONE_DAY

ANY = "any period"


class Periods:
    """A period is named by the month in which it ends.

    Once a cycle is changed again, or after an invoice, the periods depend on the order of events.
    The site's days then count together, and must still each be billed once.
    """

    def __init__(self):
        self.cycles, self.irregular = {}, set()

    def change(self, site, cycle, is_invoiced):
        if is_invoiced or site in self.cycles:
            self.irregular.add(site)
        self.cycles[site] = cycle

    def named(self, site, month):
        return ANY if site in self.irregular else month

    def of(self, site, day):
        if site in self.irregular:
            return ANY
        while not self._ends_on(site, day):
            day += ONE_DAY
        return f"{day:%Y-%m}"

    def _ends_on(self, site, day):
        """A month has the end of only one period, so a second end is passed over."""
        so_far = (day.replace(day=n) for n in range(1, day.day + 1))
        return [each for each in so_far if self._starts_on(site, each + ONE_DAY)] == [day]

    def _starts_on(self, site, day):
        if site not in self.cycles:
            return day.day == 1
        first_day, months, anchor = self.cycles[site]
        in_turn = (day.month - anchor.month) % months == 0
        on_its_day = day.day == min(anchor.day, monthrange(day.year, day.month)[1])
        return (day <= first_day and day.day == 1) or (day >= first_day and in_turn and on_its_day)
