"""Signatures on a decision: one per role, each by a different person who still holds that role."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db.models import Exists, F, Model, OuterRef, Q, QuerySet

from larkspur.core import activity, clock, jobs
from larkspur.core.accounts import credentials
from larkspur.core.accounts.queries import require_second_factor
from larkspur.core.models import Signature, User
from larkspur.core.models.records import subject_key
from larkspur.core.refusals import Conflict, Refusal
from larkspur.core.roles import Role, require_role

_SIGNER_HOLDS_ROLE = Q(signer__is_active=True, signer__roles__contains=[F("role")])


class RoleDoesNotSign(Refusal):
    code = "role_does_not_sign"
    message = "This is signed by: {roles}."
    field = "role"


class WrongDigest(Conflict):
    code = "wrong_digest"
    message = "This is not the version that you read: its fingerprint differs. Read it again."
    field = "digest"


class WrongBoundaries(Refusal):
    code = "wrong_boundaries"
    message = "A signature must name exactly the boundaries crossed: {crossed}."
    field = "boundaries"


class SignedTwice(Conflict):
    code = "signed_twice"
    message = "You have signed this already. Each signature must come from a different person."


class RoleAlreadySigned(Conflict):
    code = "role_already_signed"
    message = "{signature} has signed this already."
    field = "role"


class OneAdminBehindBoth(Conflict):
    code = "one_admin_behind_both"
    message = (
        "{admin} could have given both this signature and {signer}'s, being behind both "
        "credentials. Sign with a password, identity or token that doesn't come from {admin}."
    )


def digest_of(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()


def signatures_of(signables: Sequence["Signable"]) -> dict[int, list[Signature]]:
    """Return the signatures that count for each subject, by its id, in one query."""
    found = defaultdict(list)
    subjects = [subject_key(signable.subject) for signable in signables]
    for signature in _of_latest_rounds().filter(subject__in=subjects):
        found[signature.subject, signature.digest].append(signature)
    return {
        signable.subject.pk: [
            signature
            for signature in found[subject_key(signable.subject), signable.digest]
            if signable.is_decided or signature.signer.has_role(signature.role)
        ]
        for signable in signables
    }


def _of_latest_rounds() -> QuerySet[Signature]:
    later = Signature.objects.filter(
        subject=OuterRef("subject"), digest=OuterRef("digest"), round__gt=OuterRef("round")
    )
    return Signature.objects.filter(~Exists(later)).select_related("signer").order_by("id")


@dataclass(frozen=True)
class Signable:
    """A signable is what is put before the signers. A new digest starts with no signatures.

    Until the subject is decided, a signature lapses if its signer is deactivated or loses the role.
    """

    subject: Model
    digest: str
    roles: Sequence[Role]
    boundaries: Sequence[str] = ()

    @property
    def is_decided(self) -> bool:
        return bool(getattr(self.subject, "is_decided", False))

    def signatures(self) -> QuerySet[Signature]:
        """Return the signatures that count."""
        given = self._given()
        return given if self.is_decided else given.filter(_SIGNER_HOLDS_ROLE)

    def lapsed(self) -> QuerySet[Signature]:
        """Return the signatures that have stopped counting and have to be given again."""
        given = self._given()
        return given.none() if self.is_decided else given.exclude(_SIGNER_HOLDS_ROLE)

    def set_aside(self) -> QuerySet[Signature]:
        """Return every signature on this digest that doesn't count, earlier rounds included."""
        given = Signature.objects.filter(subject=subject_key(self.subject), digest=self.digest)
        return given.exclude(pk__in=self.signatures()).select_related("signer").order_by("id")

    def _given(self) -> QuerySet[Signature]:
        return _of_latest_rounds().filter(subject=subject_key(self.subject), digest=self.digest)

    def missing_roles(self) -> list[Role]:
        signed = {signature.role for signature in self.signatures()}
        return [role for role in self.roles if role not in signed]

    def places(self) -> list[tuple[Role, Signature | None]]:
        """Return each role that must sign, with its signature if it has one."""
        signed = {signature.role: signature for signature in self.signatures()}
        return [(role, signed.get(role)) for role in self.roles]

    def roles_open_to(self, user: User) -> list[Role]:
        """Return the roles in which this person could sign now."""
        places = self.places()
        if any(signature and signature.signer == user for _, signature in places):
            return []
        return [role for role, signature in places if not signature and user.has_role(role)]

    def request(self) -> None:
        """Ask the people who can sign for their signatures."""
        key = subject_key(self.subject)
        jobs.announce("signatures_wanted", what=str(self.subject), subject=key, digest=self.digest)

    def sign(
        self, *, by: User, role: str, digest: str, boundaries: Iterable[str] = (), via: str
    ) -> bool:
        """Record a signature and say whether it was the last. The caller has locked the subject."""
        self._require_signer(by, role)
        if digest != self.digest:
            raise WrongDigest
        if set(boundaries) != set(self.boundaries):
            raise WrongBoundaries(crossed=", ".join(self.boundaries) or "none")
        self._require_unsigned(by, role)
        self.require_separate_admins(by)
        credential = credentials.in_use(by)
        Signature.objects.create(
            subject=subject_key(self.subject),
            digest=digest,
            role=role,
            signer=by,
            boundaries=list(self.boundaries),
            via=via,
            credential=credential.kind,
            issuers=credential.issuers,
            signed_at=clock.now(),
            round=self._round_to_sign_in(),
        )
        text = f"signed {self.subject} as {Role(role).label.lower()}"
        activity.log(f"{self.subject._meta.model_name}.signed", text, by=by, subject=self.subject)
        return not self.missing_roles()

    def require_separate_admins(self, by: User) -> None:
        """Where that is asked for, refuse a signer if one person could be both them and another."""
        if not settings.LARKSPUR_SIGNERS_NEED_SEPARATE_ADMINS:
            return
        behind_this = [by.username, *credentials.in_use(by).issuers]
        for signature in self.signatures():
            signer, issuers = signature.signer, signature.issuers
            if issuers is None:
                issuers = credentials.behind_any_of(signer)
            for name in behind_this:
                if name in (signer.username, *issuers):
                    raise OneAdminBehindBoth(admin=name, signer=signer)

    def _round_to_sign_in(self) -> int:
        """Start a new round after a lapse, so that a signer who comes back has to sign again."""
        if lapsed := self.lapsed().first():
            text = f"set aside the signature of {lapsed}, who no longer holds that role"
            action = f"{self.subject._meta.model_name}.signature_lapsed"
            activity.log(action, text, by=None, subject=self.subject)
            return lapsed.round + 1
        return self._given().values_list("round", flat=True).first() or 0

    def _require_signer(self, by: User, role: str) -> None:
        if role in Role.values:
            require_role(by, Role(role))
        if role not in self.roles:
            raise RoleDoesNotSign(roles=" and ".join(self.roles))
        require_second_factor(by)

    def _require_unsigned(self, by: User, role: str) -> None:
        signatures = list(self.signatures())
        if any(signature.signer == by for signature in signatures):
            raise SignedTwice
        for signature in signatures:
            if signature.role == role:
                raise RoleAlreadySigned(signature=signature)
