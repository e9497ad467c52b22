"""What a request gets when it fails outside a form: a page, or the API's JSON."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from larkspur.core.refusals import Refusal

_TITLES = {403: "You can't do that", 404: "Not found", 429: "Too many attempts"}
_OUR_FAULT = "Something went wrong on our side. It has been logged."


def is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/v1/")


def answer(request: HttpRequest, status: int, code: str, detail: str) -> HttpResponse:
    if is_api(request):
        return JsonResponse({"code": code, "detail": detail}, status=status)
    context = {"title": _TITLES.get(status, "That can't be done"), "detail": detail}
    return render(request, "kit/error.html", context, status=status)


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return answer(request, refusal.status, refusal.code, refusal.detail)


def bad_request(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    detail = "The request is malformed, too large, or holds a value that can't be stored."
    return answer(request, 400, "bad_request", detail)


def forbidden(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return answer(request, 403, "forbidden", "Your roles don't allow this.")


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    detail = "This form has expired, and nothing was changed. Go back, reload it and try again."
    return answer(request, 403, "form_expired", detail)


def not_found(request: HttpRequest, exception: Exception | None = None) -> HttpResponse:
    return answer(request, 404, "not_found", "There is nothing at this address.")


def too_many_attempts(request: HttpRequest) -> HttpResponse:
    return answer(request, 429, "too_many_attempts", "Wait a few minutes, then try again.")


def server_error(request: HttpRequest) -> HttpResponse:
    """Answer without the database, which may be what failed."""
    if is_api(request):
        return JsonResponse({"code": "server_error", "detail": _OUR_FAULT}, status=500)
    return HttpResponse(render_to_string("500.html", {"detail": _OUR_FAULT}), status=500)
