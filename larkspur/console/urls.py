from django.urls import path

from larkspur.console import api
from larkspur.console.web import customer
from larkspur.console.web.views import Home, SearchPage, SitePage

urlpatterns = [
    path("", Home.as_view(), name="home"),
    path("search/", SearchPage.as_view(), name="search"),
    path("sites/<str:code>/", SitePage.as_view(), name="site"),
    path("customers/<str:code>/", customer.CustomerOverview.as_view(), name="customer"),
]

api_urlpatterns = [
    path("home/", api.Waiting.as_view()),
    path("search/", api.Search.as_view()),
    path("customers/<str:code>/timeline/", customer.CustomerTimeline.as_view()),
]
