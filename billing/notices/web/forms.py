from django import forms
from django.contrib.postgres.forms import SimpleArrayField

from larkspur.core.web.forms import DayField, ReasonField


class RunForm(forms.Form):
    dry_run = forms.TypedChoiceField(
        label="Kind of run",
        choices=[
            ("true", "Dry run: list what a run would do, and change nothing"),
            ("false", "Real run: send notices, and move their sites when the notice period ends"),
        ],
        coerce=lambda text: text == "true",
        initial="true",
        widget=forms.RadioSelect,
    )


class ChosenNoticesForm(forms.Form):
    """Carries the notices that were shown, so a filter that matches more later adds none."""

    notice_ids = SimpleArrayField(
        forms.IntegerField(min_value=1, max_value=2**63 - 1),
        required=False,
        widget=forms.HiddenInput,
    )


class PostedNoticesForm(ChosenNoticesForm):
    posted_on = DayField(
        label="Day of posting",
        required=False,
        help_text="It must be the date on the letter. Leave it empty to take each letter's date.",
    )


class PostedRetractionForm(forms.Form):
    posted_on = DayField(label="Day of posting", required=False)


class RetractionForm(ChosenNoticesForm):
    reason = ReasonField(help_text="The signers read it, and it goes in the register.")
