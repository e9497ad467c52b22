"""The pages that withdraw reads, enter substitutes, and read stored files again."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any

from django import forms
from django.shortcuts import get_object_or_404
from django.urls import reverse

from billing.metering import queries
from billing.metering.models import Delivery
from billing.metering.operations import corrections
from billing.metering.web.tables import DeliveryTable
from larkspur.core import clock
from larkspur.core.engine import halfhours
from larkspur.core.engine.halfhours import WALL_SLOTS, Days
from larkspur.core.roles import Role
from larkspur.core.web import tables
from larkspur.core.web.actions import ActionPage, FormPage, ReasonPage, is_local
from larkspur.core.web.forms import DayField, ReasonField, TimeOfDayField
from larkspur.core.web.lists import ListPage
from larkspur.core.web.pages import Link
from tariffs.models import MeterPoint

_DELIVERIES = ("Deliveries", "deliveries")
_OPEN_AND_CLOSED = "Open days change at once. Closed days are parked until a manifest is signed."


class _HalfHoursForm(forms.Form):
    meter_point = forms.ModelChoiceField(
        MeterPoint.objects.all(),
        to_field_name="code",
        widget=forms.TextInput,
        error_messages={"invalid_choice": "There is no meter point with that code."},
    )
    start = TimeOfDayField(label="From", initial=0)
    end = TimeOfDayField(label="Until", initial=WALL_SLOTS)
    reason = ReasonField()

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if {"start", "end"} <= data.keys() and data["end"] <= data["start"]:
            self.add_error("end", "Choose a time after the first one.")
        return data


def _starts(day: date, start: int, end: int) -> list[datetime]:
    """Return the starts of a day's half-hours between two times on the wall clock."""
    zone = clock.zone()
    slots = enumerate(halfhours.wall_slots(day, zone))
    # In UTC, since the two halves of a repeated hour compare equal in their own zone.
    return [
        halfhours.start_of(day, i, zone).astimezone(UTC) for i, at in slots if start <= at < end
    ]


class WithdrawalForm(_HalfHoursForm):
    first_day = DayField()
    last_day = DayField()
    field_order = ["meter_point", "first_day", "last_day"]


class SubstituteForm(_HalfHoursForm):
    day = DayField()
    kwh = forms.CharField(
        label="kWh in each half-hour",
        max_length=2000,
        widget=forms.Textarea({"rows": 3}),
        help_text="One figure for all of them, or one for each, with spaces or on separate lines.",
    )
    field_order = ["meter_point", "day", "start", "end", "kwh"]

    def clean_kwh(self) -> list[Decimal]:
        figures = self.cleaned_data["kwh"].split()
        for figure in figures:
            if not re.fullmatch(r"[0-9]*\.?[0-9]+", figure):
                raise forms.ValidationError(f"“{figure[:20]}” is not a figure such as 0.25.")
        return [Decimal(figure) for figure in figures]

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if {"day", "start", "end", "kwh"} <= data.keys():
            starts, values = _starts(data["day"], data["start"], data["end"]), data["kwh"]
            if len(values) not in (1, len(starts)):
                self.add_error("kwh", f"Give one figure or {len(starts)}, not {len(values)}.")
            data["reads"] = dict(zip(starts, values * len(starts), strict=False))
        return data


class _Correction(FormPage):
    roles = [Role.ANALYST]
    parent = _DELIVERIES

    def get_success_url(self, result: Any) -> str:
        wanted = self.request.GET.get("next", "")
        return wanted if is_local(wanted) else super().get_success_url(result)


class WithdrawReads(_Correction):
    title = "Withdraw reads"
    intro = (
        "Each half-hour falls back to the value that it had before, or is estimated. "
        f"Nothing is erased. {_OPEN_AND_CLOSED}"
    )
    form_class = WithdrawalForm
    button = "Withdraw"
    danger = True

    def perform(self, data: dict[str, Any]) -> Delivery:
        days = Days.checked(data["first_day"], data["last_day"])
        return corrections.withdraw_reads(
            meter_point=data["meter_point"],
            days=days,
            only=[start for day in days for start in _starts(day, data["start"], data["end"])],
            reason=data["reason"],
            by=self.user,
        )


