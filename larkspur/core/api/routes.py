"""A route is a serializer for what it takes, one call, and a serializer for what it answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from functools import cached_property, wraps
from typing import Any, cast

from django.http import HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import exceptions, generics, mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from larkspur.core.api import idempotency, ignored
from larkspur.core.api.fields import ReasonField
from larkspur.core.api.pagination import Cursor
from larkspur.core.models import Job, User
from larkspur.core.roles import Role

Shape = type[serializers.Serializer[Any]]
Handler = Callable[..., Any]


class Serializer(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        """Many clients write null for what they leave out."""
        if isinstance(data, dict) and not isinstance(data, QueryDict):
            unset = {n for n, f in self.fields.items() if not (f.required or f.allow_null)}
            data = {n: value for n, value in data.items() if value is not None or n not in unset}
        return super().to_internal_value(data)


class Reason(Serializer):
    reason = ReasonField()


class Started(Serializer):
    job = serializers.IntegerField(help_text="Follow it at `jobs/ID/`.")


class Made(Serializer):
    id = serializers.IntegerField()
    job = serializers.IntegerField(allow_null=True, help_text="Follow it at `jobs/ID/`.")


def started(job: Job | None, made: Any = None) -> dict[str, int | None]:
    """Return the answer to a call that starts long work, as `Started` or, with what it made,
    `Made`.
    """
    return {"job": job.pk if job else None, "id": made.pk if made else None}


class Route(generics.GenericAPIView[Any]):
    """`roles` may write. With a `queryset`, `self.object` is the row that the URL names.

    Of a query parameter's values only the last is read, unless it is `repeatable`.
    """

    roles: Sequence[Role] = ()
    repeatable: Sequence[str] = ()
    feed_may_read = False
    http_method_names = ["get", "head", "post", "put", "patch", "delete"]

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    @cached_property
    def object(self) -> Any:
        return self.get_object()

    def get_object(self) -> Any:
        return get_object_or_404(self.get_queryset(), **self.kwargs)

    @cached_property
    def ignored_names(self) -> list[str]:
        return []

    def ignore(self, names: Iterable[str]) -> None:
        """Name these in the answer's `Larkspur-Ignored` header, such as a sheet's spare columns."""
        self.ignored_names.extend(ignored.escaped(names))

    def known_parameters(self, handler: Handler) -> set[str]:
        """Return the query parameters that the handler reads."""
        takes = getattr(handler, "takes", None)
        return set(takes().fields) if takes and handler.__name__ == "get" else set()

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if request.method in self.allowed_methods:
            known = self.known_parameters(getattr(self, str(request.method).lower()))
            self.ignore(
                name
                for name, values in request.query_params.lists()
                if name not in known or (len(set(values)) > 1 and name not in self.repeatable)
            )

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        ignored.announce(response, self.ignored_names)
        return super().finalize_response(request, response, *args, **kwargs)


class DetailRoute(mixins.RetrieveModelMixin, Route):
    def get(self, request: Request, **kwargs: Any) -> Response:
        return self.retrieve(request)


class ListRoute(mixins.ListModelMixin, Route):
    """Pages in the queryset's order.

    `query_class` parses parameters that aren't filters into `self.query`. Each attribute named in
    `pins` is put in the answer and in `next`, so that all pages are read at one snapshot.
    """

    filterset_class: Any = None
    query_class: Shape | None = None
    pins: Sequence[str] = ()

    @cached_property
    def query(self) -> dict[str, Any]:
        assert self.query_class is not None
        return _parse(self.query_class, self.request.query_params, self)

    def known_parameters(self, handler: Handler) -> set[str]:
        if hasattr(handler, "takes"):
            return super().known_parameters(handler)
        filters = self.filterset_class.base_filters if self.filterset_class else ()
        others = self.query_class().fields if self.query_class else ()
        return {*filters, *others, *Cursor.parameters}

    def enrich(self, records: list[Any]) -> None:
        """Attach to one page of records whatever the queryset couldn't, in a few queries."""

    def get(self, request: Request, **kwargs: Any) -> Response:
        page = list(self.paginate_queryset(self.filter_queryset(self.get_queryset())) or [])
        self.enrich(page)
        return self.get_paginated_response(self.get_serializer(page, many=True).data)


def route(
    *,
    takes: Shape | None = None,
    answers: Shape | str | None = None,
    status: int | None = None,
    secrets: Sequence[str] = (),
) -> Callable[[Handler], Handler]:
    """Make a handler of `method(self, data, **url_arguments)`; without `takes` there is no `data`.

    `takes` parses the body, or a GET's query. `answers` serializes what the method returns, or is
    the media type of the file that it returns. The status is 202 for `Started` and `Made`, 204
    without an answer, and otherwise 200.
    """
    code = status or _usual_status(answers)

    def decorate(method: Handler) -> Handler:
        def act(view: Route, request: Request, kwargs: dict[str, Any]) -> Any:
            if method.__name__ != "get":
                _name_unknown_fields(takes, view)
            data = {"data": _parse(takes, _sent(method, request), view)} if takes else {}
            result = method(view, **data, **kwargs)
            if isinstance(result, HttpResponseBase):
                return result
            if isinstance(answers, type):
                return Response(answers(result, context=view.get_serializer_context()).data, code)
            return Response(status=code)

        @wraps(method)
        def handler(view: Route, request: Request, **kwargs: Any) -> Any:
            if request.method == "POST":
                return idempotency.once(
                    request, lambda: act(view, request, kwargs), secrets, view.ignored_names
                )
            return act(view, request, kwargs)

        handler.takes = takes  # type: ignore[attr-defined]
        return _documented(handler, takes, answers, code)

    return decorate


def _usual_status(answers: Shape | str | None) -> int:
    if isinstance(answers, type) and issubclass(answers, Started | Made):
        return 202
    return 200 if answers else 204


def _documented(
    handler: Handler, takes: Shape | None, answers: Shape | str | None, status: int
) -> Handler:
    is_get = handler.__name__ == "get"
    responses: Any = (
        {(status, answers): OpenApiTypes.BINARY} if isinstance(answers, str) else {status: answers}
    )
    return extend_schema(
        request=None if is_get else takes,
        parameters=[takes] if is_get and takes else None,
        responses=responses,
    )(handler)


def _sent(method: Handler, request: Request) -> Any:
    return request.query_params if method.__name__ == "get" else request.data


def _name_unknown_fields(takes: Shape | None, view: Route) -> None:
    """A route that takes nothing accepts any body, even one that can't be read."""
    with suppress(*(() if takes else (exceptions.ParseError, exceptions.UnsupportedMediaType))):
        serializer = (takes or Serializer)(context=view.get_serializer_context())
        view.ignore(ignored.unknown_fields(view.request.data, serializer))


def _parse(shape: Shape, sent: Any, view: Route) -> dict[str, Any]:
    serializer: Any = shape(data=sent, context=view.get_serializer_context())
    serializer.is_valid(raise_exception=True)
    _refuse_misspellings(sent, serializer.fields)
    return dict(serializer.validated_data)


def _refuse_misspellings(sent: Mapping[str, Any], fields: Mapping[str, Any]) -> None:
    """A misspelt optional field would otherwise widen what a call does, without a word."""
    absent = [name for name in fields if name not in sent]
    for name in sent.keys() - fields.keys():
        for meant in get_close_matches(name[:100], absent, n=1, cutoff=0.85):
            raise serializers.ValidationError({name: f"Unknown field. Did you mean `{meant}`?"})
