"""CIVSEAT_TOKENS: which bearer token plays which seat."""

import re
import secrets

from civseat.errors import SetupError

VARIABLE = "CIVSEAT_TOKENS"
_ENTRY = re.compile(r"(?:([0-9]{1,3})\s*:\s*)?([!-~]+)")


def made_up(seats: int) -> dict[str, int]:
    return {secrets.token_urlsafe(24): seat for seat in range(seats)}


def parse(text: str, seats: int) -> dict[str, int]:
    """Each token's seat, from 0. No error repeats a token."""
    numbered: dict[str, int] = {}
    for place, entry in enumerate(filter(None, map(str.strip, text.split(","))), 1):
        found = _ENTRY.fullmatch(entry)
        if not found or entry.endswith(":"):
            raise SetupError(f"entry {place} of {VARIABLE} must be printable ASCII without spaces")
        if found[1] is None and seats > 1:
            raise SetupError(f"with {seats} seats, entry {place} of {VARIABLE} must be SEAT:TOKEN")
        if found[2] in numbered:
            raise SetupError(f"entry {place} of {VARIABLE} repeats a token")
        numbered[found[2]] = int(found[1] or 1)
    # Every seat needs a token, so it is plain whether they were counted from 0 or from 1.
    first = min(numbered.values(), default=1)
    if first > 1 or set(numbered.values()) != set(range(first, first + seats)):
        raise SetupError(f"{VARIABLE} must give each seat from 1 to {seats} a token, and no other")
    return {token: seat - first for token, seat in numbered.items()}
