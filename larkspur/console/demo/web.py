from typing import Any

from django.contrib import auth
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views import View

from larkspur.console.demo import files, people, queries
from larkspur.console.demo.loads import FLEX_DAY, Loads
from larkspur.console.demo.population import population
from larkspur.core.api.routes import Route, route
from larkspur.core.models import User
from larkspur.core.roles import Role
from larkspur.core.web.actions import ActionPage, is_local
from larkspur.core.web.downloads import csv_download
from larkspur.core.web.pages import Page
from larkspur.runtime.demo import request_reset


def _export() -> Any:
    if not queries.demo():
        raise Http404
    rows = files.faulty_export(Loads(population(queries.population_size())))
    return csv_download(rows, f"rated-intervals-{FLEX_DAY}.csv")


class ExportFile(Page):
    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return _export()


class DemoExport(Route):
    """Only in the demo: the faulty pipeline's rated intervals for 8 June, to be audited."""

    @route(answers="text/csv")
    def get(self) -> Any:
        return _export()


class SwitchUser(View):
    def post(self, request: HttpRequest) -> HttpResponse:
        name, wanted = request.POST.get("name"), request.POST.get("next", "")
        if name not in people.offered(request):
            raise Http404
        auth.login(request, get_object_or_404(User, username=name, is_active=True))
        return redirect(wanted if is_local(wanted) else "home")


class Reset(ActionPage):
    title = "Reset the demo"
    intro = "Everything that was done here is lost, and the incident is played again to 20 July."
    roles = [Role.ADMIN]
    button = "Reset the demo"
    danger = True

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if not people.is_running():
            raise Http404
        return super().dispatch(request, *args, **kwargs)

    def perform(self, data: dict[str, Any]) -> None:
        request_reset()
