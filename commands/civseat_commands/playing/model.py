"""A model's loop. It is our own, so that civseat and not a framework judges each call."""

from collections.abc import Callable
from dataclasses import dataclass, field

import msgspec
from inspect_ai.model import (
    ChatMessage,
    ChatMessageSystem,
    ChatMessageTool,
    ChatMessageUser,
    Model,
    ModelOutput,
    ModelUsage,
)
from inspect_ai.tool import ToolCall, ToolInfo, ToolParams
from inspect_ai.util import LimitExceededError

from civseat.errors import SetupError
from civseat_commands.playing import provider
from civseat_commands.playing.baselines import pass_turn
from civseat_commands.playing.chair import Chair
from civseat_commands.playing.usage import Usage

# The context begins anew at the first new turn after this many replies, or bytes of results.
RESET_REPLIES, RESET_BYTES = 5, 8_000
MOST_BYTES = 120_000  # and at once after this many
MOST_STRIKES = 3  # replies in one turn that make no call, or only repeat one
HURRY_AFTER, MOST_REPLIES = 20, 30  # in one turn
MOST_CALLS_A_REPLY = 30

ROLE = (
    "Nobody reads your text: act only through tool calls. Your context is cleared every few calls."
    " You are then given the full briefing, your notes and your last diary entry, so you need not"
    " ask for them, nor for the playbook, which follows."
)
NO_CALL = "You made no tool call. Give your orders and end the turn with turn, action finish."
REPEATED = "You made that call before, with the same result. Change it, or finish the turn."
HURRY = "This turn has taken many calls. Finish it now, or it will be ended for you."
FORCED = "Your last turn was ended for you, because you did not finish it."


def _text(value: object) -> str:
    return msgspec.json.encode(value).decode()


@dataclass
class _Conduct:
    """How the model has done since the turn last changed."""

    moment: tuple[int, bool]
    replies: int = 0
    strikes: int = 0
    seen: set[int] = field(default_factory=set)  # calls, with their results


class ModelPlayer:
    def __init__(self, chair: Chair, model: Model, must_pause: Callable[[bool], bool]) -> None:
        """`must_pause` is asked before each request, and told whether the context is fresh."""
        self._chair = chair
        self._model = model
        self._must_pause = must_pause
        self._tools = [
            ToolInfo(
                name=tool["name"],
                description=tool["description"],
                parameters=ToolParams(**{"additionalProperties": None} | tool["inputSchema"]),
            )
            for tool in chair.game.tools
        ]
        self._system = ""  # the same in every request, so that a provider can cache it
        self._messages: list[ChatMessage] = []
        self._replies = self._bytes = 0  # since the last reset

    async def play(self) -> None:
        chair = self._chair
        book = await chair.client.call("reference", {"book": "playbook"})
        self._system = "\n\n".join([chair.game.instructions, ROLE, book["concepts"]["playbook"]])
        await self._reset()
        conduct, asked = _Conduct(self._moment()), False
        while not chair.done:
            if self._must_pause(asked and self._replies == conduct.replies == 0):
                return
            asked = True
            nudge = await self._reply(conduct)
            if chair.done:
                return
            if self._moment() != conduct.moment:
                conduct = _Conduct(self._moment())
                if self._replies >= RESET_REPLIES or self._bytes > RESET_BYTES:
                    await self._reset(self._unseen())
            elif conduct.strikes >= MOST_STRIKES or conduct.replies >= MOST_REPLIES:
                await pass_turn(chair, FORCED)
                chair.count(Usage(forced_turns=1))
                conduct = _Conduct(self._moment())
                await self._reset(FORCED)
            elif self._bytes > MOST_BYTES:
                await self._reset(nudge or self._unseen())
            elif nudge:
                self._messages.append(ChatMessageUser(content=nudge))

    def _moment(self) -> tuple[int, bool]:
        return self._chair.turn, self._chair.briefing["my_turn"]

    def _unseen(self) -> str:
        """What the last reply told, and the full briefing will not."""
        told = {key: self._chair.briefing.get(key) for key in ("results", "woke")}
        told = {key: value for key, value in told.items() if value}
        return f"Of your last call: {_text(told)}" if told else ""

    async def _reset(self, note: str = "") -> None:
        chair = self._chair
        briefing = await chair.referee({"action": "status", "detail": "full"})
        diary = await chair.client.call("get_diary", {"last_n": 1})
        goal = f"Win, or have the highest score you can when turn {chair.end - 1} has been played."
        parts = [goal, f"Diary: {_text(diary)}", note, f"Briefing: {_text(briefing)}"]
        opening = ChatMessageUser(content="\n".join(filter(None, parts)))
        self._messages = [ChatMessageSystem(content=self._system), opening]
        self._replies = self._bytes = 0

    async def _reply(self, conduct: _Conduct) -> str:
        """Get one reply and carry out its calls. Returns a nudge, if it needs one."""
        output = await self._generate()
        if output.stop_reason == "model_length" and not output.message.tool_calls:
            if not self._replies:
                raise SetupError(f"{self._chair.player}: the briefing overflows its context window")
            await self._reset(self._unseen())
            return ""
        self._replies += 1
        conduct.replies += 1
        calls = output.message.tool_calls or []
        if calls or output.message.text.strip():  # providers refuse an empty message
            self._messages.append(output.message)
        before = len(conduct.seen)
        for place, call in enumerate(calls):
            if place >= MOST_CALLS_A_REPLY or self._moment() != conduct.moment or self._chair.done:
                result = _not_run("it came after the turn's end, or after too many other calls")
            else:
                result = await self._run(call)
                conduct.seen.add(hash(_text([call.function, call.arguments, result])))
            self._bytes += len(result)
            self._messages.append(
                ChatMessageTool(content=result, tool_call_id=call.id, function=call.function)
            )
        if len(conduct.seen) == before:
            conduct.strikes += 1
            return REPEATED if calls else NO_CALL
        return HURRY if conduct.replies >= HURRY_AFTER else ""

    async def _run(self, call: ToolCall) -> str:
        if call.parse_error:
            self._chair.count(Usage(calls=1, refusals=1))
            return _not_run("its arguments are not valid JSON")
        return _text(await self._chair.call(call.function, call.arguments))

    async def _generate(self) -> ModelOutput:
        try:
            output = await self._model.generate(self._messages, self._tools)
        except LimitExceededError:
            raise  # a limit of `inspect eval`, which scores the game as it stands
        except Exception as error:
            raise provider.failure(self._chair.player, error) from None
        used = output.usage or ModelUsage()
        read, written = used.input_tokens_cache_read or 0, used.input_tokens_cache_write or 0
        self._chair.count(
            Usage(
                model_calls=1,
                input_tokens=used.input_tokens + read + written,
                cache_read_tokens=read,
                cache_write_tokens=written,
                output_tokens=used.output_tokens,
            )
        )
        return output


def _not_run(reason: str) -> str:
    return _text({"ok": False, "err": f"this call was not run: {reason}"})
