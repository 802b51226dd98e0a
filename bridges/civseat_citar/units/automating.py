"""An automated worker's turn, steered by the known map alone."""

from contextlib import suppress

from citar.engine import automation, workers
from citar.engine.game import ActionError
from citar.engine.state import Unit

from civseat_citar.units.base import stand_down
from civseat_citar.units.known import known_world
from civseat_citar.units.moves import plan_route, walk
from civseat_citar.viewpoint import Viewpoint

JOBS_TRIED = 4  # the best ones; no known way may lead to some


def work(pov: Viewpoint, unit: Unit, claimed: set[int]) -> None:
    """Take shelter, go on building, or go to the best job that no other worker has claimed."""
    known, begun = known_world(pov), pov.game.tile(unit.idx).build
    cities = [city.idx for city in pov.game.player_cities(pov.pid)]
    if unit.idx in cities and automation._enemy_near(known, unit, 2):
        pass  # it stays behind the walls
    elif automation._civilian_in_danger(known, unit):
        if cities:
            shelter = min(cities, key=lambda index: known.grid.distance(index, unit.idx))
            unit = _go(pov, unit, shelter) or unit
    elif begun and begun[0][1] >= 0 and workers.unit_can_build(known, unit, begun[0][0]):
        claimed.add(unit.idx)
    else:
        unit = _take_job(pov, unit, claimed)
    stand_down(unit)
    unit.activity = "automate"


def _take_job(pov: Viewpoint, unit: Unit, claimed: set[int]) -> Unit:
    passed_over = set(claimed)
    for _ in range(JOBS_TRIED):
        if not (job := automation.worker_jobs(known_world(pov), unit, passed_over)):
            break
        index, improvement = job
        if moved := _go(pov, unit, index):
            claimed.add(index)
            if moved.idx == index:
                with suppress(ActionError):  # the plot has changed since it was last seen
                    workers.start_build(pov.game, moved, improvement)
            return moved
        passed_over.add(index)
    return unit


def _go(pov: Viewpoint, unit: Unit, index: int) -> Unit | None:
    """The unit after this turn's walk to a plot, or None if no known way leads there."""
    if index == unit.idx:
        return unit
    route = plan_route(pov, unit, index)
    return None if isinstance(route, str) else walk(pov, unit, route)[0]
