"""Pages that show something."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, cast

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.generic import TemplateView

from larkspur.core.models import User

Link = tuple[str, str]


class Page(TemplateView):
    """With a `queryset`, `self.object` is the row that the URL's arguments name."""

    title = ""
    intro = ""
    parent: Link | None = None
    queryset: QuerySet[Any] | None = None

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    @cached_property
    def object(self) -> Any:
        return self.get_object()

    def get_object(self) -> Any:
        if self.queryset is None or not self.kwargs:
            return None
        return get_object_or_404(self.queryset, **self.kwargs)

    def get_title(self) -> str:
        return self.title.format(object=self.object, **self.kwargs) or str(self.object)

    def get_breadcrumbs(self) -> Sequence[Link]:
        """Return pairs of label and URL. `parent` gives one, as a label and a URL name."""
        return [(self.parent[0], reverse(self.parent[1]))] if self.parent else []

    def facts(self) -> dict[str, Any]:
        """Return what the template needs besides `object`."""
        return {}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return (
            super().get_context_data(
                object=self.object,
                title=self.get_title(),
                intro=self.intro,
                breadcrumbs=self.get_breadcrumbs(),
                **self.facts(),
            )
            | kwargs
        )
