"""What a page is told, in sequence, so that it can ask for only what it lacks."""

from itertools import takewhile

import msgspec


class Entries:
    """Each is [kind, turn, value]. One about the whole game has no turn."""

    def __init__(self) -> None:
        self.count = 0
        self._held: dict[object, tuple[int, bytes]] = {}  # in the sequence of their numbers

    def set(self, kind: str, turn: int | None, value: object) -> None:
        """A value that replaces the last of its kind and turn."""
        key, text = (kind, turn), msgspec.json.encode((kind, turn, value))
        if key not in self._held or self._held[key][1] != text:
            self._held.pop(key, None)
            self._hold(key, text)

    def add(self, kind: str, turn: int, values: object) -> None:
        """A list that the page joins to the earlier ones of its kind and turn."""
        if values:
            self._hold(self.count, msgspec.json.encode((kind, turn, values)))

    def _hold(self, key: object, text: bytes) -> None:
        self.count += 1
        self._held[key] = self.count, text

    def since(self, count: int) -> list[msgspec.Raw]:
        newer = takewhile(lambda held: held[0] > count, reversed(self._held.values()))
        return [msgspec.Raw(text) for _, text in newer][::-1]
