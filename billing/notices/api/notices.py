from typing import Any

from rest_framework import serializers

from billing.notices import operations, queries
from billing.notices.models import Notice
from billing.notices.web.filters import NoticeFilters
from larkspur.core.api.fields import DayField, InstantField, KwField
from larkspur.core.api.routes import DetailRoute, ListRoute, Reason, Route, Serializer, route
from larkspur.core.documents import PDF
from larkspur.core.roles import Role
from larkspur.core.web.downloads import download

MOST_AT_ONCE = 50_000


class ChosenNotices(Serializer):
    notices = serializers.ListField(
        child=serializers.IntegerField(min_value=1, max_value=2**63 - 1), max_length=MOST_AT_ONCE
    )


class NoticesToPost(ChosenNotices):
    posted_on = DayField(default=None, allow_null=True, help_text="By default, each letter's date.")


class CitationSerializer(Serializer):
    site = serializers.CharField(source="site.code")
    peak_kw = KwField(source="peak_pico_kw")
    threshold_kw = KwField(source="threshold_pico_kw")
    peak_at = InstantField()
    revision = serializers.IntegerField(help_text="Of the site-day that holds the peak.")
    snapshot = serializers.IntegerField()


class NoticeSerializer(CitationSerializer):
    id = serializers.IntegerField()
    state = serializers.ChoiceField(Notice.State.values)
    customer = serializers.CharField(source="customer.code")
    plan = serializers.CharField(source="plan.code")
    moves_to = serializers.CharField(source="moves_to.code")
    run = serializers.IntegerField(source="run_id")
    first_day = DayField()
    last_day = DayField()
    channel = serializers.CharField(help_text="`mail` or `letter`.")
    mail = serializers.IntegerField(source="mail_id", allow_null=True)
    sent_at = InstantField(allow_null=True)
    effective_on = DayField(allow_null=True)
    assertion = serializers.IntegerField(source="assertion_id", allow_null=True)
    void_cause = serializers.CharField()


class PostedNotices(Serializer):
    results = NoticeSerializer(many=True)


class Notices(ListRoute):
    """Newest first. `effective_on` is null until a notice has been sent."""

    queryset = queries.notices()
    serializer_class, filterset_class = NoticeSerializer, NoticeFilters


class NoticeDetail(DetailRoute):
    """A notice, with the half-hour and the snapshot that it cites."""

    queryset = queries.notices()
    serializer_class = NoticeSerializer


class NoticePdf(Route):
    """The notice as a letter. Until it has been sent, it is dated today."""

    queryset = queries.notices()

    @route(answers=PDF)
    def get(self, pk: int) -> Any:
        name, content, media_type = operations.print_notice(notice=self.object, by=self.user)
        return download(content, name, media_type)


class MarkPosted(Route):
    """Records letters as posted. One that fails its last check comes back `void`."""

    roles = [Role.BILLING_OPS]

    @route(takes=NoticesToPost, answers=PostedNotices)
    def post(self, data: dict[str, Any]) -> Any:
        posted = operations.mark_posted(
            notice_ids=data["notices"], posted_on=data["posted_on"], by=self.user
        )
        return {"results": posted}


class Withdraw(Route):
    """Voids a notice that has not gone."""

    roles = [Role.BILLING_OPS]
    queryset = queries.notices()

    @route(takes=Reason, answers=NoticeSerializer)
    def post(self, data: dict[str, Any], pk: int) -> Notice:
        return operations.withdraw_notice(notice=self.object, **data, by=self.user)
