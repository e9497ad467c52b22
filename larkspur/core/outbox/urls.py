from django.urls import path

from larkspur.core.outbox import api, web

urlpatterns = [
    path("outbox/", web.Outbox.as_view(), name="outbox"),
    path("outbox/retry-refused/", web.RetryMail.as_view(), name="outbox-retry"),
    path("outbox/<int:pk>/", web.MailPage.as_view(), name="mail"),
    path("outbox/<int:pk>/eml/", web.MailFile.as_view(), name="mail-eml"),
    path("outbox/<int:pk>/retry/", web.RetryMail.as_view(), name="mail-retry"),
]

api_urlpatterns = [
    path("outbox/", api.Mails.as_view()),
    path("outbox/retry-refused/", api.RetryRefused.as_view()),
    path("outbox/<int:pk>/", api.MailDetail.as_view()),
    path("outbox/<int:pk>/eml/", api.MailFile.as_view()),
    path("outbox/<int:pk>/retry/", api.RetryMail.as_view()),
]
