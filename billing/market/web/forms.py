from django import forms
from django.contrib.postgres.forms import SimpleArrayField

from larkspur.core.web.forms import DayField


class SubmissionRunForm(forms.Form):
    first_day = DayField()
    last_day = DayField()


class SentForm(forms.Form):
    """It carries the submissions that were shown, so a revision made meanwhile stays unsent."""

    submission_ids = SimpleArrayField(
        forms.IntegerField(min_value=1, max_value=2**63 - 1),
        required=False,
        widget=forms.HiddenInput,
    )


class ReceiptForm(forms.Form):
    reference = forms.CharField(
        max_length=200, help_text="As on the market operator's receipt. It can't be changed later."
    )
