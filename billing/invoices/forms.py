from django import forms

from larkspur.core.web.forms import MonthField, ReasonField
from tariffs.forms.base import CodeField


class RunForm(forms.Form):
    month = MonthField(help_text="What has been billed already is not billed again.")
    dry_run = forms.BooleanField(
        required=False, help_text="Shows what would be issued and what would wait. Sends nothing."
    )


class HoldForm(forms.Form):
    site = CodeField(label="Site code")
    reason = ReasonField()


class CloseAndBillForm(forms.Form):
    site = CodeField(label="Site code", required=False, help_text="Leave it empty for every site.")
    month = MonthField(required=False, help_text="Leave it empty for every month.")


class FinalBillForm(forms.Form):
    site = CodeField(label="Site code")
    customer = CodeField(
        label="Customer code", required=False, help_text="Leave it empty for whoever left last."
    )
