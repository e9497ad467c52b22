"""What the console shows of a site: its twelve-month peak, and its notices."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import quote

from billing.notices import queries
from billing.notices import store as notices_store
from billing.notices.engine import peaks
from billing.notices.engine.peaks import Windows
from billing.notices.models import Finding, Notice
from billing.notices.queries import peak_evidence
from billing.rating import store
from billing.rating.engine.revisions import Revisions
from larkspur.core import clock
from larkspur.core.engine.columns import ints
from larkspur.core.engine.halfhours import day_of
from larkspur.core.engine.units import kw
from larkspur.core.web import formats
from larkspur.core.web.charts import Chart, Level, Series
from tariffs.models import Site


@dataclass(frozen=True)
class Event:
    at: datetime
    text: str
    url: str


def site_panel(site: Site) -> dict[str, Any]:
    """Return the context of `notices/_site.html`."""
    notices = list(queries.notices().filter(site=site)[:10])
    live = [notice for notice in reversed(notices) if notice.state in Notice.LIVE]
    today = notices_store.site_thresholds(clock.today(), ints([site.pk]))
    windows = peaks.as_noticed(today, peak_evidence.windows_of(live))
    shown = {"notices": notices, "held": queries.sites_on_hold().filter(site=site).first()}
    return {"eligibility": shown | _year(site, windows)}


def site_timeline(site: Site) -> list[Event]:
    """Return what happened to a site's notices, newest first."""
    events = []
    for notice in queries.notices().filter(site=site):
        move = f"to {notice.moves_to} on {formats.day(notice.effective_on)}"
        moments = [
            (notice.ended_at, f"{notice} became {notice.state}. {notice.void_cause}".strip()),
            (
                notice.sent_at,
                f"{notice} was sent by {notice.channel_label}: the site moves {move}.",
            ),
            (notice.created_at, f"{notice} was made, for a peak of {formats.kw(notice.peak_kw)}."),
        ]
        events += [Event(at, text, notice.get_absolute_url()) for at, text in moments if at]
    return sorted(events, key=lambda event: event.at, reverse=True)


def _year(site: Site, windows: Windows) -> dict[str, Any]:
    year = store.site_days(windows.site, peaks.days_of(windows), snapshot=store.LATEST)
    highest = peaks.twelve_month_peaks(windows, year)
    if not (highest.peak_pico_kw > 0).any():
        return {}
    limit = int(windows.threshold_pico_kw[0])
    peak = Finding(
        site=site, threshold_pico_kw=limit, **peak_evidence.citation(highest, 0, firm=False)
    )
    return {
        "peak": peak,
        "is_estimated": highest.firm_peak_pico_kw[0] < highest.peak_pico_kw[0],
        "is_above": peak.peak_pico_kw > limit,
        "margin_kw": abs(peak.peak_kw - peak.threshold_kw),
        "window": peaks.days_of(windows),
        "chart": _chart(site, peaks.within(windows, year)[1], limit),
    }


def _chart(site: Site, year: Revisions, threshold_pico_kw: int) -> Chart:
    days = [day_of(day) for day in year.day]
    return Chart(
        title="Coincident peak of each closed day",
        unit="kW",
        labels=[formats.day(day) for day in days],
        series=[Series("Peak", [kw(peak) for peak in year.peak_pico_kw])],
        levels=[Level(kw(threshold_pico_kw), "Threshold")] if threshold_pico_kw else [],
        links=[f"/site-days/{quote(site.code)}/{day}/" for day in days],
        x_title="Day",
    )
