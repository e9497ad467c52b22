from django.urls import path

from billing.invoices.cutover import api, web

urlpatterns = [
    path("earlier-corrections/", web.CorrectionList.as_view(), name="earlier-corrections"),
    path("earlier-corrections/adjust/", web.Adjust.as_view(), name="earlier-corrections-adjust"),
    path("earlier-corrections/dismiss/", web.Dismiss.as_view(), name="earlier-corrections-dismiss"),
    path("earlier-corrections/<int:pk>/", web.CorrectionPage.as_view(), name="earlier-correction"),
]

api_urlpatterns = [
    path("earlier-corrections/", api.Corrections.as_view()),
    path("earlier-corrections/<int:pk>/", api.OneCorrection.as_view()),
    path("earlier-corrections/<int:pk>/adjust/", api.Adjust.as_view()),
    path("earlier-corrections/<int:pk>/dismiss/", api.Dismiss.as_view()),
]
