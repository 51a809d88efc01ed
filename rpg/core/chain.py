"""The hash chain's arithmetic."""

from hashlib import sha256

GENESIS = "0" * 64
CHECKPOINT_DIGITS = 32


def link_hash(previous: str, public: str) -> str:
    return sha256(f"{previous}\n{public}".encode()).hexdigest()


def seal_of(sealed: str | None) -> str | None:
    return None if sealed is None else sha256(sealed.encode()).hexdigest()


def checkpoint(number: int, entry_hash: str) -> str:
    return f"{number}-{entry_hash[:CHECKPOINT_DIGITS]}"
