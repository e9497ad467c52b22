"""Signatures on manifests and retractions: one per role, each by a different person."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Model, QuerySet

from larkspur.core import activity, clock, jobs
from larkspur.core.accounts.second_factor import require_second_factor
from larkspur.core.models import Signature, User
from larkspur.core.models.records import subject_key
from larkspur.core.refusals import Conflict, Refusal
from larkspur.core.roles import Role, require_role


class RoleDoesNotSign(Refusal):
    code = "role_does_not_sign"
    message = "This is signed by: {roles}."
    field = "role"


class WrongDigest(Conflict):
    code = "wrong_digest"
    message = "That is not the digest of what awaits signatures. Read it again, then sign."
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


def digest_of(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True, default=str).encode()).hexdigest()


@dataclass(frozen=True)
class Signable:
    """What is put before the signers. A new digest starts again with no signatures."""

    subject: Model
    digest: str
    roles: Sequence[Role]
    boundaries: Sequence[str] = ()

    def signatures(self) -> QuerySet[Signature]:
        found = Signature.objects.filter(subject=subject_key(self.subject), digest=self.digest)
        return found.select_related("signer").order_by("id")

    def missing_roles(self) -> list[Role]:
        signed = {signature.role for signature in self.signatures()}
        return [role for role in self.roles if role not in signed]

    def places(self) -> list[tuple[Role, Signature | None]]:
        """Each role that must sign, with its signature if it has."""
        signed = {signature.role: signature for signature in self.signatures()}
        return [(role, signed.get(role)) for role in self.roles]

    def roles_open_to(self, user: User) -> list[Role]:
        """The roles in which this person could sign now."""
        places = self.places()
        if any(signature and signature.signer == user for _, signature in places):
            return []
        return [role for role, signature in places if not signature and user.has_role(role)]

    def request(self) -> None:
        """Let those who can sign be told."""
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
        Signature.objects.create(
            subject=subject_key(self.subject),
            digest=digest,
            role=role,
            signer=by,
            boundaries=list(self.boundaries),
            via=via,
            signed_at=clock.now(),
        )
        text = f"signed {self.subject} as {Role(role).label.lower()}"
        activity.log(f"{self.subject._meta.model_name}.signed", text, by=by, subject=self.subject)
        return not self.missing_roles()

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
