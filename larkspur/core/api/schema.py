"""What the OpenAPI schema says of every route, so that no route has to say it."""

from inspect import cleandoc
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import force_instance
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse
from rest_framework import serializers

_FAILURES = {
    "400": "The input is wrong. `errors` says where.",
    "401": "The token is missing, expired or revoked.",
    "403": "The caller's roles don't allow this.",
    "404": "Something that the request names doesn't exist.",
    "409": "The present state of things rules this out.",
}
_IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "maxLength": 255},
    OpenApiParameter.HEADER,
    description="A repeat with the same key and body gets the first answer, and does nothing.",
)


class Error(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        sentences = serializers.ListField(child=serializers.CharField())
        return {
            "code": serializers.CharField(help_text="Stable, for programs."),
            "detail": serializers.CharField(help_text="A sentence that says what to do next."),
            "errors": serializers.DictField(child=sentences, required=False),
        }


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = "larkspur.core.api.access.BearerToken"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class RouteSchema(AutoSchema):
    def get_operation_id(self) -> str:
        """A route names its own where two addresses differ only by an argument."""
        return getattr(self.view, "operation_id", None) or super().get_operation_id()

    def get_override_parameters(self) -> list[Any]:
        if self.method == "POST":
            return [_IDEMPOTENCY_KEY]
        query = getattr(self.view, "query_class", None)
        return [query] if query and self.method == "GET" else []

    def get_description(self) -> str:  # type: ignore[override]
        """Only a route's own docstrings: those of the kit's classes are for its programmers."""
        own = getattr(self.view, self.method.lower()).__doc__ or type(self.view).__doc__ or ""
        roles = " or ".join(f"`{role}`" for role in getattr(self.view, "roles", ()))
        needs = f"Needs the role {roles}." if roles and self.method != "GET" else ""
        return f"{cleandoc(own)}\n\n{needs}".strip()

    def map_parsers(self) -> list[str]:
        fields = getattr(force_instance(self.get_request_serializer()), "fields", {})
        has_file = any(isinstance(field, serializers.FileField) for field in fields.values())
        return ["multipart/form-data" if has_file else "application/json"]

    def _get_parameters(self) -> list[Any]:
        """An optional parameter that is left empty counts as absent."""
        return [
            {**p, "allowEmptyValue": True} if p["in"] == "query" and not p.get("required") else p
            for p in super()._get_parameters()
        ]

    def _get_paginator(self) -> Any:
        paginator = super()._get_paginator()
        if paginator:
            paginator.pin_names = getattr(self.view, "pins", ())
        return paginator

    def get_paginated_name(self, serializer_name: str) -> str:
        pins = "".join(f"At{name.title()}" for name in getattr(self.view, "pins", ()))
        return f"{serializer_name}Page{pins}"

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        failures = {
            status: self._get_response_for_code(
                OpenApiResponse(Error, description), status, ["application/json"]
            )
            for status, description in _FAILURES.items()
        }
        return {**super()._get_response_bodies(direction), **failures}
