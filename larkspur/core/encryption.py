"""Encrypting the secrets that Larkspur must read back, so that a backup doesn't give them away.

A stored secret is "fernet:FINGERPRINT:TOKEN". The fingerprint says which secret key opens it.
"""

import base64
import hashlib

from cryptography.fernet import Fernet, InvalidToken
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from django.conf import settings

from larkspur.core.refusals import Conflict

_PREFIX = "fernet:"


class KeyMissing(Conflict):
    code = "secret_key_missing"
    message = (
        "The secret for this was encrypted with the key {fingerprint}, which this server lacks. "
        "Its operator can add that key to LARKSPUR_OLD_SECRET_KEYS, or an admin can replace the "
        "secret."
    )


class SecretDamaged(Conflict):
    code = "secret_damaged"
    message = "The stored secret for this is damaged. An admin can replace it."


def fingerprint(key: str) -> str:
    """Return the start of a key's SHA-256, which an operator can check with `sha256sum`."""
    return hashlib.sha256(key.encode()).hexdigest()[:12]


def known_keys() -> dict[str, str]:
    """Return the present key and the old ones, by fingerprint."""
    keys = [settings.SECRET_KEY, *settings.LARKSPUR_OLD_SECRET_KEYS]
    return {fingerprint(key): key for key in keys}


def key_needed_by(stored: str) -> str | None:
    """Return the fingerprint of the key that opens a secret, or None if it isn't encrypted."""
    return stored.split(":")[1] if stored.startswith(_PREFIX) else None


def encrypt(secret: str) -> str:
    key = settings.SECRET_KEY
    return f"{_PREFIX}{fingerprint(key)}:{_cipher(key).encrypt(secret.encode()).decode()}"


def decrypt(stored: str) -> str:
    """Return the secret. One that an earlier release stored unencrypted is returned as it is."""
    if (needed := key_needed_by(stored)) is None:
        return stored
    if (key := known_keys().get(needed)) is None:
        raise KeyMissing(fingerprint=needed)
    try:
        return _cipher(key).decrypt(stored.rpartition(":")[2]).decode()
    except InvalidToken:
        raise SecretDamaged from None


def renewed(stored: str) -> str:
    """Return the secret encrypted with the present key, or unchanged if it can't be opened."""
    if not stored or key_needed_by(stored) == fingerprint(settings.SECRET_KEY):
        return stored
    try:
        return encrypt(decrypt(stored))
    except (KeyMissing, SecretDamaged):
        return stored


def _cipher(key: str) -> Fernet:
    derived = HKDF(SHA256(), 32, salt=None, info=b"larkspur secrets at rest").derive(key.encode())
    return Fernet(base64.urlsafe_b64encode(derived))
