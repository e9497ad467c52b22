from django.urls import path

from billing.invoices.review import api, web

urlpatterns = [
    path("invoice-reviews/", web.ReviewList.as_view(), name="invoice-reviews"),
    path("invoice-reviews/checks/", web.SetChecks.as_view(), name="invoice-checks"),
    path("invoice-reviews/<int:pk>/", web.ReviewPage.as_view(), name="invoice-review"),
    path("invoice-reviews/release/", web.ReleaseInvoices.as_view(), name="reviews-release"),
]

api_urlpatterns = [
    path("invoice-reviews/", api.Reviews.as_view()),
    path("invoice-reviews/<int:pk>/", api.OneReview.as_view()),
    path("invoice-reviews/<int:pk>/release/", api.Release.as_view()),
    path("invoice-checks/", api.Checks.as_view()),
    path("invoice-checks/<str:rule>/", api.OneCheck.as_view()),
]
