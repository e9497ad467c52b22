"""The journal's entries and totals, and the ledger's codes for them."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any

from django.db.models import F, Func, QuerySet, Sum, TextField

from billing.invoices.books.models import INCOME, AccountCode, DayTotal, Entry, LedgerAccount
from billing.invoices.engine.bills import ZERO
from larkspur.core.engine.halfhours import Days
from tariffs.engine.plan_terms import charges_of
from tariffs.models import PlanTerms

ENTRIES = Entry.objects.select_related("site", "customer").order_by("document_id", "position")
DAY_TOTALS = DayTotal.objects.annotate(
    code=Func("account", "charge", "day", function="books_code", output_field=TextField())
)
NET_CREDIT = F("credit") - F("debit")


def totals_by_day(posted: QuerySet[Any]) -> list[dict[str, Any]]:
    """Return the debits and credits of each day, account and code."""
    names = ("day", "account", "code")
    rows = posted.order_by(*names).values(*names)
    return list(rows.annotate(debits=Sum("debit"), credits=Sum("credit")))


def totals(posted: QuerySet[Any]) -> dict[str, Decimal]:
    sums = {"debits": "debit", "credits": "credit", "net": NET_CREDIT, "energy": "supplied_kwh"}
    found: dict[str, Decimal] = posted.aggregate(
        **{name: Sum(summed, default=ZERO) for name, summed in sums.items()}
    )
    return found


def billed_in(month: date) -> Decimal:
    """Return what the documents of a month came to, before tax."""
    days = (month, Days.month_of(month).last)
    return totals(DayTotal.objects.filter(day__range=days, account__in=INCOME))["net"]


def charge_names() -> dict[tuple[str, str], str]:
    """Return the latest name of each plan's charges, by the plan's code and the charge's key."""
    every = PlanTerms.objects.select_related("plan").order_by("first_day")
    return {(each.plan.code, c.key): c.name for each in every for c in charges_of(each)}


def charge_keys() -> dict[str, str]:
    """Return the key of each charge that a plan has or that was ever posted, with its name."""
    posted = DayTotal.objects.exclude(charge="").values_list("charge", flat=True).distinct()
    names = dict.fromkeys(posted, "") | {key: name for (_, key), name in charge_names().items()}
    return dict(sorted(names.items()))


@dataclass(frozen=True)
class Coding:
    """The code that an account, or one charge in it, is posted under in the open months."""

    account: str
    charge: str
    name: str
    own: AccountCode | None
    code: str


def codings() -> list[Coding]:
    """Return each account, with every charge listed under revenue."""
    given = AccountCode.objects.select_related("set_by").order_by("id")
    newest = {(each.account, each.charge): each for each in given}
    found = []
    for account in LedgerAccount:
        charges = charge_keys() if account is LedgerAccount.REVENUE else {}
        for charge, name in {"": "", **charges}.items():
            own, general = newest.get((account, charge)), newest.get((account, ""))
            code = next((each.code for each in (own, general) if each and each.code), "")
            found.append(Coding(account.value, charge, name, own, code))
    return found
