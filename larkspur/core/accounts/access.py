"""Who may read: every role but `feed`."""

from larkspur.core.models import User
from larkspur.core.roles import Role, require_role

READERS = tuple(role for role in Role if role != Role.FEED)


def is_reader(user: User) -> bool:
    return user.has_role(*READERS)


def require_reader(user: User) -> None:
    require_role(user, *READERS)
