from typing import Any

from larkspur.console.demo.guide import guide
from larkspur.console.home import checklist, faults, queries
from larkspur.console.schedule.queries import go_live
from larkspur.core import clock
from larkspur.core.web.pages import Page


class Home(Page):
    title = "Home"
    template_name = "console/home.html"

    def facts(self) -> dict[str, Any]:
        outlook = queries.outlook()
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
