from django.urls import path

from larkspur.core.outbox import api, web
from larkspur.core.outbox.web import letters

urlpatterns = [
    path("letters/", letters.BatchList.as_view(), name="letters"),
    path("letters/print/", letters.PrintBatch.as_view(), name="letters-print"),
    path("letters/<int:pk>/", letters.BatchPage.as_view(), name="letter-batch"),
    path("letters/<int:pk>/pdf/", letters.BatchFile.as_view(), name="letters-pdf"),
    path("letters/<int:pk>/posted/", letters.PostBatch.as_view(), name="letters-post"),
    path("letters/<int:pk>/cancel/", letters.CancelBatch.as_view(), name="letters-cancel"),
    path("outbox/", web.Outbox.as_view(), name="outbox"),
    path("outbox/retry-refused/", web.RetryMail.as_view(), name="outbox-retry"),
    path("outbox/<int:pk>/", web.MailPage.as_view(), name="mail"),
    path("outbox/<int:pk>/eml/", web.MailFile.as_view(), name="mail-eml"),
    path("outbox/<int:pk>/retry/", web.RetryMail.as_view(), name="mail-retry"),
]

api_urlpatterns = [
    path("letter-batches/", api.LetterBatches.as_view()),
    path("letter-batches/<int:pk>/pdf/", api.LetterBatchFile.as_view()),
    path("letter-batches/<int:pk>/posted/", api.PostLetterBatch.as_view()),
    path("letter-batches/<int:pk>/cancel/", api.CancelLetterBatch.as_view()),
    path("outbox/", api.Mails.as_view()),
    path("outbox/retry-refused/", api.RetryRefused.as_view()),
    path("outbox/<int:pk>/", api.MailDetail.as_view()),
    path("outbox/<int:pk>/eml/", api.MailFile.as_view()),
    path("outbox/<int:pk>/retry/", api.RetryMail.as_view()),
]
