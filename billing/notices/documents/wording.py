"""The words of a notice and of its retraction, as the customer reads them."""

from collections.abc import Iterator
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property

import numpy as np

from billing.notices.models import Notice, NoticeError
from larkspur.core import clock
from larkspur.core.documents import content
from larkspur.core.documents.content import Part
from larkspur.core.documents.models import Retailer
from larkspur.core.engine.columns import day_keys
from larkspur.core.engine.halfhours import HALF_HOUR, Days
from larkspur.core.engine.units import plain, rounded
from larkspur.core.web.formats import day
from tariffs.engine.plan_terms import charges_of
from tariffs.engine.usual_hours import Week, usual_week, when_in_words
from tariffs.models import Plan, PlanTerms
from tariffs.queries import horizons
from tariffs.queries.effective import begun_by
from tariffs.store import reference

_DEMAND = (
    "Demand is how fast you use electricity: the power that all your meters draw together over a "
    "half-hour at peak times, weighted as your plan says for that time."
)


def demand(notice: Notice) -> str:
    """Return the peak to two places, or to as many as it takes to show it above the limit."""
    figures = (rounded(notice.peak_kw, places) for places in range(2, 13))
    return _kw(next((each for each in figures if each > notice.threshold_kw), notice.peak_kw))


def _kw(value: Decimal) -> str:
    return f"{plain(value):,f} kW"


def _place(notice: Notice) -> str:
    address = ", ".join(line.strip() for line in notice.site.address.splitlines() if line.strip())
    return address or f"site {notice.site}"


def _prices(terms: PlanTerms, on: date) -> Iterator[tuple[str, str]]:
    charges = charges_of(terms)
    words, week = charges.in_words(), _week_from(on, terms.calendar_id or 0)
    for charge in charges:
        if getattr(charge, "price", None) != 0:
            said = words[charge.key].replace("by the class multipliers", "for the time of day")
            if when := getattr(charge, "when", None):
                said = said.replace(str(when), when_in_words(when, week))
            yield charge.name, said


def _week_from(day: date, calendar: int) -> Week:
    days = Days(day, day + timedelta(weeks=4))
    numbers, latest = days.numbers(), np.full(len(days), horizons.latest())
    keys = day_keys(np.full(len(days), calendar), numbers)
    found = reference.load_calendar_days(days).resolve(keys, numbers, latest)
    return usual_week(found[found.version > 0], clock.zone())


class Wording:
    """Words any number of documents, and looks up each plan and the retailer only once."""

    def __init__(self) -> None:
        self._terms: dict[tuple[int, date], PlanTerms | None] = {}
        self._prices: dict[tuple[int, date], list[tuple[str, str]]] = {}

    @cached_property
    def retailer(self) -> Retailer:
        return Retailer.current()

    def terms(self, plan: Plan, on: date) -> PlanTerms | None:
        if (plan.pk, on) not in self._terms:
            self._terms[plan.pk, on] = begun_by(PlanTerms.objects.filter(plan=plan), on).first()
        return self._terms[plan.pk, on]

    def plan_names(self, notice: Notice, on: date) -> tuple[str, str]:
        """Return the old plan and the new, by the names that customers know."""
        old, new = (self.terms(plan, on) for plan in (notice.plan, notice.moves_to))
        return (old and old.name) or notice.plan.code, (new and new.name) or notice.moves_to.code

    def prices(self, plan: Plan, on: date) -> list[tuple[str, str]]:
        """Return each charge's name and its price in words, leaving out those that cost nothing."""
        if not (terms := self.terms(plan, on)):
            return []
        if (plan.pk, on) not in self._prices:
            self._prices[plan.pk, on] = list(_prices(terms, on))
        return self._prices[plan.pk, on]

    def notice_summary(self, notice: Notice, effective_on: date) -> list[str]:
        old, new = self.plan_names(notice, effective_on)
        start = notice.peak_at.astimezone(clock.zone())
        end = (notice.peak_at + HALF_HOUR).astimezone(clock.zone())
        return [
            f"On {day(effective_on)}, your supply at {_place(notice)} moves from {old} to {new}.",
            f"{old} is for customers whose demand stays at or below {_kw(notice.threshold_kw)}. "
            f"Yours reached {demand(notice)} on {day(notice.peak_day)}, between {start:%H:%M} and "
            f"{end:%H:%M}.",
        ]

    def notice_email(self, notice: Notice, effective_on: date) -> list[str]:
        prices = self.prices(notice.moves_to, effective_on)
        lines = [f"Your new prices, {self._before_tax}:", *(f"- {n}: {p}" for n, p in prices)]
        return [*self.notice_summary(notice, effective_on), "\n".join(lines), _what_to_do(notice)]

    def notice_parts(self, notice: Notice, effective_on: date) -> Iterator[Part]:
        (change, why), (old, new) = (
            self.notice_summary(notice, effective_on),
            self.plan_names(notice, effective_on),
        )
        yield content.note(change)
        yield content.heading("Why")
        yield content.figures(
            [
                ("Your highest demand", demand(notice)),
                ("Your plan's limit", _kw(notice.threshold_kw)),
            ]
        )
        yield content.text(f"{why} We looked at {day(notice.first_day)} to {day(notice.last_day)}.")
        yield content.small(_DEMAND)
        yield content.heading("What to do")
        yield content.text(_what_to_do(notice))
        yield from (content.contacts(), content.new_page())
        for title, plan in (
            (f"Your new prices: {new}", notice.moves_to),
            (f"To compare: {old}", notice.plan),
        ):
            heading = content.heading(f"{title}, {self._before_tax}")
            yield content.together([heading, content.facts(self.prices(plan, effective_on))])

    def retraction(self, error: NoticeError) -> list[str]:
        notice = error.notice
        assert notice.sent_at and notice.effective_on
        old, new = self.plan_names(notice, notice.effective_on)
        sent_on = notice.sent_at.astimezone(clock.zone()).date()
        put_right = (
            f"The change took effect on {day(notice.effective_on)}, and we have undone it from "
            "that day. We will review your charges since, and replace any invoice that changes."
            if error.took_effect
            else f"The change that was due on {day(notice.effective_on)} will not happen."
        )
        return [
            f"We retract our notice of {day(sent_on)}, which said that your supply at "
            f"{_place(notice)} would move from {old} to {new}.",
            put_right,
            "You don't need to do anything. We are sorry for our mistake.",
        ]

    @property
    def _before_tax(self) -> str:
        name = self.retailer.tax_name
        return f"in {clock.currency()} before {name if name.isupper() else name.lower()}"


def _what_to_do(notice: Notice) -> str:
    return (
        "You don't need to do anything. If you think that this is wrong, or want to talk about "
        f"another plan, contact us and quote “{notice}”."
    )
