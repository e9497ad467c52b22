from decimal import Decimal
from typing import Any

from rest_framework import serializers

from larkspur.core.api.fields import DayField, ExactField
from larkspur.core.api.routes import route
from larkspur.core.roles import Role
from tariffs import operations
from tariffs.api.base import AssertedSerializer, Asserting, AssertingRoute
from tariffs.formats.published import read_plan


class NewPlanImport(Asserting):
    file = serializers.FileField(help_text="One plan, as CDR or URDB JSON.")
    code = serializers.CharField()
    first_day = DayField()
    tax_rate = ExactField(help_text="0.1 is 10%.")
    accept_partial = serializers.BooleanField(
        default=False, help_text="Import what can be, though something is unsupported."
    )

    def validate_tax_rate(self, rate: Decimal) -> Decimal:
        if not 0 <= rate < 1:
            raise serializers.ValidationError("Give it as a fraction below 1: 0.1 is 10%.")
        return rate


class PlanImportSerializer(AssertedSerializer):
    charges = serializers.ListField(child=serializers.DictField())
    in_words = serializers.ListField(child=serializers.CharField(), help_text="One a charge.")
    unsupported = serializers.ListField(
        child=serializers.CharField(), help_text="What changes the bill, and was left out."
    )


class PlanImports(AssertingRoute):
    roles = [Role.TARIFF]

    @route(takes=NewPlanImport, answers=PlanImportSerializer)
    def post(self, data: dict[str, Any]) -> Any:
        """Create a plan, or give a known one new charges, from a published file."""
        published = read_plan(data.pop("file"), data.pop("tax_rate"))
        answer = self.act(operations.import_plan, data, published=published)
        return answer | {
            "charges": published.charge_list.as_json(),
            "in_words": published.sentences,
            "unsupported": published.unsupported,
            "notes": [*published.notes, *answer["notes"]],
        }
