"""Home, the search page and a site's page."""

from itertools import groupby
from operator import attrgetter
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from billing.invoices.web import panels as web_panels
from billing.market.web import views
from billing.notices.web import panels as notices_web_panels
from billing.rating.web import panels as rating_web_panels
from billing.rating.web.forms import ChosenDay
from larkspur.console.demo.guide import guide
from larkspur.console.queries import checklist, faults, home, search, site_timeline
from larkspur.console.schedule.queries import go_live
from larkspur.core import clock
from larkspur.core.web.pages import Page
from replays.web import panels as replays_web_panels
from tariffs.models import Site
from tariffs.web import panels as tariffs_web_panels


class Home(Page):
    title = "Home"
    template_name = "console/home.html"

    def facts(self) -> dict[str, Any]:
        outlook = home.outlook()
        return {
            "today": clock.today(),
            "mine": [need for need in outlook.needs if need.is_for(self.user)],
            "others": [need for need in outlook.needs if not need.is_for(self.user)],
            "missed": [deadline for deadline in outlook.deadlines if deadline.is_past],
            "coming": [deadline for deadline in outlook.deadlines if not deadline.is_past],
            "go_live": go_live(),
            "has_no_mail_server": faults.has_no_mail_server(),
            "checklist": checklist.first_invoice(self.user),
            "guide": guide(),
        }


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
        if page := search.only_page(hits, text):
            return redirect(page)
        kinds = [(kind, list(some)) for kind, some in groupby(hits, attrgetter("kind"))]
        facts = {"text": text, "kinds": kinds, "most": search.MOST_OF_A_KIND}
        return self.render_to_response(self.get_context_data(**facts))


class SitePage(Page):
    title = "Site {object}"
    template_name = "console/site.html"
    parent = ("Sites", "sites")
    queryset = Site.objects.all()

    def facts(self) -> dict[str, Any]:
        site, chosen = self.object, ChosenDay(self.request.GET)
        day = chosen.cleaned_data["day"] if chosen.is_valid() else None
        panels = (
            tariffs_web_panels.site_panel(site)
            | rating_web_panels.site_panel(site, day)
            | web_panels.site_panel(site)
            | views.site_panel(site)
            | notices_web_panels.site_panel(site)
            | replays_web_panels.site_panel(site)
        )
        return panels | {"happenings": site_timeline.of_site(site, panels["manifests"])}
