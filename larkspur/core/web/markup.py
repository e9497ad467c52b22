"""Figures, icons and badges, for templates and table columns alike."""

from decimal import Decimal
from functools import cache

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from larkspur.core.engine.units import rounded
from larkspur.core.web.formats import NOTHING, Figure, number, words

# To the watt and the watt-hour, which is as fine as meters read.
USUAL_PLACES = 3

# One table for every app, so that a word looks the same wherever it appears.
_STATES = {
    ("good", "check"): (
        "accepted active actual applied completed done issued matched passed posted processed "
        "published released settled signed sent submitted verified"
    ),
    ("bad", "alert-triangle"): "failed flagged mixed refused rejected silent unreconciled",
    ("warning", "hourglass"): (
        "awaiting_signatures estimated held incomplete late parked pending stale unmatched waiting"
    ),
    ("info", "loader-2"): "previewing publishing queued received running",
    ("info", "lock-open"): "open",
    ("neutral", "lock"): "closed",
    ("neutral", "edit"): "draft",
    ("neutral", "ban"): (
        "cancelled credited deactivated ended expired replaced retracted revoked void withdrawn"
    ),
}
_LOOKS = {state: look for look, states in _STATES.items() for state in states.split()}


def figure(value: Figure, unit: str = "", places: int | None = None, signed: bool = False) -> str:
    """Return a figure for a page: with `places`, or else with as many as it needs, up to three.

    One that had to be rounded is marked, and carries its exact value for the page to show.
    """
    if value is None or value == "":
        return NOTHING
    exact = Decimal(value)
    before = "+" if signed and exact > 0 else ""
    after = f"\N{NO-BREAK SPACE}{unit}" if unit else ""
    most = USUAL_PLACES if places is None else places
    if rounded(exact, most) == exact:
        return f"{before}{number(exact, places)}{after}"
    return format_html(
        '<span class="rounded-figure" title="Exactly {0}" data-exact="{0}">{1}</span>',
        f"{before}{number(exact)}{after}",
        f"{before}{number(exact, most)}{after}",
    )


@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("vendor/tabler/icons.svg"),
        name,
    )


def badge(state: object, tone: str | None = None) -> SafeString:
    """Return the state in words, with a tone and an icon.

    Tones: good, bad, warning, info, neutral.
    """
    usual_tone, symbol = _LOOKS.get(str(state).lower().replace(" ", "_"), ("neutral", None))
    return format_html(
        '<span class="badge tone-{}">{}{}</span>',
        tone or usual_tone,
        icon(symbol) if symbol else "",
        words(state),
    )
