from django.urls import path

from billing.rating import api
from billing.rating.web import views

urlpatterns = [
    path("site-days/", views.SiteDayList.as_view(), name="site-days"),
    path("site-days/close/", views.CloseDays.as_view(), name="close-add"),
    path("site-days/unrated/", views.UnratedList.as_view(), name="unrated"),
    path("site-days/<str:site>/<day:day>/", views.SiteDayPage.as_view(), name="site-day"),
    path("sites/<str:code>/reads/", views.DownloadReads.as_view(), name="site-reads"),
]

api_urlpatterns = [
    path("closes/", api.Closes.as_view()),
    path("closes/preview/", api.ClosePreviews.as_view()),
    path("site-days/", api.SiteDays.as_view()),
    path("site-days/<str:site>/<day:day>/revisions/", api.Revisions.as_view()),
    path("sites/<str:code>/reads/", api.SiteReads.as_view()),
    path("rated-intervals/", api.RatedIntervals.as_view()),
    path("unrated-site-days/", api.UnratedSiteDays.as_view()),
]
