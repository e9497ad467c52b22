"""Icons and badges, for templates and table columns alike."""

from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from larkspur.core.web.formats import words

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


def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>',
        static("vendor/tabler/icons.svg"),
        name,
    )


def badge(state: object, tone: str | None = None) -> SafeString:
    """The state in words, with a tone and an icon. Tones: good, bad, warning, info, neutral."""
    usual_tone, symbol = _LOOKS.get(str(state).lower().replace(" ", "_"), ("neutral", None))
    return format_html(
        '<span class="badge tone-{}">{}{}</span>',
        tone or usual_tone,
        icon(symbol) if symbol else "",
        words(state),
    )
