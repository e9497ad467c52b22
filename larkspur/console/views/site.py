from typing import Any

from larkspur.core.web.pages import Page
from tariffs import panels
from tariffs.models import Site


class SitePage(Page):
    title = "Site {object}"
    template_name = "console/site.html"
    parent = ("Sites", "sites")
    queryset = Site.objects.all()

    def facts(self) -> dict[str, Any]:
        return panels.site_panel(self.object)
