"""A site's contracts. Each is a plan and a customer; `ENDED` is the row that ends supply. Pure."""

from datetime import date

from larkspur.core.engine.halfhours import ONE_DAY
from tariffs.engine.steps import Choices, Field, Steps, values_on

ENDED = (None, None)
PLAN, CUSTOMER = 0, 1


class ContractSteps(Steps):
    def can_return(self, key: tuple[date, Field], was: Choices, now: Choices) -> bool:
        """A change of plan was its customer's own, so it doesn't return once they have moved."""
        if not super().can_return(key, was, now):
            return False
        day, field = key
        eve = values_on(now, day - ONE_DAY)
        if field != PLAN or now[key] is None or eve.get(PLAN) is None:
            return True  # A move, or a start or an end of supply.
        occupant = values_on(now, day).get(CUSTOMER)
        moves = sorted(each for each in now if each[1] == CUSTOMER and each[0] <= day)
        has_moved_since = bool(moves) and (moves[-1], occupant) not in was.items()
        return not has_moved_since or occupant == values_on(was, day).get(CUSTOMER)


def changes_of_plan(contracts: Steps) -> set[tuple[date, int]]:
    """Return the day and the plan of each change that was entered for a site already supplied."""
    return {
        (day, plan)
        for (day, field), plan in contracts.choices().items()
        if field == PLAN and ENDED not in (contracts[day], contracts.before(day) or ENDED)
    }
