"""Opens a saved game of format 1, by replaying its last turn's steps, once."""

import logging

from civseat.bridge import SavedGame
from civseat.core.host import Host
from civseat.core.refusal import Refusal
from civseat.core.surface import Call, Surface
from civseat.match.keeper import ADVANCE, END_TURN, FORFEIT
from civseat.store.database import Store
from civseat.store.format1 import Step
from civseat_generated.records import News

log = logging.getLogger(__name__)


def migrate(surface: Surface, kind: str, game: SavedGame, store: Store) -> None:
    """The file changes in one transaction, or not at all."""
    if (turn := store.snapshot_turn()) is None:
        raise store.damaged("it has no snapshot")
    snapshot, steps = store.snapshot(turn), store.format_1_steps(turn)
    fault, rewind_to = f"the snapshot of turn {turn} holds no game", turn - 1
    try:
        game.restore(snapshot, for_replay=True)
        fault, rewind_to = f"a step of turn {turn} cannot be replayed", turn
        refused = [step for step in steps if not _replay(surface, kind, game, step)]
    except Exception as error:
        log.exception(fault)
        raise store.damaged(fault, rewind_to) from error
    with store.transaction():
        store.upgrade()
        store.save(game.turn(), game.snapshot())
        for step in refused:
            order = f"{surface.operations[step.kind].title} {step.arguments}"
            text = f"This release of civseat refuses an order of this turn, now undone: {order}"
            log.warning(text)
            store.add_news(step.seat or 0, News(turn=turn, text=text))


def _replay(surface: Surface, kind: str, game: SavedGame, step: Step) -> bool:
    """False if today's rules refuse the step. Its news was stored when it was first taken."""
    before = game.snapshot()
    turn_steps = {
        ADVANCE: game.advance,
        FORFEIT: game.forfeit,
        END_TURN: lambda: game.end_turn(step.seat or 0),
    }
    try:
        host = Host(surface, kind, game.bridge(step.seat or 0))
        work = turn_steps.get(step.kind) or host.plan(
            Call(surface.operations[step.kind], step.arguments)
        )
        game.begin(step.kind)
        work()
    except Refusal:
        game.restore(before, for_replay=True)
        return False
    game.settle()
    return True
