from django.urls import path

from billing.invoices.comparisons import api
from billing.invoices.comparisons.web import editor, views

urlpatterns = [
    path("plan-comparisons/", views.ComparisonList.as_view(), name="plan-comparisons"),
    path("plan-comparisons/add/", views.StartComparison.as_view(), name="plan-comparison-add"),
    path(
        "plan-comparisons/unsaved/", editor.CompareUnsaved.as_view(), name="plan-comparison-unsaved"
    ),
    path("plan-comparisons/sample-bill/", editor.SampleBill.as_view(), name="plan-sample-bill"),
    path("plan-comparisons/<int:pk>/", views.ComparisonPage.as_view(), name="plan-comparison"),
    path(
        "plan-comparisons/<int:pk>/sites/", views.SiteList.as_view(), name="plan-comparison-sites"
    ),
    path("sites/<str:code>/other-plans/", views.OtherPlans.as_view(), name="site-other-plans"),
]

api_urlpatterns = [
    path("plan-comparisons/", api.Comparisons.as_view()),
    path("plan-comparisons/<int:pk>/", api.ComparisonDetail.as_view()),
    path("plan-comparisons/<int:pk>/sites/", api.ComparedSites.as_view()),
    path("sites/<str:code>/other-plans/", api.OtherPlans.as_view()),
]
