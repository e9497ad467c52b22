"""Sites, meter points and customers as they are described before they are added."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class NewCustomer:
    """A customer that is already known needs only its code."""

    code: str
    name: str = ""
    email: str = ""
    address: str = ""


@dataclass(frozen=True)
class NewMeterPoint:
    code: str
    direction: str = "import"
    where: str = ""


@dataclass(frozen=True)
class NewSite:
    """A site to add. `where` names its place in the input, such as "line 7", for errors."""

    code: str
    node: str
    plan: str
    first_day: date
    meter_points: Sequence[NewMeterPoint] = ()
    customer: NewCustomer | None = None
    where: str = ""
