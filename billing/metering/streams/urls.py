from django.urls import path

from billing.metering.streams import api
from billing.metering.streams.web import views

urlpatterns = [
    path("streams/", views.PartitionList.as_view(), name="streams"),
    path("streams/batches/", views.SpanList.as_view(), name="stream-batches"),
    path("streams/bad-messages/", views.BadMessageList.as_view(), name="bad-messages"),
    path(
        "streams/bad-messages/dismiss/",
        views.DismissMessages.as_view(),
        name="bad-messages-dismiss",
    ),
    path(
        "streams/bad-messages/<int:pk>/file/",
        views.BadMessageFile.as_view(),
        name="bad-message-file",
    ),
]

api_urlpatterns = [
    path("streams/", api.Partitions.as_view()),
    path("streams/batches/", api.Spans.as_view()),
    path("streams/bad-messages/", api.BadMessages.as_view()),
    path("streams/bad-messages/dismiss/", api.DismissBadMessages.as_view()),
    path("streams/bad-messages/<int:pk>/file/", api.BadMessageFile.as_view()),
]
