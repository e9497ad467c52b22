from django.urls import path

from larkspur.core.outbox import api, views

urlpatterns = [
    path("outbox/", views.Outbox.as_view(), name="outbox"),
    path("outbox/retry-refused/", views.RetryMail.as_view(), name="outbox-retry"),
    path("outbox/<int:pk>/", views.MailPage.as_view(), name="mail"),
    path("outbox/<int:pk>/eml/", views.MailFile.as_view(), name="mail-eml"),
    path("outbox/<int:pk>/retry/", views.RetryMail.as_view(), name="mail-retry"),
]

api_urlpatterns = [
    path("outbox/", api.Mails.as_view()),
    path("outbox/retry-refused/", api.RetryRefused.as_view()),
    path("outbox/<int:pk>/", api.MailDetail.as_view()),
    path("outbox/<int:pk>/eml/", api.MailFile.as_view()),
    path("outbox/<int:pk>/retry/", api.RetryMail.as_view()),
]
