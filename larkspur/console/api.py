from typing import Any

from rest_framework import serializers

from larkspur.console.queries import home, search
from larkspur.core.api import fields
from larkspur.core.api.routes import Route, Serializer, route


class SearchQuery(Serializer):
    q = serializers.CharField(max_length=search.LONGEST_QUERY)


class HitSerializer(Serializer):
    kind = serializers.CharField(help_text=f"One of: {', '.join(search.KINDS)}.")
    key = serializers.CharField(help_text="Its code or number.")
    title = serializers.CharField()
    detail = serializers.CharField()
    url = serializers.CharField(help_text="Its page.")
    exact = serializers.BooleanField()


class HitsSerializer(Serializer):
    results = HitSerializer(many=True)


class NeedSerializer(Serializer):
    kind = serializers.CharField()
    title = serializers.CharField()
    detail = serializers.CharField()
    url = serializers.CharField(help_text="Its page.")
    roles = serializers.ListField(child=serializers.CharField())
    mine = serializers.BooleanField(help_text="Whether the caller can see to it.")


class WorkSerializer(Serializer):
    title = serializers.CharField()
    url = serializers.CharField(help_text="Its page.")


class ComingDeadlineSerializer(Serializer):
    kind = serializers.CharField()
    on = fields.DayField()
    title = serializers.CharField()
    missed = serializers.BooleanField(source="is_past")
    work = WorkSerializer(many=True, help_text="What would miss it, or has.")


class HomeSerializer(Serializer):
    needs = NeedSerializer(many=True)
    deadlines = ComingDeadlineSerializer(many=True)


class Search(Route):
    """Sites, meter points and customers that hold the text, ten of each at most; and the invoice or
    notice with that number."""

    @route(takes=SearchQuery, answers=HitsSerializer)
    def get(self, data: dict[str, Any]) -> Any:
        return {"results": search.find(data["q"])}


class Waiting(Route):
    """What waits on people, and the deadlines beside the work that would miss them."""

    @route(answers=HomeSerializer)
    def get(self) -> Any:
        outlook = home.outlook()
        needs = [vars(need) | {"mine": need.is_for(self.user)} for need in outlook.needs]
        return {"needs": needs, "deadlines": outlook.deadlines}
