from typing import Any

from rest_framework import serializers

from larkspur.core.accounts import operations
from larkspur.core.accounts.models import Token
from larkspur.core.accounts.operations.identities import LONGEST_IDENTITY
from larkspur.core.accounts.queries import TOKENS, USERS, identity_of, named, version_of
from larkspur.core.accounts.web.lists import TokenFilters, UserFilters
from larkspur.core.api.fields import InstantField, UserField
from larkspur.core.api.routes import DetailRoute, ListRoute, Route, Serializer, route
from larkspur.core.models import User
from larkspur.core.roles import Role


def _roles() -> serializers.ListField:
    return serializers.ListField(child=serializers.ChoiceField(Role.values), max_length=len(Role))


class UserSerializer(Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(source="username")
    full_name = serializers.CharField()
    email = serializers.CharField()
    roles = _roles()
    active = serializers.BooleanField(source="is_active")
    last_sign_in = InstantField(source="last_login", allow_null=True)
    version = serializers.SerializerMethodField(help_text="To quote in an edit.")

    def get_version(self, user: User) -> str:
        return version_of(user)


class Password(Serializer):
    password = serializers.CharField(max_length=200, trim_whitespace=False)


class NewUser(Serializer):
    name = serializers.CharField(max_length=150)
    full_name = serializers.CharField(max_length=150, required=False, allow_blank=True)
    roles = _roles()
    email = serializers.EmailField(required=False, allow_blank=True)
    password = serializers.CharField(max_length=200, trim_whitespace=False, required=False)


class UserEdit(Serializer):
    full_name = serializers.CharField(max_length=150, required=False, allow_blank=True)
    roles = _roles()
    email = serializers.EmailField(allow_blank=True)
    version = serializers.CharField(help_text="As last read. Refused if it has changed since.")


class NewIdentity(Serializer):
    identity = serializers.CharField(max_length=LONGEST_IDENTITY, help_text="The provider's `sub`.")


class LinkedIdentity(Serializer):
    identity = serializers.CharField(allow_null=True)


class TokenSerializer(Serializer):
    id = serializers.IntegerField()
    user = serializers.CharField()
    name = serializers.CharField()
    state = serializers.ChoiceField(["active", "expired", "revoked"])
    issued_by = UserField()
    issued_at = InstantField()
    expires_at = InstantField()


class NewToken(Serializer):
    user = serializers.CharField(max_length=150)
    name = serializers.CharField(max_length=100)
    days = serializers.IntegerField(
        min_value=1, max_value=operations.LONGEST_TOKEN_DAYS, default=operations.USUAL_TOKEN_DAYS
    )


class IssuedToken(Serializer):
    id = serializers.IntegerField()
    token = serializers.CharField(allow_null=True, help_text="Given once; null in a replay.")
    expires_at = InstantField()


class _UserRoute(Route):
    roles = [Role.ADMIN]
    queryset = USERS
    serializer_class = UserSerializer


class Users(_UserRoute, ListRoute):
    filterset_class = UserFilters

    @route(takes=NewUser, answers=UserSerializer, status=201)
    def post(self, data: dict[str, Any]) -> User:
        """Adds a user. Without a password they can only use tokens or single sign-on."""
        return operations.add_user(**data, by=self.user)


class UserDetail(_UserRoute, DetailRoute):
    @route(takes=UserEdit, answers=UserSerializer)
    def put(self, data: dict[str, Any], pk: int) -> User:
        return operations.edit_user(self.object, **data, by=self.user)


class SetPassword(_UserRoute):
    @route(takes=Password, answers=UserSerializer)
    def post(self, data: dict[str, Any], pk: int) -> User:
        """Sets a new password, and ends the user's sessions."""
        return operations.set_password(self.object, **data, by=self.user)


class RemoveSecondFactor(_UserRoute):
    @route(answers=UserSerializer)
    def post(self, pk: int) -> User:
        """Removes the user's authenticator app and recovery codes."""
        return operations.remove_second_factor(self.object, by=self.user)


class Identity(_UserRoute):
    """The identity at the OpenID provider that signs in as this user."""

    @route(answers=LinkedIdentity)
    def get(self, pk: int) -> dict[str, Any]:
        return {"identity": identity_of(self.object)}

    @route(takes=NewIdentity, answers=LinkedIdentity)
    def put(self, data: dict[str, Any], pk: int) -> dict[str, Any]:
        """Links an identity, in place of any other."""
        user = operations.link_identity(self.object, **data, by=self.user)
        return {"identity": identity_of(user)}

    @route()
    def delete(self, pk: int) -> None:
        """Unlinks it, and ends the sessions that it opened."""
        operations.unlink_identity(self.object, by=self.user)


class DeactivateUser(_UserRoute):
    @route(answers=UserSerializer)
    def post(self, pk: int) -> User:
        """Ends the user's sessions, removes their password and revokes their tokens."""
        return operations.deactivate_user(self.object, by=self.user)


class ReactivateUser(_UserRoute):
    @route(answers=UserSerializer)
    def post(self, pk: int) -> User:
        return operations.reactivate_user(self.object, by=self.user)


class Tokens(ListRoute):
    roles = [Role.ADMIN]
    queryset = TOKENS
    serializer_class = TokenSerializer
    filterset_class = TokenFilters

    @route(takes=NewToken, answers=IssuedToken, status=201, secrets=["token"])
    def post(self, data: dict[str, Any]) -> dict[str, Any]:
        """Issues a token that acts as the named user."""
        holder = named(data.pop("user"))
        token, secret = operations.issue_token(holder, **data, by=self.user)
        return {"id": token.pk, "token": secret, "expires_at": token.expires_at}


class RevokeToken(Route):
    roles = [Role.ADMIN]
    queryset = TOKENS

    @route(answers=TokenSerializer)
    def post(self, pk: int) -> Token:
        return operations.revoke_token(self.object, by=self.user)
