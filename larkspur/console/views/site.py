from typing import Any

from billing.invoices import queries as invoices
from billing.notices import panels as notices
from billing.rating import queries as rating
from billing.rating.forms import ChosenDay
from larkspur.core.web.pages import Page
from replays import queries as replays
from tariffs import panels
from tariffs.models import Site


class SitePage(Page):
    title = "Site {object}"
    template_name = "console/site.html"
    parent = ("Sites", "sites")
    queryset = Site.objects.all()

    def facts(self) -> dict[str, Any]:
        chosen = ChosenDay(self.request.GET)
        day = chosen.cleaned_data["day"] if chosen.is_valid() else None
        return (
            panels.site_panel(self.object)
            | rating.site_panel(self.object, day)
            | replays.site_panel(self.object)
            | invoices.site_panel(self.object)
            | notices.site_panel(self.object)
        )
