"""A confirmation holds only for the input whose consequences were shown."""

import hashlib
from dataclasses import dataclass

from django import forms
from django.core.cache import cache
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.http import HttpRequest
from django.utils.datastructures import MultiValueDict

from larkspur.core.refusals import Refusal

_KEEP_SECONDS = 3600
_LARGEST_KEPT_BYTES = 20 * 2**20


class TooLargeToPreview(Refusal):
    code = "too_large_to_preview"
    message = "The file is over 20 MB, which is too large to preview. Split it."


@dataclass(frozen=True)
class Pending:
    digest: str
    filenames: list[str]


def ask(request: HttpRequest, form: forms.BaseForm) -> Pending:
    """A browser can't refill a file input, so the files wait here for the confirmation."""
    digest = _digest(form)
    chosen = {field.name: field.data for field in form if isinstance(field.data, UploadedFile)}
    kept = {field: (str(file.name), _content(field, file)) for field, file in chosen.items()}
    if kept:
        cache.set(_key(request, digest), kept, _KEEP_SECONDS)
    return Pending(digest, [name for name, _ in kept.values()])


def is_given(request: HttpRequest, form: forms.BaseForm) -> bool:
    return "confirm" in request.POST and request.POST.get("previewed") == _digest(form)


def files(request: HttpRequest) -> MultiValueDict[str, UploadedFile]:
    """Return the files just chosen, or else those that were previewed."""
    digest = request.POST.get("previewed", "")
    if request.FILES or not digest.isalnum():
        return request.FILES
    kept = cache.get(_key(request, digest[:64]), {})
    return MultiValueDict({field: [SimpleUploadedFile(*file)] for field, file in kept.items()})


def _digest(form: forms.BaseForm) -> str:
    typed = [
        _content(field.name, field.data) if isinstance(field.data, UploadedFile) else field.data
        for field in form
    ]
    return hashlib.sha256(repr(typed).encode()).hexdigest()


def _content(field: str, file: UploadedFile) -> bytes:
    if (file.size or 0) > _LARGEST_KEPT_BYTES:
        raise TooLargeToPreview(field=field)
    content = b"".join(file.chunks())
    file.seek(0)
    return content


def _key(request: HttpRequest, digest: str) -> str:
    return f"previewed:{request.user.pk}:{digest}"
