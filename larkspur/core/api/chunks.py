"""Django takes a body that is sent in chunks, with no length, for an empty one."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from larkspur.core.tables import LARGEST_FILE_BYTES

# Room for the other fields of a form.
LARGEST_REQUEST_BYTES = LARGEST_FILE_BYTES + 2**20


def reading_chunks(application: WSGIApplication) -> WSGIApplication:
    """The server ends such a body itself, so the most that may be sent can stand as its length."""

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if "chunked" in environ.get("HTTP_TRANSFER_ENCODING", "").lower():
            environ["CONTENT_LENGTH"] = str(LARGEST_REQUEST_BYTES)
        return application(environ, start_response)

    return answer
