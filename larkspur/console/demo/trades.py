"""The kinds of business in the demo, and when each uses its electricity."""

from dataclasses import dataclass
from datetime import date

import numpy as np
from numpy.typing import NDArray

from larkspur.core.engine.halfhours import WALL_SLOTS


@dataclass(frozen=True)
class Trade:
    """Hours are of the wall clock. `idle` is its load when shut, as a share of its greatest."""

    names: tuple[str, ...]
    opens: float
    busiest: float
    shuts: float
    days_a_week: int
    idle: float
    share_of_sites: float

    def shape(self, day: date) -> NDArray[np.float64]:
        """Return each half-hour's share of its greatest load: never more than 1."""
        hour = (np.arange(WALL_SLOTS) + 0.5) / 2
        is_open = np.clip(np.minimum(hour - self.opens, self.shuts - hour) + 0.5, 0, 1)
        busy = 0.7 + 0.3 * np.exp(-(((hour - self.busiest) / 2.5) ** 2))
        working = is_open * busy * (day.isoweekday() <= self.days_a_week)
        return np.asarray(self.idle + (1 - self.idle) * working)


BAKER = Trade(("Bakery", "Patisserie"), 3.5, 8, 15, 7, 0.14, 0.07)
# Only the sites with a big evening on the flex day are cooks.
COOK = Trade(("Bistro", "Pizzeria", "Noodle Bar", "Tavern"), 10, 18.5, 22.5, 7, 0.15, 0.0)
TRADES = (
    BAKER,
    COOK,
    Trade(("Café", "Espresso Bar", "Delicatessen"), 6, 9, 15.5, 7, 0.14, 0.17),
    Trade(("Dental", "Accountants", "Surveyors", "Physiotherapy"), 8, 11, 17, 5, 0.10, 0.25),
    Trade(("Joinery", "Motors", "Printers", "Metalworks"), 6.5, 10, 16, 5, 0.06, 0.30),
    Trade(("Florist", "Hardware", "Pharmacy", "Books"), 8.5, 13, 17.5, 6, 0.12, 0.19),
    Trade(("Grocer", "Laundry", "Fitness"), 6, 17.5, 21, 7, 0.30, 0.02),
)

PLACES = (
    *("Acacia", "Banksia", "Bluegum", "Boronia", "Cedar", "Coral", "Currawong", "Fern"),
    *("Grevillea", "Heron", "Ironbark", "Jacaranda", "Kestrel", "Laurel", "Lyrebird", "Myrtle"),
    *("Osprey", "Pelican", "Quarry", "Rosella", "Saltbush", "Tallow", "Waratah", "Wattle"),
)
WAYS = ("Street", "Road", "Lane", "Parade", "Hill", "Square", "Wharf", "Crescent")
NODES = ("CENTRAL", "HARBOUR", "NORTH", "RANGES", "SOUTH", "WEST")
