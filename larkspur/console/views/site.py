from typing import Any

from billing.invoices.web import panels as web_panels
from billing.market.web import views
from billing.notices.web import panels as notices_web_panels
from billing.rating.web import panels as rating_web_panels
from billing.rating.web.forms import ChosenDay
from larkspur.console import happenings
from larkspur.core.web.pages import Page
from replays.web import panels as replays_web_panels
from tariffs import panels as tariffs
from tariffs.models import Site


class SitePage(Page):
    title = "Site {object}"
    template_name = "console/site.html"
    parent = ("Sites", "sites")
    queryset = Site.objects.all()

    def facts(self) -> dict[str, Any]:
        site, chosen = self.object, ChosenDay(self.request.GET)
        day = chosen.cleaned_data["day"] if chosen.is_valid() else None
        panels = (
            tariffs.site_panel(site)
            | rating_web_panels.site_panel(site, day)
            | web_panels.site_panel(site)
            | views.site_panel(site)
            | notices_web_panels.site_panel(site)
            | replays_web_panels.site_panel(site)
        )
        return panels | {"happenings": happenings.of_site(site, panels["manifests"])}
