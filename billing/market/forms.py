from django import forms

from larkspur.core.web.forms import DayField


class SubmissionRunForm(forms.Form):
    first_day = DayField()
    last_day = DayField()


class ReceiptForm(forms.Form):
    reference = forms.CharField(
        max_length=200, help_text="As on the market operator's receipt. It can't be changed later."
    )
