from django.urls import URLPattern, path

from larkspur.console.views.home import Home
from larkspur.console.views.site import SitePage

urlpatterns = [
    path("", Home.as_view(), name="home"),
    path("sites/<str:code>/", SitePage.as_view(), name="site"),
]

api_urlpatterns: list[URLPattern] = []
