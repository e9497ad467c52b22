from django.urls import path

from larkspur.core.events import api, web

urlpatterns = [
    path("events/", web.EventList.as_view(), name="events"),
    path("webhooks/", web.EndpointList.as_view(), name="webhooks"),
    path("webhooks/new/", web.AddEndpoint.as_view(), name="webhook-add"),
    path("webhooks/replay/", web.ReplayChosen.as_view(), name="webhook-replay-chosen"),
    path("webhooks/<int:pk>/", web.EndpointPage.as_view(), name="webhook"),
    path("webhooks/<int:pk>/attempts/", web.AttemptList.as_view(), name="webhook-attempts"),
    path("webhooks/<int:pk>/edit/", web.EditEndpoint.as_view(), name="webhook-edit"),
    path("webhooks/<int:pk>/test/", web.SendTest.as_view(), name="webhook-test"),
    path("webhooks/<int:pk>/secret/", web.RotateSecret.as_view(), name="webhook-rotate"),
    path("webhooks/<int:pk>/replay/", web.ReplayUndelivered.as_view(), name="webhook-replay"),
    path("webhooks/<int:pk>/remove/", web.RemoveEndpoint.as_view(), name="webhook-remove"),
]

api_urlpatterns = [
    path("events/", api.Events.as_view()),
    path("webhooks/", api.Webhooks.as_view()),
    path("webhooks/<int:pk>/", api.OneWebhook.as_view()),
    path("webhooks/<int:pk>/attempts/", api.Attempts.as_view()),
    path("webhooks/<int:pk>/secret/", api.Secret.as_view()),
    path("webhooks/<int:pk>/test/", api.SendTest.as_view()),
    path("webhooks/<int:pk>/replay/", api.Replay.as_view()),
]
