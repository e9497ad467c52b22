from django import forms

from billing.rating import documents, queries
from larkspur.core.refusals import Refusal
from larkspur.core.web.forms import DayField
from tariffs.models import Site


class CloseForm(forms.Form):
    first_day = DayField()
    last_day = DayField()
    sites = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 2}),
        help_text="A site's code on each line. Leave it empty to close every site.",
    )

    def clean_sites(self) -> list[Site]:
        codes = [line.strip() for line in self.cleaned_data["sites"].splitlines() if line.strip()]
        try:
            return queries.sites_named(codes)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.detail) from None


class ChosenDay(forms.Form):
    day = DayField()


class ExportForm(forms.Form):
    first_day = DayField()
    last_day = DayField()
    file_format = forms.ChoiceField(
        label="Format",
        choices=documents.FORMATS,
        help_text="CSV opens in a spreadsheet. NEM12 is the Australian market's format.",
    )
