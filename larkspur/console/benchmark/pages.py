"""How long pages and API lists take, found by following every kind of link from the home page."""

import html
import re
import time
from collections.abc import Iterator
from statistics import median, quantiles
from urllib.parse import parse_qs, urljoin, urlsplit

from django.test import Client
from django.urls import get_resolver, resolve

from larkspur.console.benchmark.bench import Bench
from larkspur.core.accounts.operations import issue_token
from larkspur.core.api.routes import ListRoute
from larkspur.core.models import User
from larkspur.core.roles import Role
from larkspur.runtime.errors import CannotRun

REQUESTS = 3
SLOWEST_SHOWN = 12
_LINK = re.compile(r'<a [^>]*?href="([/?][^"#]*)')
_NOT_A_PAGE = re.compile(r"^/(accounts|api|static|demo)/|export=|\.\w{3}(\?|$)|/file/")


def measure(bench: Bench) -> None:
    """Measure the time on the server, from request to whole answer: the median of a few for each
    address.
    """
    roles = [role for role in Role if role != Role.FEED]
    user = User.objects.create(username="benchmark", roles=roles)
    client = Client(
        headers={"Host": "localhost", "Authorization": f"Bearer {issue_token(user)[1]}"}
    )
    client.force_login(user)
    for what, addresses in (("pages", _pages(client)), ("API lists", _api_lists())):
        taken = {url: median(_milliseconds(client, url)) for url in addresses}
        figures = median(taken.values()), quantiles(taken.values(), n=20)[-1]
        bench.say(
            f"{len(taken)} {what}: median, 95th percentile", *(f"{ms:.0f} ms" for ms in figures)
        )
        for url in sorted(taken, key=taken.__getitem__, reverse=True)[:SLOWEST_SHOWN]:
            bench.say(f"    {url}", f"{taken[url]:.0f} ms")


def _milliseconds(client: Client, url: str) -> Iterator[float]:
    for _ in range(REQUESTS):
        began = time.perf_counter()
        answer = client.get(url)
        yield 1000 * (time.perf_counter() - began)
        if answer.status_code != 200:
            raise CannotRun(f"{url} answered {answer.status_code}.")


def _pages(client: Client) -> Iterator[str]:
    """Return one address for each page and each filter or sort that is linked to."""
    waiting, seen = ["/"], {_kind("/")}
    while waiting:
        url = waiting.pop(0)
        answer = client.get(url)
        if answer.status_code != 200 or "text/html" not in answer["Content-Type"]:
            continue
        yield url
        for link in _LINK.findall(answer.content.decode()):
            link = urljoin(url, html.unescape(link))
            if not _NOT_A_PAGE.search(link) and _kind(link) not in seen:
                seen.add(_kind(link))
                waiting.append(link)


def _kind(url: str) -> tuple[str, ...]:
    parts = urlsplit(url)
    query = parse_qs(parts.query)
    sorts = [order.removeprefix("-") for order in query.get("sort", [])]
    return resolve(parts.path).view_name, *(sorts or sorted(query))


def _api_lists() -> Iterator[str]:
    for route in get_resolver().namespace_dict["api"][1].url_patterns:
        view = route.callback.view_class  # type: ignore[union-attr]
        if issubclass(view, ListRoute) and not route.pattern.converters:
            asks = view.query_class().fields.values() if view.query_class else ()
            if not any(field.required for field in asks):
                yield f"/api/v1/{route.pattern}"