class EnterSubstitutes(_Correction):
    title = "Enter substitutes"
    intro = f"They replace the stored reads until the provider sends later ones. {_OPEN_AND_CLOSED}"
    form_class = SubstituteForm
    button = "Enter"

    def perform(self, data: dict[str, Any]) -> Delivery:
        given = {name: data[name] for name in ("meter_point", "reads", "reason")}
        return corrections.enter_substitutes(**given, by=self.user)


class WithdrawDelivery(_Correction, ReasonPage):
    title = "Withdraw {object}"
    intro = (
        "Its reads stop counting, and each half-hour falls back to what other deliveries said, or "
        f"is estimated. The file is kept, and can be sent again. {_OPEN_AND_CLOSED}"
    )
    template_name = "metering/withdraw.html"
    queryset = Delivery.objects.all()
    button = "Withdraw"
    danger = True

    def perform(self, data: dict[str, Any]) -> Delivery:
        return corrections.withdraw_delivery(delivery=self.object, **data, by=self.user)


class RereadDelivery(_Correction, ActionPage):
    title = "Read {object} again"
    intro = (
        "Correct its source's settings first, such as the time zone. A mapped table keeps its "
        "mapping's unit: use Change the mapping for that. The new reading replaces this one, and "
        f"undoes no later correction. {_OPEN_AND_CLOSED}"
    )
    queryset = Delivery.objects.all()
    button = "Read again"

    def perform(self, data: dict[str, Any]) -> Delivery:
        return corrections.read_again_in_place(delivery=self.object, by=self.user)


class OutrankedTable(tables.Table):
    day = tables.DayColumn()
    meter_point = tables.Column(order_by="meter_point__code")
    half_hours = tables.NumberColumn("Half-hours")
    kwh = tables.NumberColumn("kWh not used", places=3)


class OutrankedList(ListPage):
    title = "Outranked in {object}"
    intro = (
        "These lost to reads of better quality or a later version, and count if those are "
        "withdrawn. A value that was itself withdrawn stays out until another file brings it."
    )
    table_class = OutrankedTable
    empty = "Nothing in this delivery was outranked."

    def get_object(self) -> Delivery:
        return get_object_or_404(Delivery, **self.kwargs)

    def get_breadcrumbs(self) -> list[Link]:
        return [
            ("Deliveries", reverse("deliveries")),
            (f"Delivery {self.object.pk}", self.object.get_absolute_url()),
        ]

    def get_queryset(self) -> Any:
        return queries.outranked(self.object)


class OutdatedList(ListPage):
    title = "Deliveries that would now count differently"
    intro = (
        "An earlier release read these files, and their figures have not changed. It took "
        "substitutes for estimates, and let an older version replace a newer one."
    )
    parent = _DELIVERIES
    table_class = DeliveryTable
    actions = ["outdated-reread", "outdated-keep"]
    empty = "Every stored file counts as it would today."

    def get_queryset(self) -> Any:
        return queries.outdated_deliveries()

    def get_actions(self) -> Sequence[str]:
        return self.actions if self.get_queryset().exists() else ()


class RereadOutdated(ActionPage):
    title = "Read them all again"
    intro = f"Each keeps its place in the order of arrival. {_OPEN_AND_CLOSED}"
    roles = [Role.ANALYST]
    parent = ("Deliveries that would now count differently", "outdated-deliveries")
    button = "Read them all again"
    done = "The files are being read again."
    success_url = "deliveries"

    def perform(self, data: dict[str, Any]) -> None:
        corrections.read_outdated_again(by=self.user)


class KeepOutdated(ReasonPage):
    title = "Keep them as they were read"
    intro = "No figure changes. Each can still be read again from its own page."
    roles = [Role.ANALYST]
    parent = RereadOutdated.parent
    button = "Keep them"

    def perform(self, data: dict[str, Any]) -> None:
        corrections.keep_outdated(**data, by=self.user)
