"""Sites, meter points and customers before they are added, and the errors in a list of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

from larkspur.core.engine.wording import counted
from larkspur.core.refusals import Refusal
from larkspur.core.tables import BadValue, UnreadableFile
from tariffs.engine.cycles import NewCycle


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
    register: str = "general"


@dataclass(frozen=True)
class NewContract:
    plan: str
    first_day: date
    customer: NewCustomer | None = None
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
    address: str = ""
    bills_from: date | None = None
    billing_cycle: NewCycle | None = None
    other_contracts: Sequence[NewContract] = ()

    @property
    def contracts(self) -> list[NewContract]:
        """Return its own contract and the others, earliest first."""
        own = NewContract(self.plan, self.first_day, self.customer, self.where)
        return sorted([own, *self.other_contracts], key=lambda contract: contract.first_day)


MOST_LISTED = 200


class BadSites(Refusal):
    code = "bad_sites"
    message = "No site was added: {faults} to fix. The first, at {where}: {first}"


class SiteErrors:
    """Gathers refusals by their place in a list of sites, so that all can be fixed at once."""

    def __init__(self) -> None:
        self.found: dict[str, list[str]] = defaultdict(list)
        self.count = 0

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.add(where, refusal)

    def add(self, where: str, refusal: Refusal) -> None:
        if isinstance(refusal, UnreadableFile) and refusal.setting:
            raise refusal  # One setting settles it for every row.
        self.count += 1
        if self.count <= MOST_LISTED:
            self.found[where].append(_without_line(refusal))

    def refuse(self) -> None:
        if self.found:
            places = sorted(self.found, key=lambda where: int("".join(filter(str.isdigit, where))))
            errors = {where: self.found[where] for where in places}
            faults = counted(self.count, "error")
            raise BadSites(
                faults=faults, where=places[0], first=errors[places[0]][0], errors=errors
            )


def _without_line(refusal: Refusal) -> str:
    if isinstance(refusal, BadValue):
        return "Column {column}: {cause}.".format(**refusal.facts)
    return refusal.detail
