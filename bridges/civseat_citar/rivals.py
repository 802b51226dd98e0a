"""Steps the bots, which the engine leaves to its caller."""

from citar.bots.basic import BasicBot

from civseat_citar.diplomacy.negotiations import screen_offers
from civseat_citar.engine import Engine
from civseat_citar.viewpoint import Viewpoint

PAUSED = "paused_bot"  # the bot that has played its turn but not ended it


def to_move(engine: Engine) -> bool:
    """Whether a bot has something to do before any seat does, or a dead player's turn must end."""
    if not engine.game.player(engine.game.s.current).alive:
        return True
    if engine.game.s.current not in engine.bots:
        return False
    return PAUSED not in engine.notes or not _awaits_seat(engine)


def move(engine: Engine) -> None:
    """Play the current bot's turn, and whatever city-states and barbarians follow it.

    Its offers would lapse with its turn, so the turn stays open until the seats have answered.
    """
    game = engine.game
    pid = game.s.current
    if not game.player(pid).alive:
        forfeit(engine)
        return
    if engine.notes.pop(PAUSED, None) != pid:
        engine.bots[pid].play_turn(game, pid, end_turn=False)
        haggle(engine)
        for player in game.majors():
            if player.id not in engine.bots:
                screen_offers(Viewpoint(engine, player.id))
    if game.s.phase != "playing":
        return
    if _awaits_seat(engine):
        engine.notes[PAUSED] = pid
    else:
        game.end_turn(pid)


def stand_in(engine: Engine, seat: int, dice: int) -> None:
    """A bot decides for a seat, which keeps a seat's handicaps and fog."""
    game = engine.game
    key = -1 - seat  # so that its plans are saved with the rivals', and the seat is not one of them
    if key not in engine.bots:
        engine.bots[key] = BasicBot(seed=game.s.config["seed"] * 101 + seat + dice * 1_000_003)
    bot = engine.bots[key]
    bot.play_turn(game, seat, end_turn=False)
    haggle(engine)
    bot.handle_negotiations(game, seat)
    haggle(engine)


def forfeit(engine: Engine) -> None:
    engine.notes.pop(PAUSED, None)
    engine.game.end_turn(engine.game.s.current)


def _awaits_seat(engine: Engine) -> bool:
    state = engine.game.s
    return any(
        talk["status"] == "open" and talk["proposal"] and talk["awaiting"] not in engine.bots
        for talk in state.negotiations
        if talk["initiator"] == state.current and state.players[talk["responder"]].alive
    )


def haggle(engine: Engine) -> None:
    """Let the bots answer every offer that waits for one of them."""
    game = engine.game
    for talk in game.s.negotiations:
        while talk["status"] == "open" and talk["awaiting"] in engine.bots:
            said = len(talk["history"])
            engine.bots[talk["awaiting"]].respond(game, talk["awaiting"], talk["id"])
            if len(talk["history"]) == said:
                break
