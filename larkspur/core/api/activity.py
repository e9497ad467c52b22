from rest_framework import serializers

from larkspur.core.api.fields import InstantField, UserField
from larkspur.core.api.routes import ListRoute, Serializer
from larkspur.core.web.activity import ENTRIES, ActivityFilters


class ActivitySerializer(Serializer):
    id = serializers.IntegerField()
    at = InstantField()
    actor = UserField()
    action = serializers.CharField()
    text = serializers.CharField()
    subject = serializers.CharField()


class ActivityList(ListRoute):
    """The activity log, newest first."""

    queryset = ENTRIES
    serializer_class = ActivitySerializer
    filterset_class = ActivityFilters
