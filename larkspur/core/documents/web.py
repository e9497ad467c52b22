"""The page and the routes for the retailer's details, and a specimen invoice that shows them."""

from typing import Any

from django import forms
from django.http import HttpRequest
from rest_framework import serializers

from larkspur.core.api.routes import Route, Serializer, route
from larkspur.core.documents import PDF, operations
from larkspur.core.documents.models import Retailer
from larkspur.core.refusals import Refusal
from larkspur.core.web.actions import FormPage, add_refusal
from larkspur.core.web.downloads import download

LONGEST_PAYMENT_DAYS = 365
# These are each text's label, help and greatest length.
_TEXTS = {
    "details": ("Address and tax number", "These lines head every document.", 400),
    "how_to_pay": ("How to pay", "Invoices add the customer's payment reference.", 800),
    "enquiries": ("Whom to call about an account", "", 200),
    "faults": ("Whom to call for faults and emergencies", "Usually the network's line.", 200),
    "complaints": ("Whom to call with a complaint", "And the ombudsman, if there is one.", 200),
    "hardship": ("Whom to call when it is hard to pay", "", 200),
    "message": ("A message on every invoice", "Such as concessions or interpreters.", 800),
}


class RetailerForm(forms.Form):
    name = forms.CharField(max_length=200)
    logo = forms.FileField(required=False, help_text="A PNG or JPEG. It is printed 16 mm high.")
    remove_logo = forms.BooleanField(label="Remove the present logo", required=False)
    tax_name = forms.CharField(label="Name of the tax", max_length=20)
    payment_days = forms.IntegerField(
        label="Days to pay", min_value=0, max_value=LONGEST_PAYMENT_DAYS, help_text="From issue."
    )

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        for name, (label, help_text, longest) in _TEXTS.items():
            self.fields[name] = forms.CharField(
                label=label,
                help_text=help_text,
                max_length=longest,
                required=False,
                widget=forms.Textarea({"rows": 3 if longest > 200 else 2}),
            )
        self.order_fields(["name", "details"])
        if not self.initial.get("logo_id"):
            del self.fields["remove_logo"]


class EditRetailer(FormPage):
    title = "The retailer's details"
    intro = "Invoices and letters show these from now on. Those already issued stay as they are."
    template_name = "core/retailer.html"
    roles = operations.MAY_EDIT
    form_class = RetailerForm
    done = "Saved."

    def get_initial(self) -> dict[str, Any]:
        return vars(Retailer.current())

    def perform(self, data: dict[str, Any]) -> Any:
        return operations.set_retailer(**data, by=self.user)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if "preview" not in request.POST:
            return super().post(request, *args, **kwargs)
        form = self.get_form(data=request.POST, files=request.FILES)
        if form.is_valid():
            try:
                return download(operations.specimen(**form.cleaned_data), "specimen.pdf", PDF)
            except Refusal as refusal:
                add_refusal(form, refusal)
        return self.show(form)


class RetailerDetails(Serializer):
    name = serializers.CharField(max_length=200, required=False)
    tax_name = serializers.CharField(max_length=20, required=False)
    payment_days = serializers.IntegerField(
        min_value=0, max_value=LONGEST_PAYMENT_DAYS, required=False
    )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {
            name: serializers.CharField(
                max_length=longest, allow_blank=True, required=False, help_text=f"{label}."
            )
            for name, (label, _, longest) in _TEXTS.items()
        }


class RetailerChanges(RetailerDetails):
    logo = serializers.FileField(required=False)
    remove_logo = serializers.BooleanField(default=False)


class RetailerRoute(Route):
    """What documents say of the retailer. A change keeps whatever it leaves out."""

    roles = operations.MAY_EDIT

    @route(answers=RetailerDetails)
    def get(self) -> Any:
        return Retailer.current()

    @route(takes=RetailerChanges, answers=RetailerDetails)
    def patch(self, data: dict[str, Any]) -> Any:
        return operations.set_retailer(**data, by=self.user)


class Specimen(Route):
    """Draw the first page of a made-up invoice with these changes, and save nothing."""

    roles = operations.MAY_EDIT

    @route(takes=RetailerChanges, answers=PDF)
    def put(self, data: dict[str, Any]) -> Any:
        return download(operations.specimen(**data), "specimen.pdf", PDF)
