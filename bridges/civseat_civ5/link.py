"""Requests to civseat's Lua in the game, which is uploaded whenever the game lacks it."""

from contextlib import suppress
from typing import TypeVar

import msgspec

from civseat_civ5.program import literals, program, screen_hook
from civseat_civ5.tuner import Garbled, Rejected, Tuner, TunerError
from civseat_generated.records import Json

T = TypeVar("T")

GAME_STATE = "InGame"
ANSWER_SECONDS = 10.0


class AtMenu(TunerError):
    """The game runs, but no game is loaded."""


class NotRun(Exception):
    """The request surely did not run. Its cause says why."""


def _decoded(said: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(said.decode(errors="replace"), type=shape)
    except (ValueError, RecursionError) as error:
        raise Garbled from error


class Link:
    def __init__(self, tuner: Tuner) -> None:
        self.tuner = tuner

    def request(self, request: object, entry: str = "") -> Json:
        """The Lua's answer. A TunerError means that the request may have run."""
        for again in (False, True):
            try:
                state = self._game_state(again)
                if again:
                    self._upload(state)
                argument = self._staged(state, msgspec.json.encode(request))
            except TunerError as error:
                raise NotRun from error
            # Our Lua catches its own errors, so a rejection means that the state is gone.
            with suppress(Rejected):
                if answer := self._ask(state, f"{argument},'{entry}'"):
                    return answer
        raise NotRun from TunerError("the game would not run civseat's Lua")

    def _game_state(self, again: bool) -> int:
        for state, name in self.tuner.states(again):
            if name == GAME_STATE:
                return state
        if not again:  # a game may have been loaded since the list was taken
            return self._game_state(again=True)
        raise AtMenu

    def _ask(self, state: int, argument: str) -> Json | None:
        ours = f"Civseat and Civseat.version=='{program().version}'"
        said = self.tuner.run(
            state, f"if {ours} then Civseat.serve(MARK,{argument}) end", ANSWER_SECONDS
        )
        return _decoded(said, Json) if said else None

    def _staged(self, state: int, text: bytes) -> str:
        """A Lua expression for the text. All but its last piece go ahead, in a global."""
        *ahead, last = literals(text)
        for number, piece in enumerate(ahead):
            so_far = "CivseatText.." if number else ""
            self.tuner.run(state, f"CivseatText={so_far}{piece}", ANSWER_SECONDS)
        return f"CivseatText..{last}" if ahead else last

    def _upload(self, state: int) -> None:
        run, (version, chunks) = self.tuner.run, program()
        # The old version's listeners stay registered, and must fall silent.
        fresh = (
            "local old=Civseat or {} old.retired=true Civseat={loaded=not old.version,life=MARK}"
        )
        run(state, fresh, ANSWER_SECONDS)
        for name, text in chunks.items():
            chunk = self._staged(state, text.encode())
            run(state, f"assert(loadstring({chunk},'={name}'))(Civseat)", ANSWER_SECONDS)
        wanted = run(state, "Civseat.say(MARK,Civseat.screen_names())", ANSWER_SECONDS)
        screens = _decoded(wanted, list[str])
        for screen, name in self.tuner.states(again=True):
            if any(word in name for word in screens):
                (quoted,) = literals(name.encode()[:60])
                with suppress(Rejected):  # not every state with such a name is a screen
                    run(screen, f"local NAME={quoted} {screen_hook()}", ANSWER_SECONDS)
        # Last, so that an upload that breaks off is not taken for a whole one.
        run(state, f"Civseat.version='{version}' CivseatText=nil", ANSWER_SECONDS)
