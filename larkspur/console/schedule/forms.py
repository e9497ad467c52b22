from django import forms

from larkspur.core.web.forms import DayField, InstantField


class GoLiveForm(forms.Form):
    go_live = DayField(
        label="Go-live day",
        required=False,
        help_text="The first day that the schedule closes, submits and bills. Empty turns it off.",
    )


class ClockForm(forms.Form):
    now = InstantField(label="Move to")
    run_schedule = forms.BooleanField(
        label="Run what falls due on the way",
        required=False,
        initial=True,
        help_text="Otherwise nothing runs, as in an outage. A later move can catch up.",
    )
