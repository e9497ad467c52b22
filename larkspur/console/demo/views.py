from typing import Any

from django.http import Http404, HttpRequest

from larkspur.console.demo import files, queries
from larkspur.console.demo.loads import FLEX_DAY, Loads
from larkspur.console.demo.population import population
from larkspur.core.api.routes import Route, route
from larkspur.core.web.downloads import csv_download
from larkspur.core.web.pages import Page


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
