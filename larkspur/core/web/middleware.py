"""What holds for every page, so that no view can forget it."""

import logging
from collections.abc import Callable
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.db import DataError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.common import CommonMiddleware
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRefresh

from larkspur.core import clock
from larkspur.core.accounts.queries import require_reader
from larkspur.core.api.chunks import LARGEST_REQUEST_BYTES
from larkspur.core.refusals import Refusal
from larkspur.core.tables import LARGEST_FILE_BYTES
from larkspur.core.web import errors

logger = logging.getLogger(__name__)


class ReadersOnly(LoginRequiredMiddleware):
    """A page needs a signed-in user with a role that reads, unless it is `login_not_required`."""

    def process_view(
        self, request: HttpRequest, view_func: Callable[..., Any], view_args: Any, view_kwargs: Any
    ) -> HttpResponseBase | None:
        if not getattr(view_func, "login_required", True):
            return None
        if not request.user.is_authenticated:
            # A fragment that polls would otherwise be filled with the sign-in page.
            if "HX-Request" in request.headers:
                return HttpResponseClientRefresh()
            return self.handle_no_permission(request, view_func)
        try:
            require_reader(request.user)
        except Refusal as refusal:
            return errors.refused(request, refusal)
        timezone.activate(clock.zone())
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        timezone.deactivate()
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response


class AppendSlashOnGet(CommonMiddleware):
    """Clients follow a redirected POST with a GET, which would look like success."""

    def should_redirect_with_slash(self, request: HttpRequest) -> bool:
        return request.method == "GET" and super().should_redirect_with_slash(request)


class BadInput(MiddlewareMixin):
    """Refusals, and input that PostgreSQL can't hold, get a sentence instead of a 500."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return errors.bad_request(request)
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and int(length[:20]) > LARGEST_REQUEST_BYTES:
            detail = (
                f"An upload may hold at most {LARGEST_FILE_BYTES >> 20} MB. Zip it, or split it."
            )
            return errors.answer(request, 413, "file_too_large", detail)
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return errors.refused(request, error)
        if isinstance(error, DataError):
            logger.warning("A value that no field refused reached PostgreSQL", exc_info=error)
            return errors.bad_request(request)
        return None
