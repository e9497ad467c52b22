"""Who is calling, and whether they may."""

import re
from typing import Any

from knox.auth import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import SAFE_METHODS, BasePermission

from larkspur.core.accounts.queries import require_reader
from larkspur.core.roles import Role, require_role


class BearerToken(TokenAuthentication):
    def authenticate_credentials(self, token: bytes) -> Any:
        if not re.fullmatch(rb"\w{1,200}", token):
            raise AuthenticationFailed("Invalid token.")
        return super().authenticate_credentials(token)


class ByRole(BasePermission):
    """Writing takes one of the view's `roles`. A feed reads only where `feed_may_read` is set."""

    def has_permission(self, request: Any, view: Any) -> bool:
        user = request.user
        if not user.is_authenticated:
            return False
        if request.method not in view.allowed_methods:
            return True  # The answer is 405, whoever asks.
        if request.method not in SAFE_METHODS:
            require_role(user, *view.roles)
        elif not (getattr(view, "feed_may_read", False) and user.has_role(Role.FEED)):
            require_reader(user)
        return True
