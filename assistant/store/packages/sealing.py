"""Encryption by a passphrase: scrypt gives the key, and AES-256-GCM hides and authenticates."""

import os
from typing import NamedTuple
from unicodedata import normalize

from assistant.model.errors import InputError

SIGNATURE = b"Foreword sealed "
_HEADER = SIGNATURE + b"\1"  # another version may derive its key otherwise
_SALT, _NONCE = 16, 12
_COST = 2**17  # with blocks of 8, this takes 128 MB


class Locked(InputError):
    """The passphrase is missing or wrong."""


class Key(NamedTuple):
    salt: bytes
    secret: bytes

    @classmethod
    def new(cls, passphrase: str) -> "Key":
        return cls.derived(passphrase, os.urandom(_SALT))

    @classmethod
    def derived(cls, passphrase: str, salt: bytes) -> "Key":
        from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

        typed = normalize("NFKC", passphrase).encode(errors="replace")  # keyboards differ
        return cls(salt, Scrypt(salt, 32, _COST, 8, 1).derive(typed))


def seal(data: bytes | memoryview, key: Key) -> tuple[bytes, bytes]:
    """The header, and what follows it."""
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    header = _HEADER + key.salt + (nonce := os.urandom(_NONCE))
    return header, AESGCM(key.secret).encrypt(nonce, data, header)


def unseal(name: str, data: bytes, passphrase: str | None) -> tuple[bytes, Key]:
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.ciphers.aead import AESGCM

    size = len(_HEADER) + _SALT + _NONCE
    if len(data) < size:
        raise InputError(f"{name} is cut short. Ask for it again.")
    if not data.startswith(_HEADER):
        raise InputError(f"{name} was made by a newer Foreword. Update Foreword to open it.")
    if not passphrase:
        raise Locked(f"{name} is encrypted. Give its passphrase.")
    header = data[:size]
    key = Key.derived(passphrase, header[len(_HEADER) : -_NONCE])
    try:
        return AESGCM(key.secret).decrypt(header[-_NONCE:], memoryview(data)[size:], header), key
    except InvalidTag:
        raise Locked(
            f"That passphrase does not open {name}. If you are sure of it, the file is damaged."
        ) from None
