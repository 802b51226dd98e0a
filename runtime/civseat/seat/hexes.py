"""Hex arithmetic. In both games, odd rows are shifted half a plot east."""

from collections.abc import Iterator

from civseat_generated.records import Geometry

Place = tuple[int, int]


def distance(geometry: Geometry, one: Place, other: Place) -> int:
    rows = other[1] - one[1]
    across = (other[0] - other[1] // 2) - (one[0] - one[1] // 2)
    shifts = (-geometry.width, 0, geometry.width) if geometry.wraps else (0,)
    return min(max(abs(across + s), abs(rows), abs(across + s + rows)) for s in shifts)


def neighbours(geometry: Geometry, place: Place) -> Iterator[Place]:
    x, y = place
    west = x - 1 + y % 2
    for column, row in (
        (x - 1, y),
        (x + 1, y),
        *((west + d, y + r) for d in (0, 1) for r in (-1, 1)),
    ):
        if 0 <= row < geometry.height and (geometry.wraps or 0 <= column < geometry.width):
            yield column % geometry.width, row
