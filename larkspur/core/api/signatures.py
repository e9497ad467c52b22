"""What routes that sign something take and answer."""

from rest_framework import serializers

from larkspur.core.api.fields import InstantField, UserField
from larkspur.core.api.routes import Serializer
from larkspur.core.models import Signature
from larkspur.core.roles import Role


class NewSignature(Serializer):
    role = serializers.CharField(max_length=32, help_text="`analyst` or `billing_lead`.")
    digest = serializers.CharField(max_length=200, help_text="Of what you have read.")


class SignatureSerializer(Serializer):
    role = serializers.ChoiceField(Role.values)
    signer = UserField()
    digest = serializers.CharField()
    boundaries = serializers.ListField(child=serializers.CharField())
    via = serializers.ChoiceField(Signature.Via.values)
    credential = serializers.CharField(
        help_text="`password`, `single_sign_on` or `token`; empty if it wasn't recorded."
    )
    credential_issuers = serializers.ListField(
        source="issuers",
        child=serializers.CharField(),
        allow_null=True,
        help_text="Who issued it, then who issued theirs. Empty for the command line or set-up.",
    )
    signed_at = InstantField()
