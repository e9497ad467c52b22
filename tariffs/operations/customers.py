"""Creating customers and changing their contact details."""

from collections.abc import Iterable
from operator import attrgetter

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import transaction

from larkspur.core import activity
from larkspur.core.engine.wording import listed
from larkspur.core.models import User
from larkspur.core.roles import Role, require_role
from tariffs.engine.codes import require_page_code
from tariffs.engine.new_sites import NewCustomer
from tariffs.models import Customer
from tariffs.queries import version_of
from tariffs.refusals import BadCustomer, CustomerChanged
from tariffs.store.changes import Change
from tariffs.store.rows import add_first_history, ensure, lookup, named

DETAILS = ("name", "email", "address")
LONGEST = {"name": 200, "email": 254, "address": 1000}


def check_customer(customer: NewCustomer, known: tuple[str, ...] | None) -> None:
    """Refuse bad details, or any that differ from those `known` under the customer's code."""
    require_page_code(customer.code, "customer")
    if known is None:
        return _check_details(customer)
    for name, stored in zip(DETAILS, known, strict=True):
        if getattr(customer, name) and not _same(getattr(customer, name), stored):
            why = f"that code already has the {name} {stored!r}. Leave it out, or use a new code"
            raise BadCustomer(customer=customer.code, why=why, field=name)


def _same(one: str, other: str) -> bool:
    """Compare details without the line endings and outer spaces that a browser's form alters."""
    return one.strip().splitlines() == other.strip().splitlines()


def _check_details(customer: NewCustomer | Customer) -> None:
    if not customer.name.strip():
        raise BadCustomer(
            customer=customer.code,
            why="it needs a name, unless its code is a known one",
            field="name",
        )
    for name, limit in LONGEST.items():
        if len(getattr(customer, name)) > limit or "\0" in getattr(customer, name):
            why = f"the {name} must be text of at most {limit:,} characters"
            raise BadCustomer(customer=customer.code, why=why, field=name)
    try:
        if customer.email:
            validate_email(customer.email)
    except ValidationError:
        why = f"{customer.email!r} is not an email address"
        raise BadCustomer(customer=customer.code, why=why, field="email") from None


def customer_id(change: Change, customer: NewCustomer | str) -> int:
    if isinstance(customer, str):
        customer = NewCustomer(customer)
    check_customer(customer, lookup(Customer, [customer.code], *DETAILS).get(customer.code))
    return ensure_customers(change, [customer])[customer.code]


def ensure_customers(change: Change, customers: Iterable[NewCustomer]) -> dict[str, int]:
    """Return ids by code. A new customer takes its details from its first mention."""
    first = {customer.code: customer for customer in reversed(list(customers))}
    known = lookup(Customer, first, "id")
    ids = ensure(Customer, map(attrgetter("code", *DETAILS), reversed(first.values())), *DETAILS)
    add_first_history(
        Customer, [ids[code] for code in ids if code not in known], change.at, change.by
    )
    return ids


@transaction.atomic
def update_customer(
    *,
    customer: str,
    name: str | None = None,
    email: str | None = None,
    address: str | None = None,
    version: int | None = None,
    by: User | None,
    reason: str = "",
) -> Customer:
    """Change the details that are given, unless they have moved on from `version`."""
    require_role(by, Role.BILLING_OPS)
    row = Customer.objects.select_for_update(no_key=True).get(pk=named(Customer, customer).pk)
    if version is not None and version != version_of(row):
        raise CustomerChanged
    given = zip(DETAILS, (name, email, address), strict=True)
    changed = {
        key: value
        for key, value in given
        if value is not None and not _same(value, getattr(row, key))
    }
    if changed:
        for key, value in changed.items():
            setattr(row, key, value)
        _check_details(row)
        row._history_user, row._change_reason = by, reason  # type: ignore[attr-defined]
        row.save()
        text = f"changed the {listed(list(changed))} of customer {row.code}"
        activity.log("customer.updated", text, by=by, subject=row)
    return row
