"""The embedded game as a whole: starting, saving and taking turns."""

from collections.abc import Sequence

from citar.bots.basic import BasicBot
from citar.engine import visibility
from citar.engine.game import Game

import citar
from civseat.bridge import SetupError, Surface, flag
from civseat_citar import caches, options, rivals, saving, scenarios, workarounds
from civseat_citar.engine import Engine
from civseat_citar.news import fresh_news
from civseat_citar.units.moves import resume_marches
from civseat_citar.viewpoint import Viewpoint
from civseat_generated.binding import bind_bridge
from civseat_generated.bridge import Bridge
from civseat_generated.records import Json, News, UnitMission, UnitMove

UNIT_STEPS = (UnitMove.operation, UnitMission.operation)


class Citar:
    def __init__(self, surface: Surface, chosen: Json) -> None:
        self.options = options.checked({k: v for k, v in chosen.items() if k != "scenario"})
        self._scenario = scenarios.load(chosen["scenario"]) if "scenario" in chosen else None
        self.engine = Engine()
        self._replaying = False
        self._seat_count: int = self.options.get("seats", 1)
        self._read_caches: caches.ReadCaches | None = None

    def bridge(self, seat: int) -> Bridge:
        return bind_bridge("civseat_citar", Viewpoint(self.engine, seat), "citar")

    def seats(self) -> int:
        return self._seat_count

    @staticmethod
    def checked_scenarios() -> Sequence[str]:
        return scenarios.CHECKED

    def start(self) -> Json:
        given = (self._scenario.options if self._scenario else {}) | self.options
        game = self.engine.game = Game.new(options.configuration(options.checked(given)))
        seed = game.s.config["seed"]
        bots = (player.id for player in game.majors() if player.controller == "bot")
        # As citar seeds them, so that one seed is one game there and here.
        self.engine.bots = {pid: BasicBot(seed=seed * 101 + pid) for pid in bots}
        self.engine.notes = {}
        workarounds.install(self.engine)
        staged = {"scenario": self._scenario.name} if self._scenario else {}
        if self._scenario:
            scenarios.stage(game, self._scenario)
        self.settle()
        seated = [game.player(seat).nation for seat in self._seats()]
        return options.settings(game.s.config, seated) | staged | {"engine": citar.__version__}

    def check_saved(self, settings: Json) -> None:
        if settings["engine"] != citar.__version__:
            raise SetupError(f"it was saved by citar {settings['engine']}, not {citar.__version__}")
        for name, value in self.options.items():
            if settings[name] != value:
                raise SetupError(f"it has {flag(name)} {settings[name]}, not {value}")
        if self._scenario and (had := settings.get("scenario")) != self._scenario.name:
            began = f"--scenario {had}" if had else "no scenario"
            raise SetupError(f"it began with {began}, not {self._scenario.name}")
        self._seat_count = settings["seats"]

    def snapshot(self) -> bytes:
        return saving.dump(self.engine.game, self.engine.bots, self.engine.notes)

    def restore(self, snapshot: bytes, for_replay: bool = False) -> None:
        self.engine.game, self.engine.bots, self.engine.notes = saving.load(snapshot)
        self._replaying = for_replay
        if not for_replay:  # format 1 was played on the plain engine
            workarounds.install(self.engine)
        self._read_caches = None

    def turn(self) -> int:
        return self.engine.game.turn

    def end_turn(self, seat: int) -> None:
        if self.engine.game.s.phase != "playing":
            return  # a bot in the seat has just won
        # A civilian that sights an enemy on its way hands the turn back, so that it can flee.
        if self._replaying or not resume_marches(Viewpoint(self.engine, seat)):
            self.engine.game.end_turn(seat)

    def rivals_to_move(self) -> bool:
        state = self.engine.game.s
        seated = any(state.players[seat].alive for seat in self._seats())
        return state.phase == "playing" and seated and rivals.to_move(self.engine)

    def advance(self) -> None:
        rivals.move(self.engine)

    def forfeit(self) -> None:
        rivals.forfeit(self.engine)

    def autoplay(self, seat: int, dice: int) -> None:
        rivals.stand_in(self.engine, seat, dice)

    def begin(self, step: str) -> None:
        aside = caches.set_aside(self.engine.game)
        self._read_caches = aside if step in UNIT_STEPS else None

    def settle(self) -> list[tuple[int, News]]:
        game = self.engine.game
        if self._replaying and (mover := game.s.current) in self._seats():
            resume_marches(Viewpoint(self.engine, mover))  # in format 1, as the turn began
        visibility.refresh(game)
        news = [(s, item) for s in self._seats() for item in fresh_news(Viewpoint(self.engine, s))]
        # The engine only ever appends to these, and would grow without end.
        for history in (game.s.events, game.frames, game.action_log):
            history.clear()
        del game.s.stats[:-1]  # only the last round's are ever read
        # Only a seat's happiness decides what its orders may do.
        caches.renew(game, () if self.rivals_to_move() else self._seats(), self._read_caches)
        self._read_caches = None
        return news

    def _seats(self) -> list[int]:
        return [player.id for player in self.engine.game.s.players if player.controller == "mcp"]
