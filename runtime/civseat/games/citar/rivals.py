"""Steps the bots, which the engine leaves to its caller."""

from civseat.games.citar.engine import Engine


def to_move(engine: Engine) -> bool:
    """Whether a bot has something to do before any seat does."""
    return engine.game.s.current in engine.bots


def move(engine: Engine) -> None:
    """Play the current bot's turn, and whatever city-states and barbarians follow it."""
    game = engine.game
    pid = game.s.current
    engine.bots[pid].play_turn(game, pid, end_turn=False)
    haggle(engine)
    if game.s.phase == "playing":
        game.end_turn(pid)


def haggle(engine: Engine) -> None:
    """Let the bots answer every offer that waits for one of them."""
    game = engine.game
    for talk in game.s.negotiations:
        while talk["status"] == "open" and talk["awaiting"] in engine.bots:
            said = len(talk["history"])
            engine.bots[talk["awaiting"]].respond(game, talk["awaiting"], talk["id"])
            if len(talk["history"]) == said:
                break
