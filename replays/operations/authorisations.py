"""Proposing, signing and revoking standing authorisations."""

from django.db import transaction

from billing.metering.models import Source
from larkspur.core import activity, clock, jobs
from larkspur.core.models import User
from larkspur.core.refusals import require_reason
from larkspur.core.roles import require_role
from larkspur.core.signatures import digest_of
from replays import refusals
from replays.models import StandingAuthorisation

Kind, State = StandingAuthorisation.Kind, StandingAuthorisation.State
SIGNERS = StandingAuthorisation.SIGNERS
LONGEST_AGE_DAYS = 3660


@transaction.atomic
def propose_authorisation(
    *,
    kind: str,
    max_age_days: int,
    reason: str,
    by: User | None,
    source: Source | None = None,
    stands_in_for_sign_off: bool = False,
) -> StandingAuthorisation:
    """Record a standing authorisation and ask for its signatures. Until then it covers nothing."""
    require_role(by, *SIGNERS)
    _check_terms(kind, source, max_age_days, stands_in_for_sign_off)
    terms = {
        "kind": kind,
        "source": source,
        "max_age_days": max_age_days,
        "stands_in_for_sign_off": stands_in_for_sign_off,
        "reason": require_reason(reason),
        "created_at": clock.now(),
    }
    made = StandingAuthorisation.objects.create(
        **terms, digest=digest_of(terms), author=by, state=State.AWAITING_SIGNATURES
    )
    text = f"proposed {made}, for {made.covers}: {made.reason}"
    activity.log("standingauthorisation.proposed", text, by=by, subject=made)
    made.signable.request()
    return made


def _check_terms(kind: str, source: Source | None, max_age_days: int, stands_in: bool) -> None:
    if kind not in Kind.values:
        raise refusals.UnknownKind
    if kind == Kind.LATE_READS and source is None:
        raise refusals.SourceRequired
    if kind == Kind.CONTRACTS and (source or stands_in):
        raise refusals.OnlyForLateReads(field="source" if source else "stands_in_for_sign_off")
    if not 1 <= max_age_days <= LONGEST_AGE_DAYS:
        raise refusals.AgeOutOfRange(limit=LONGEST_AGE_DAYS)


def locked(pk: int) -> StandingAuthorisation:
    """Lock an authorisation, after any sites and manifest, so that it can't be revoked in use."""
    return StandingAuthorisation.objects.select_for_update(no_key=True).get(pk=pk)


def require_signable(authorisation: StandingAuthorisation) -> None:
    if authorisation.is_decided:
        raise refusals.AuthorisationNotSignable(state=authorisation.state)


@transaction.atomic
def sign_authorisation(
    *, authorisation: StandingAuthorisation, role: str, digest: str, by: User, via: str
) -> StandingAuthorisation:
    """Record a signature. The last one puts it in force, for what is already waiting too."""
    require_role(by, *SIGNERS)
    authorisation = locked(authorisation.pk)
    require_signable(authorisation)
    if authorisation.signable.sign(by=by, role=role, digest=digest, via=via):
        authorisation.state, authorisation.activated_at = State.ACTIVE, clock.now()
        authorisation.save()
        text = f"put {authorisation} in force, for {authorisation.covers}"
        activity.log("standingauthorisation.activated", text, by=by, subject=authorisation)
        jobs.start("replays.apply_authorisations", by=None)
    return authorisation


@transaction.atomic
def revoke_authorisation(
    *, authorisation: StandingAuthorisation, by: User | None, reason: str = ""
) -> StandingAuthorisation:
    """End an authorisation, signed or not. What it has published stays."""
    require_role(by, *SIGNERS)
    authorisation = locked(authorisation.pk)
    if authorisation.state == State.REVOKED:
        raise refusals.AlreadyRevoked
    authorisation.state, authorisation.revoked_at = State.REVOKED, clock.now()
    authorisation.revoked_by, authorisation.revoked_because = by, reason.strip()
    authorisation.save()
    text = ": ".join(filter(None, [f"revoked {authorisation}", authorisation.revoked_because]))
    activity.log("standingauthorisation.revoked", text, by=by, subject=authorisation)
    return authorisation
