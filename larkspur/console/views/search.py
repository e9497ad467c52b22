from itertools import groupby
from operator import attrgetter
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from larkspur.console import search
from larkspur.core.web.pages import Page


class SearchPage(Page):
    title = "Search"
    template_name = "console/search.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        text = request.GET.get("q", "").strip()
        if len(text) > search.LONGEST_QUERY:
            raise BadRequest("That is too long to search for.")
        if page := search.certain(text):
            return redirect(page)
        hits = search.find(text)
        if page := search.only_page(hits):
            return redirect(page)
        kinds = [(kind, list(some)) for kind, some in groupby(hits, attrgetter("kind"))]
        facts = {"text": text, "kinds": kinds, "most": search.MOST_OF_A_KIND}
        return self.render_to_response(self.get_context_data(**facts))
