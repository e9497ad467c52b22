"""The guide on the demo's home page. How far the story has got is read from what people did."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.conf import settings
from django.http import HttpRequest

from billing.notices.models import EligibilityRun, Retraction
from larkspur.console.demo.loads import FLEX_DAY
from larkspur.console.demo.queries import Demo, demo
from larkspur.console.queries.checklist import Path, Step, link
from larkspur.console.schedule.queries import keeper
from larkspur.core import clock
from larkspur.core.engine.halfhours import ONE_DAY
from larkspur.core.models import Job
from larkspur.core.roles import Role
from replays.audits.queries import AUDITS
from replays.models import Manifest
from replays.queries import MANIFESTS

State, Mode = Manifest.State, Manifest.Mode
_FOLLOWED = "demo_chapter"
_RESET_FIRST = "You chose the other ending. Reset the demo to play this one."


@dataclass(frozen=True)
class Chapter(Path):
    """`outcome` is what to look at when it is over. With an `obstacle`, it can't be played now."""

    title: str
    outcome: str
    outcome_url: str
    obstacle: str = ""
    download_url: str = ""

    @property
    def running_schedule(self) -> Job | None:
        return keeper()


@dataclass(frozen=True)
class Guide:
    demo: Demo
    chapters: Sequence[Chapter]


def guide() -> Guide | None:
    if not (played := demo()):
        return None
    story = _Story(played)
    chapters = [story.reproducing(), story.restating(), story.undoing(), story.audit()]
    return Guide(played, [_numbered(each, number) for number, each in enumerate(chapters, 1)])


def followed_chapter(request: HttpRequest) -> Chapter | None:
    """Return the chapter whose button the user pressed, until they are back on the home page."""
    session = getattr(request, "session", {})
    if request.path == link("home"):
        session.pop(_FOLLOWED, None)
    number = request.GET.get("chapter") or session.get(_FOLLOWED)
    if not number or not (shown := guide()):
        return None
    session[_FOLLOWED] = number[:2]
    return {str(n): chapter for n, chapter in enumerate(shown.chapters, 1)}.get(number)


def _numbered(chapter: Chapter, number: int) -> Chapter:
    """Return the chapter with its number in each step's address, so that the page can show it."""

    def numbered(url: str) -> str:
        return url and f"{url}{'&' if '?' in url else '?'}chapter={number}"

    return replace(chapter, steps=[replace(s, url=numbered(s.url)) for s in chapter.steps])


