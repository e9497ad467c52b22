from django.urls import path

from billing.rating import api

urlpatterns: list = []

api_urlpatterns = [
    path("closes/", api.Closes.as_view()),
    path("site-days/", api.SiteDays.as_view()),
    path("site-days/<str:site>/<day:day>/revisions/", api.Revisions.as_view()),
    path("rated-intervals/", api.RatedIntervals.as_view()),
    path("unrated-site-days/", api.UnratedSiteDays.as_view()),
]
