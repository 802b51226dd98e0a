"""Which of the peer's units and cities is which of ours, since each side numbers its own."""

from collections import Counter

from bench.wire import Wire
from civseat.core.surface import Json


class Pairing:
    def __init__(self, ours: Wire, theirs: Wire) -> None:
        self._ours, self._theirs = ours, theirs
        self.ids: dict[int, int] = {}  # the peer's, by ours

    def update(self) -> bool:
        """Pair what has the same type and plot. False if the two games differ.

        A unit on a long move may stand anywhere: the peer moves it as a turn begins, and civseat
        as the turn ends.
        """
        ours, theirs = [], []
        for what in ("units", "cities"):
            ours += self._ours.must("inspect", {"what": what}).json
            theirs += self._theirs.must(f"get_{what}", {}).json
        marchers = []
        for row in ours:
            twin = next((other for other in theirs if _place(other) == _place(row)), None)
            if twin:
                self.ids[row["id"]] = twin["id"]
                theirs.remove(twin)
            else:
                marchers.append(row.get("doing", "").startswith("move to") and row["type"])
        return Counter(marchers) == Counter(row.get("type") for row in theirs)


def _place(row: Json) -> tuple[object, ...]:
    return row.get("type"), row.get("pop"), row["x"], row["y"]
