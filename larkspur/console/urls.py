from django.urls import URLPattern, path

from larkspur.console.views.home import Home

urlpatterns = [
    path("", Home.as_view(), name="home"),
]

api_urlpatterns: list[URLPattern] = []
