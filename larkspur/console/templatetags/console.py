from typing import Any

from django import template

from larkspur.console.demo import people
from larkspur.core.roles import name_roles

register = template.Library()


@register.inclusion_tag("console/_go_as.html", takes_context=True)
def go_as(
    context: template.Context, role: str, url: str, label: str, style: str = ""
) -> dict[str, Any]:
    """Draw a button for someone with this role.

    In the demo it signs anyone else in as that person.
    """
    request = context["request"]
    return {
        "may": request.user.has_role(role),
        "can_switch": role in people.offered(request),
        "needs": name_roles([role]),
        "role": role,
        "url": url,
        "label": label,
        "style": style,
        "csrf_token": context.get("csrf_token"),
    }
