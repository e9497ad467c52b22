from django.urls import path

from billing.invoices.parallel import api, web

urlpatterns = [
    path("parallel-runs/", web.RunList.as_view(), name="parallel-runs"),
    path("parallel-runs/new/", web.StartRun.as_view(), name="parallel-run-add"),
    path("parallel-runs/new/template/", web.Template.as_view(), name="parallel-template"),
    path("parallel-runs/<int:pk>/", web.RunPage.as_view(), name="parallel-run"),
    path("parallel-runs/<int:pk>/again/", web.CompareAgain.as_view(), name="parallel-run-again"),
    path("parallel-runs/bills/<int:pk>/", web.BillPage.as_view(), name="parallel-bill"),
]

api_urlpatterns = [
    path("parallel-runs/", api.ParallelRuns.as_view()),
    path("parallel-runs/<int:pk>/", api.OneParallelRun.as_view()),
    path("parallel-runs/<int:pk>/again/", api.CompareAgain.as_view()),
    path("parallel-runs/<int:pk>/bills/", api.ComparedBills.as_view()),
]