class _Story:
    def __init__(self, played: Demo) -> None:
        self.demo = played
        live = list(MANIFESTS.exclude(state__in=[State.CANCELLED, State.REFUSED]))
        releasing = [each for each in live if played.backlog.pk in each.deliveries]
        self.draft = next((m for m in live if m.drafted_for_id == played.current_horizon), None)
        self.reproduce = _furthest([m for m in releasing if m.mode == Mode.REPRODUCE])
        self.restate = _furthest([m for m in releasing if m.mode == Mode.RESTATE])
        self.undo = _furthest([m for m in live if self._undoes_the_flex_day(m)])

    def reproducing(self) -> Chapter:
        decline = Step(
            "Decline the flex day",
            "Cancel the RESTATE that was drafted for 8 June.",
            Role.ANALYST,
            link("manifest-cancel", self.draft.pk) if self.draft else "",
            not self.draft,
        )
        write = self._write("REPRODUCE", "“As rated”", self.reproduce)
        return Chapter(
            [decline, write, _sign(self.reproduce, Role.ANALYST), _move_on(self.reproduce)],
            "Keep June's meaning",
            "8 notices. The bakery peaked at 18.02 kW, and stays on Flex.",
            link("notices"),
            _RESET_FIRST if _is_published(self.restate) else "",
        )

    def restating(self) -> Chapter:
        write = self._write("RESTATE", "“As known now”", self.restate)
        signing = [_sign(self.restate, role) for role in Manifest.SIGNERS[Mode.RESTATE]]
        return Chapter(
            [write, *signing, _move_on(self.restate)],
            "Or restate it",
            "50 notices. The bakery peaked at 28.558 kW, and moves: two people signed for that.",
            link("notices"),
            _RESET_FIRST if _is_published(self.reproduce) else "",
        )

    def undoing(self) -> Chapter:
        scope = {"first_day": FLEX_DAY, "last_day": FLEX_DAY, "subjects": "calendars"}
        write = Step(
            "Restate 8 June back",
            f"Choose RESTATE and “As known earlier”, with horizon {self.demo.original_horizon}.",
            Role.ANALYST,
            link("manifest-add", **scope, reason="Undo the flex day of 8 June."),
            bool(self.undo),
        )
        drafted = Retraction.objects.exclude(state=Retraction.State.CANCELLED).exclude(
            snapshot=None
        )
        retraction = drafted.order_by("id").first()
        signing = [_sign(self.undo, role) for role in Manifest.SIGNERS[Mode.RESTATE]]
        signing += [_sign(retraction, role, "retraction") for role in Retraction.SIGNERS]
        return Chapter(
            [write, *signing],
            "Then think better of it",
            "42 notices are retracted in writing, and entered in the register of errors.",
            link("notice-errors"),
            "" if _move_on(self.restate).is_done else "Restate June first, and let its notices go.",
        )

    def audit(self) -> Chapter:
        audit = AUDITS.filter(summary__isnull=False).first()
        step = Step(
            "Audit the export",
            "Another pipeline replayed only the late meter points, against the new calendar.",
            Role.ANALYST,
            self.demo.audit_url,
            bool(audit),
        )
        return Chapter(
            [step],
            "What Larkspur can't produce",
            "41 sites moved, the bakery at a mixed 28.082 kW, and nobody had decided it.",
            audit.get_absolute_url() if audit else "",
            download_url=self.demo.export_url,
        )

    def _write(self, mode: str, horizon: str, written: Manifest | None) -> Step:
        url = link("manifest-add", deliveries=self.demo.backlog.pk)
        detail = f"Choose {mode} and {horizon}, and read the preview."
        return Step("Release the parked reads", detail, Role.ANALYST, url, bool(written))

    def _undoes_the_flex_day(self, manifest: Manifest) -> bool:
        is_earlier = manifest.horizon is not None and manifest.horizon < self.demo.current_horizon
        return manifest.mode == Mode.RESTATE and is_earlier and FLEX_DAY in manifest.days


def _furthest(newest_first: Sequence[Manifest]) -> Manifest | None:
    return max(newest_first, key=_is_published, default=None)


def _is_published(manifest: Manifest | None) -> bool:
    return bool(manifest and manifest.snapshot)


def _sign(subject: Manifest | Retraction | None, role: Role, name: str = "manifest") -> Step:
    title = f"{'Sign' if role == Role.ANALYST else 'Countersign'} the {name}"
    if subject is None:
        return Step(title, "", role, "", is_done=False)
    is_done = role not in subject.signable.missing_roles() and subject.state != State.STALE
    detail = f"Read what the {name} will do, then press Sign."
    return Step(title, detail, role, subject.get_absolute_url(), is_done)


def _move_on(manifest: Manifest | None) -> Step:
    """A run from before the manifest doesn't count: someone moved the clock early."""
    previewed = manifest.preview.job_id if manifest and manifest.preview else None
    runs = EligibilityRun.objects.filter(dry_run=False, job__state=Job.State.DONE)
    is_done = _is_published(manifest) and runs.filter(job__gt=previewed).exists()
    day = settings.TERMS.next_eligibility_run(clock.today() + ONE_DAY)
    url = link("clock-move", now=f"{day}T09:00")
    return Step("Move the clock", "To the next eligibility run.", Role.ADMIN, url, is_done)
