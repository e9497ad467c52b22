"""The jobs that the story of one site doesn't reach also meet a fault at each statement."""

from collections import Counter

import pytest

from larkspur.core import jobs
from larkspur.core.jobs import runner
from larkspur.core.jobs.kinds import KINDS
from larkspur.core.models import Job
from tests.faults import story
from tests.security.story import MONDAY, TUESDAY, Story
from tests.support.faults import Contents, failing_each_statement

# Nothing in the stories starts these. Most follow an upgrade.
STARTED_BY_HAND = {
    "cutover.reopen": {"adjustment": 1},
    "invoices.freeze": {},
    "invoices.survey": {},
    "metering.check_stored_files": {"last": 1000},
    "notices.freeze_earlier": {},
    "reminders.deadlines": {},
    "replays.upgrade_drafts": {},
}


def kinds_in_the_story_of_one_site():
    with story.undone():
        story.set_up()
        story.play(*story.ACTS)
        return set(Job.objects.values_list("kind", flat=True))


@pytest.mark.full
def test_a_fault_at_any_statement_of_any_kind_of_job_changes_nothing(committed, monkeypatch):
    """The first step at each stage of each kind is swept. The attempt that gets through stands."""
    elsewhere, faults, run = kinds_in_the_story_of_one_site(), Counter(), runner._run

    def sweep(step):
        kind = Job.objects.get(pk=step.job_id).kind
        if kind in elsewhere or faults[kind, step.stage]:
            return run(step)
        contents = Contents()
        for statement in failing_each_statement(lambda: run(step)):
            assert contents.changed_tables() == [], (kind, statement)
            faults[kind, step.stage] += 1

    monkeypatch.setattr(runner, "_run", sweep)
    office = Story()
    names = office.play()
    office.change("analyst", f"manifests/{names['manifest']}/cancel/")
    office.send("analyst", "read-checks/", first_day=MONDAY, last_day=TUESDAY)
    office.send("billing_ops", "unbilled-days/bill/")
    for kind, args in STARTED_BY_HAND.items():
        jobs.start(kind, by=None, **args)
    jobs.drain()

    print(f"{faults.total()} faults")
    assert not Job.objects.exclude(state="done").exists()
    assert story.differences() == []
    ours = {name for name, kind in KINDS.items() if not kind.begin.__module__.startswith("tests")}
    assert ours - elsewhere - {kind for kind, _ in faults} == set()
