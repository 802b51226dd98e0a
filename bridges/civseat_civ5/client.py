"""Talks to the game's side in its own terms, and takes in what every answer carries."""

import logging
from typing import Any

import msgspec

from civseat.bridge import Refusal, Surface, Unavailable, Witness
from civseat_civ5.decoding import typed
from civseat_civ5.link import AtMenu, Link, NotRun
from civseat_civ5.tuner import Garbled, Silence, Tuner, TunerError
from civseat_generated import records as r
from civseat_generated import refusals as why

Request = tuple[str, str, object]  # a phase, a name, and its arguments
log = logging.getLogger(__name__)


class LuaError(Exception):
    """civseat's Lua failed in the game."""


class Busy(Exception):
    """The game is in the middle of something, and takes no order just now."""


class _Greeting(msgspec.Struct):
    number: int
    game: r.Json


class _Answer(_Greeting):
    sightings: r.Json | tuple[()]  # Lua's empty table comes as a list
    results: list[r.Json | tuple[()]]
    faults: list[str] = []  # of the watchers, which fail without failing the request


class Client:
    witness: Witness

    def __init__(self, surface: Surface, address: tuple[str, int]) -> None:
        self.surface = surface
        self.tuner = Tuner(address)
        self.link = Link(self.tuner)
        self.clock: r.Clock | None = None
        self.news: list[r.News] = []
        self.constants: dict[str, Any] = {}  # facts that are fixed for a loaded game
        self._told = 0  # the number of the last answer that arrived
        self._logged: set[str] = set()

    def ask(self, *requests: Request) -> list[r.Json]:
        """One round trip. Raises Unavailable if nothing ran, and TunerError if it may have."""
        try:
            answer = self._request({"requests": requests, "told": self._told})
        except NotRun as error:
            raise self.unavailable(error.__cause__) from error
        if "error" in answer:
            raise LuaError(answer["error"])
        self.clock, news = _checked(answer, requests)
        self._told = answer["number"]
        self.witness.found(answer["game"], self.clock.turn, answer.get("loaded", False))
        if "results" not in answer:
            # Fresh Lua does nothing until it is told what the seat saw before.
            self.constants.clear()
            return self.ask(("recall", "", self.witness.recall()), *requests)[1:]
        self.news += news
        for fault in set(answer.get("faults", ())) - self._logged:
            self._logged.add(fault)
            log.warning("some news or map memory is lost, because civseat's Lua failed: %s", fault)
        if answer["sightings"]:
            self.witness.remember(answer["sightings"])
        results: list[r.Json] = answer["results"]
        return results

    def _request(self, request: r.Json) -> r.Json:
        """Once more if the connection drops. The Lua knows an order that it has sent already."""
        try:
            return self.link.request(request)
        except (Silence, Garbled):
            raise
        except TunerError as lost:
            try:
                return self.link.request(request)
            except NotRun:
                raise lost from None

    def read(self, *requests: Request) -> list[r.Json]:
        """Requests that are safe to repeat, so that losing them is only a refusal."""
        try:
            return self.ask(*requests)
        except TunerError as error:
            raise self.unavailable(error) from error

    def value(self, result: r.Json) -> Any:
        if not result:
            return None
        if "error" in result:
            raise LuaError(result["error"])
        if "busy" in result:
            raise Busy
        if "refusal" in result:
            raise self._refusal(result)
        return result["value"]

    def _refusal(self, result: r.Json) -> Refusal:
        instead = None
        if "instead" in result:
            verb, arguments = result["instead"]
            record = next(op.record for op in self.surface.operations.values() if op.method == verb)
            instead = typed(arguments, getattr(r, record))
        return Refusal(
            (result["refusal"], result["blanks"] or {}),
            arg=result.get("arg", ""),
            choices=result.get("choices", ()),
            fix=result.get("fix") or None,
            instead=instead,
        )

    def unavailable(self, cause: BaseException | None) -> Unavailable:
        return Unavailable(why.game_unavailable(reason=advice(self.tuner, cause)))


def _checked(answer: r.Json, requests: tuple[Request, ...]) -> tuple[r.Clock, list[r.News]]:
    """An answer's clock and news. One of another form tells nothing about what ran."""
    recalling = bool(requests) and requests[0][0] == "recall"
    whole = "results" in answer or recalling
    try:
        msgspec.convert(answer, _Answer if whole else _Greeting)
        if whole and len(answer["results"]) != len(requests):
            raise Garbled
        return typed(answer["clock"], r.Clock), typed(answer["news"] if whole else [], list[r.News])
    except (KeyError, msgspec.ValidationError) as error:
        raise Garbled from error


def advice(tuner: Tuner, cause: BaseException | None) -> str:
    where = "{}:{}".format(*tuner.address)
    if isinstance(cause, AtMenu):
        return "Civilization V is at its menu: start or load a single-player game"
    if isinstance(cause, Silence):
        return (
            f"Civilization V at {where} does not answer: let it finish loading, close any other "
            "tuner client, or else exit to its main menu and load the game again"
        )
    return (
        f"cannot reach Civilization V at {where} ({cause}): start it with EnableTuner = 1 in its "
        "config.ini, which civseat doctor --game civ5 checks"
    )


def arguments(verb: r.Verb) -> r.Json:
    """A verb's arguments with their defaults, which Lua would otherwise have to know."""
    values: r.Json = msgspec.to_builtins(msgspec.structs.asdict(verb))
    return {name: value for name, value in values.items() if value is not None}
