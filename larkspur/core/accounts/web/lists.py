"""The filters and tables of users and tokens."""

from django.db.models import QuerySet

from larkspur.core.accounts.models import Token
from larkspur.core.accounts.queries import live_tokens
from larkspur.core.models import User
from larkspur.core.roles import Role
from larkspur.core.web import filters, formats, markup, tables


class UserFilters(filters.FilterSet):
    q = filters.SearchFilter("username", "first_name", "email")
    role = filters.ChoiceFilter(label="Role", choices=Role.choices, method="with_role")
    active = filters.YesNoFilter("is_active", label="Active")

    def with_role(self, found: QuerySet[User], name: str, role: str) -> QuerySet[User]:
        return found.filter(roles__contains=[role])


class TokenFilters(filters.FilterSet):
    user = filters.CharFilter("user__username", "iexact", label="User")
    active = filters.YesNoFilter(label="Active", method="by_activity")

    def by_activity(self, found: QuerySet[Token], name: str, active: bool) -> QuerySet[Token]:
        return (found.filter if active else found.exclude)(pk__in=live_tokens())


class UserTable(tables.Table):
    username = tables.Column("Name", linkify=True)
    first_name = tables.TextColumn("Full name")
    roles = tables.Column(orderable=False)
    email = tables.Column("Email")
    is_active = tables.Column("State")
    last_login = tables.InstantColumn("Last sign-in")

    def render_roles(self, value: list[str]) -> str:
        return formats.role_names(value)

    def render_is_active(self, value: bool) -> str:
        return markup.badge("active" if value else "deactivated")


class TokenTable(tables.Table):
    name = tables.Column()
    user = tables.Column(linkify=True, order_by="user__username")
    state = tables.StateColumn(orderable=False)
    issued_by = tables.UserColumn("issued_by")
    issued_at = tables.InstantColumn("Issued")
    expires_at = tables.InstantColumn("Expires")
