from django.db.models import QuerySet

from larkspur.core.accounts.models import Token
from larkspur.core.accounts.queries import live_tokens
from larkspur.core.models import User
from larkspur.core.roles import Role
from larkspur.core.web import filters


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
