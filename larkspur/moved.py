"""Keeps every public name of an earlier release importable from the path that it had then.

`MOVED` is the only record of old paths. A row for a module says where its names went, and a row
for `module:name` overrides that for one name. Each of Larkspur's four packages imports this module
first, so the rows apply whichever of them a program starts with.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

MOVED: dict[str, str] = {
    "billing.invoices.bills": "billing.invoices.engine.bills",
    "billing.invoices.checks": "billing.invoices.queries.checks",
    "billing.invoices.differences": "billing.invoices.engine.differences",
    "billing.invoices.explaining": "billing.invoices.queries.explanation",
    "billing.invoices.filters": "billing.invoices.web.filters",
    "billing.invoices.following": "billing.invoices.queries.rebills",
    "billing.invoices.forms:RunForm": "billing.invoices.web.runs",
    "billing.invoices.forms:HoldForm": "billing.invoices.web.waits",
    "billing.invoices.forms:FinalBillForm": "billing.invoices.web.runs",
    "billing.invoices.impact": "billing.invoices.queries.rebills",
    "billing.invoices.issuing": "billing.invoices.operations.issuing",
    "billing.invoices.issuing:Outcome": "billing.invoices.operations.issuing:Billed",
    "billing.invoices.issuing:settle": "billing.invoices.operations.issuing:bill_month",
    "billing.invoices.issuing:rehearse": "billing.invoices.operations.issuing:dry_run",
    "billing.invoices.ledger": "billing.invoices.queries.ledger",
    "billing.invoices.ledger:Adjustment": "billing.invoices.queries.ledger:PendingBill",
    "billing.invoices.mailing": "billing.invoices.documents.emails",
    "billing.invoices.operations:start_bill_run": "billing.invoices.operations.actions",
    "billing.invoices.operations:retry_waiting": "billing.invoices.operations.actions",
    "billing.invoices.operations:hold_invoices": "billing.invoices.operations.actions",
    "billing.invoices.operations:release_hold": "billing.invoices.operations.actions",
    "billing.invoices.operations:issue_final_bill": "billing.invoices.operations.actions",
    "billing.invoices.operations:send_again": "billing.invoices.operations.actions",
    "billing.invoices.panels": "billing.invoices.web.panels",
    "billing.invoices.pdf": "billing.invoices.documents.pdf",
    "billing.invoices.prices": "billing.invoices.queries.ledger",
    "billing.invoices.prices:load": "billing.invoices.queries.ledger:load_prices",
    "billing.invoices.pricing": "billing.invoices.engine.pricing",
    "billing.invoices.pricing:Stretch": "billing.invoices.engine.pricing:PricePeriod",
    "billing.invoices.queries:by_code": "billing.invoices.queries.lists",
    "billing.invoices.queries:invoices": "billing.invoices.queries.lists",
    "billing.invoices.queries:waiting": "billing.invoices.queries.lists",
    "billing.invoices.queries:waiting_by_reason": "billing.invoices.queries.lists",
    "billing.invoices.queries:holds": "billing.invoices.queries.lists",
    "billing.invoices.queries:active_holds": "billing.invoices.queries.lists",
    "billing.invoices.queries:runs": "billing.invoices.queries.lists",
    "billing.invoices.queries:dry_run_entries": "billing.invoices.queries.lists",
    "billing.invoices.queries:mails": "billing.invoices.queries.lists",
    "billing.invoices.queries:successors": "billing.invoices.queries.lists",
    "billing.invoices.tables": "billing.invoices.web.tables",
    "billing.invoices.views": "billing.invoices.web",
    "billing.invoices.views.invoices": "billing.invoices.web.invoices",
    "billing.invoices.views.runs": "billing.invoices.web.runs",
    "billing.invoices.views.waits": "billing.invoices.web.waits",
    "billing.invoices.waiting": "billing.invoices.operations.waiting",
    "billing.invoices.waiting:replace": "billing.invoices.operations.waiting:relist_waiting",
    "billing.invoices.wording": "billing.invoices.documents.wording",
    "billing.market.charts": "billing.market.web.charts",
    "billing.market.files": "billing.market.documents",
    "billing.market.filters": "billing.market.web.filters",
    "billing.market.following": "billing.market.operations.revising",
    "billing.market.forms": "billing.market.web.forms",
    "billing.market.panels": "billing.market.web.views",
    "billing.market.panels:MOST_SHOWN": "billing.market.web.views:MOST_DIFFERENCES_SHOWN",
    "billing.market.positions": "billing.market.engine.positions",
    "billing.market.reconciling": "billing.market.operations.reconciling",
    "billing.market.submitting": "billing.market.operations.submitting",
    "billing.market.tables": "billing.market.web.tables",
    "billing.market.views": "billing.market.web.views",
    "billing.metering.api.batches": "billing.metering.api.deliveries",
    "billing.metering.choices": "billing.metering.formats.options",
    "billing.metering.deadlines": "billing.metering.engine.deadlines",
    "billing.metering.delays": "billing.metering.store.evidence",
    "billing.metering.downloads": "billing.metering.web.downloads",
    "billing.metering.estimates": "billing.metering.engine.estimates",
    "billing.metering.estimation": "billing.metering.store.estimation",
    "billing.metering.evidence": "billing.metering.store.evidence",
    "billing.metering.files": "larkspur.core.chunked",
    "billing.metering.files:keep": "billing.metering.store.files",
    "billing.metering.files:content": "billing.metering.store.files",
    "billing.metering.files:opened": "billing.metering.store.files",
    "billing.metering.files:stage": "billing.metering.store.files",
    "billing.metering.files:unstage": "billing.metering.store.files",
    "billing.metering.filters": "billing.metering.web.filters",
    "billing.metering.formats.localdays": "billing.metering.formats.gathering",
    "billing.metering.forms": "billing.metering.web.forms",
    "billing.metering.merging": "billing.metering.engine.merging",
    "billing.metering.meterdays": "billing.metering.engine.meterdays",
    "billing.metering.reads": "billing.metering.store.reads",
    "billing.metering.registration": "billing.metering.operations.registration",
    "billing.metering.releases": "billing.metering.store.releases",
    "billing.metering.staging": "billing.metering.operations.staging",
    "billing.metering.staging:read_options": "billing.metering.queries",
    "billing.metering.streams.batches": "billing.metering.streams.formats",
    "billing.metering.streams.consumer": "billing.metering.streams.operations.consumer",
    "billing.metering.streams.tables": "billing.metering.streams.web.tables",
    "billing.metering.streams.views": "billing.metering.streams.web.views",
    "billing.metering.tables": "billing.metering.web.tables",
    "billing.metering.views": "billing.metering.web",
    "billing.metering.views.deliveries": "billing.metering.web.deliveries",
    "billing.metering.views.parked": "billing.metering.web.parked",
    "billing.metering.views.sources": "billing.metering.web.sources",
    "billing.metering.waiting": "billing.metering.store.waiting",
    "billing.notices.filters": "billing.notices.web.filters",
    "billing.notices.forms": "billing.notices.web.forms",
    "billing.notices.grounds": "billing.notices.queries.peak_evidence",
    "billing.notices.grounds:days_of": "billing.notices.engine.peaks",
    "billing.notices.grounds:ever_high": "billing.notices.store",
    "billing.notices.grounds:of": "billing.notices.queries.peak_evidence:current_evidence",
    "billing.notices.grounds:without_ground": "billing.notices.queries.peak_evidence:no_longer_above",
    "billing.notices.impact": "billing.notices.queries.change_impact",
    "billing.notices.letters": "billing.notices.documents.letters",
    "billing.notices.mailing": "billing.notices.operations.emailing",
    "billing.notices.operations.drafting:FOR_LOST_GROUND": "billing.notices.operations.drafting:FOR_LOWER_PEAK",
    "billing.notices.operations.drafting:draft_for_lost_ground": "billing.notices.operations.drafting:draft_for_lower_peak",
    "billing.notices.operations.ending": "billing.notices.operations.voiding",
    "billing.notices.operations.following": "billing.notices.operations.review",
    "billing.notices.panels": "billing.notices.web.panels",
    "billing.notices.peaks": "billing.notices.engine.peaks",
    "billing.notices.peaks:grounds": "billing.notices.engine.peaks:actual_days_above",
    "billing.notices.peaks:best_grounds": "billing.notices.engine.peaks:highest_actual_days",
    "billing.notices.queries:held_sites": "billing.notices.queries:sites_on_hold",
    "billing.notices.rechecks": "billing.notices.operations.rechecks",
    "billing.notices.rechecks:GROUND_LOST": "billing.notices.operations.rechecks:NO_LONGER_ABOVE",
    "billing.notices.standings": "billing.notices.engine.peaks",
    "billing.notices.standings:Standings": "billing.notices.engine.peaks:SiteThresholds",
    "billing.notices.standings:on": "billing.notices.store:site_thresholds",
    "billing.notices.tables": "billing.notices.web.tables",
    "billing.notices.views": "billing.notices.web.views",
    "billing.notices.views.notices": "billing.notices.web.views.notices",
    "billing.notices.views.retractions": "billing.notices.web.views.retractions",
    "billing.notices.views.runs": "billing.notices.web.views.runs",
    "billing.rating.batching": "billing.rating.store.sites",
    "billing.rating.boundaries": "billing.rating.store.boundaries",
    "billing.rating.changes": "billing.rating.queries.changes",
    "billing.rating.charts": "billing.rating.web.charts",
    "billing.rating.closing": "billing.rating.operations.closing",
    "billing.rating.computing": "billing.rating.operations.computing",
    "billing.rating.computing:Outcome": "billing.rating.operations.computing:Computed",
    "billing.rating.desk": "billing.rating.operations.rerate",
    "billing.rating.desk:Desk": "billing.rating.operations.rerate:Workspace",
    "billing.rating.filters": "billing.rating.web.filters",
    "billing.rating.forms": "billing.rating.web.forms",
    "billing.rating.halfhourly": "billing.rating.queries.explanation",
    "billing.rating.helddays": "billing.rating.store",
    "billing.rating.helddays:held_days": "billing.rating.store:stored_days",
    "billing.rating.intake": "billing.rating.operations.intake",
    "billing.rating.locks": "billing.rating.store.sites",
    "billing.rating.panels": "billing.rating.web.panels",
    "billing.rating.publishing": "billing.rating.operations.publishing",
    "billing.rating.rater": "billing.rating.engine.rater",
    "billing.rating.revisions": "billing.rating.engine.revisions",
    "billing.rating.rollup": "billing.rating.engine.rollup",
    "billing.rating.spans": "billing.rating.engine.spans",
    "billing.rating.store:held_keys": "billing.rating.store:stored_keys",
    "billing.rating.tables": "billing.rating.web.tables",
    "billing.rating.totals": "billing.rating.queries.totals",
    "billing.rating.touches": "billing.rating.queries.change_impact",
    "billing.rating.touches:Touches": "billing.rating.queries.change_impact:ChangeImpact",
    "billing.rating.touches:rerate": "billing.rating.operations.rerate:rerate_open_days",
    "billing.rating.undecided": "billing.rating.store.undecided",
    "billing.rating.unrated": "billing.rating.store.unrated",
    "billing.rating.views": "billing.rating.web.views",
    "billing.rating.working": "billing.rating.queries.explanation",
    "larkspur.console.backups": "larkspur.console.operations.backups",
    "larkspur.console.demo.switching": "larkspur.console.demo.people",
    "larkspur.console.demo.views": "larkspur.console.demo.web",
    "larkspur.console.happenings": "larkspur.console.queries.site_timeline",
    "larkspur.console.health": "larkspur.console.monitoring.health",
    "larkspur.console.home": "larkspur.console.queries",
    "larkspur.console.home.checklist": "larkspur.console.queries.checklist",
    "larkspur.console.home.deadlines": "larkspur.console.queries.deadlines",
    "larkspur.console.home.faults": "larkspur.console.queries.faults",
    "larkspur.console.home.needs": "larkspur.console.queries.needs",
    "larkspur.console.home.queries": "larkspur.console.queries.home",
    "larkspur.console.home.steps": "larkspur.console.queries.checklist",
    "larkspur.console.importing": "larkspur.console.management.importing",
    "larkspur.console.logs": "larkspur.console.monitoring.logs",
    "larkspur.console.management.progress": "larkspur.console.management.base",
    "larkspur.console.metrics": "larkspur.console.monitoring.metrics",
    "larkspur.console.navigation": "larkspur.console.web.navigation",
    "larkspur.console.pulse": "larkspur.console.monitoring.worker_heartbeat",
    "larkspur.console.reminders": "larkspur.console.operations.reminders",
    "larkspur.console.schedule.duties": "larkspur.console.schedule.operations.duties",
    "larkspur.console.schedule.forms": "larkspur.console.schedule.web",
    "larkspur.console.schedule.keeping": "larkspur.console.schedule.operations.scheduler",
    "larkspur.console.schedule.timetable": "larkspur.console.schedule.engine",
    "larkspur.console.schedule.views": "larkspur.console.schedule.web",
    "larkspur.console.search": "larkspur.console.queries.search",
    "larkspur.console.views": "larkspur.console.web",
    "larkspur.console.views.home": "larkspur.console.web.views",
    "larkspur.console.views.search": "larkspur.console.web.views",
    "larkspur.console.views.site": "larkspur.console.web.views",
    "larkspur.core.accounts.access": "larkspur.core.accounts.queries",
    "larkspur.core.accounts.adapters": "larkspur.core.accounts.web.sign_in",
    "larkspur.core.accounts.filters": "larkspur.core.accounts.web.lists",
    "larkspur.core.accounts.forms": "larkspur.core.accounts.web.forms",
    "larkspur.core.accounts.second_factor": "larkspur.core.accounts.queries",
    "larkspur.core.accounts.second_factor:SecondFactorRequired": "larkspur.core.accounts.refusals",
    "larkspur.core.accounts.setup": "larkspur.core.accounts.operations.setup",
    "larkspur.core.accounts.single_sign_on": "larkspur.core.accounts.web.single_sign_on",
    "larkspur.core.accounts.tables": "larkspur.core.accounts.web.lists",
    "larkspur.core.accounts.views": "larkspur.core.accounts.web.views",
    "larkspur.core.api.activity": "larkspur.core.api.views",
    "larkspur.core.api.jobs": "larkspur.core.api.views",
    "larkspur.core.api.reference": "larkspur.core.api.views",
    "larkspur.core.arrays": "larkspur.core.store.arrays",
    "larkspur.core.columns": "larkspur.core.engine.columns",
    "larkspur.core.duedates": "larkspur.core.engine.duedates",
    "larkspur.core.guards": "larkspur.core.models.guards",
    "larkspur.core.halfhours": "larkspur.core.engine.halfhours",
    "larkspur.core.outbox.kinds": "larkspur.core.outbox.documents",
    "larkspur.core.outbox.messages": "larkspur.core.outbox.documents",
    "larkspur.core.outbox.operations:NothingRefused": "larkspur.core.outbox.refusals",
    "larkspur.core.outbox.sending": "larkspur.core.outbox.operations.sending",
    "larkspur.core.outbox.smtp": "larkspur.core.outbox.operations.smtp",
    "larkspur.core.outbox.views": "larkspur.core.outbox.web",
    "larkspur.core.units": "larkspur.core.engine.units",
    "larkspur.core.web.activity": "larkspur.core.web.views",
    "larkspur.core.web.jobs": "larkspur.core.web.views",
    "larkspur.core.web.ordering": "larkspur.core.web.filters",
    "larkspur.core.wording": "larkspur.core.engine.wording",
    "larkspur.runtime.production": "larkspur.runtime.serving",
    "larkspur.runtime.visiting": "larkspur.runtime.commands",
    "replays.api.findings": "replays.api.consequences",
    "replays.audits.comparing": "replays.audits.engine",
    "replays.audits.comparing:Finding": "replays.audits.engine:RatedUnder",
    "replays.audits.exports": "replays.audits.formats",
    "replays.audits.findings": "replays.audits.operations",
    "replays.audits.forms": "replays.audits.web.forms",
    "replays.audits.models:Finding": "replays.audits.models:Verdict",
    "replays.audits.pieces": "replays.audits.store",
    "replays.audits.refusals:NoFindings": "replays.audits.refusals:NoResults",
    "replays.audits.running": "replays.audits.operations",
    "replays.audits.tables": "replays.audits.web.tables",
    "replays.audits.views": "replays.audits.web.views",
    "replays.checks": "replays.engine.checks",
    "replays.filters": "replays.web.filters",
    "replays.forms": "replays.web.forms",
    "replays.manifests": "replays.operations",
    "replays.manifests.assertions": "replays.engine.assertions",
    "replays.manifests.consequences": "replays.operations.consequences",
    "replays.manifests.differences": "replays.queries.differences",
    "replays.manifests.differences:foremost": "replays.queries.differences:largest_changes",
    "replays.manifests.drafts": "replays.operations.drafts",
    "replays.manifests.halfhourly": "replays.queries.differences",
    "replays.manifests.operations": "replays.operations.manifests",
    "replays.manifests.outcomes": "replays.queries.summaries",
    "replays.manifests.outcomes:Crossed": "replays.queries.summaries:BoundaryCost",
    "replays.manifests.outcomes:Bearing": "replays.queries.summaries:AssertionEffect",
    "replays.manifests.outcomes:Outcome": "replays.queries.summaries:PreviewSummary",
    "replays.manifests.outlook": "replays.engine.next_runs",
    "replays.manifests.previewing": "replays.operations.previewing",
    "replays.manifests.refusals": "replays.refusals",
    "replays.manifests.replaying": "replays.operations.replaying",
    "replays.manifests.replaying:Findings": "replays.operations.replaying:BatchTotals",
    "replays.manifests.scope": "replays.queries.scope",
    "replays.manifests.signing": "replays.operations.signing",
    "replays.manifests.staleness": "replays.operations.staleness",
    "replays.panels": "replays.web.panels",
    "replays.tables": "replays.web.tables",
    "replays.verification": "replays.operations.verification",
    "replays.views": "replays.web",
    "replays.views.findings": "replays.web.consequences",
    "replays.views.manifests": "replays.web.manifests",
    "replays.views.verifications": "replays.web.verifications",
    "replays.views.writing": "replays.web.actions",
}

OLD_MODULES = {path.partition(":")[0] for path in MOVED}
OLD_PACKAGES = {module.rpartition(".")[0] for module in OLD_MODULES}


def new_path(module: str, name: str) -> tuple[str, str]:
    """Return the module that now holds an old module's name, and what it is called there."""
    target = MOVED.get(f"{module}:{name}") or MOVED.get(module, module)
    new_module, _, new_name = target.partition(":")
    return new_module, new_name or name


def _look_up(module: str, name: str) -> Any:
    """Serve as an old module's `__getattr__`, which Python asks only for names that it lacks."""
    new_module, new_name = new_path(module, name)
    if (new_module, new_name) != (module, name) and not name.startswith("__"):
        return getattr(import_module(new_module), new_name)
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


def _forward_old_names(module: ModuleType) -> None:
    vars(module).setdefault("__getattr__", partial(_look_up, module.__name__))
    if module.__name__ in OLD_PACKAGES:
        vars(module).setdefault("__path__", [])


class _KeptModule(SourceFileLoader):
    """Loads a module that still has its file, but has lost names or submodules."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _forward_old_names(module)


class _GoneModule(Loader):
    """Makes a module that has no file any more, and only forwards."""

    def exec_module(self, module: ModuleType) -> None:
        _forward_old_names(module)


class _OldPaths(MetaPathFinder):
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in OLD_MODULES and name not in OLD_PACKAGES:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or spec.origin is None:
            return ModuleSpec(name, _GoneModule())
        spec.loader = _KeptModule(name, spec.origin)
        return spec


sys.meta_path.insert(0, _OldPaths())
