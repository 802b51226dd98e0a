"""What an evaluation costs: `tokens` that a model's loop sends, and `memory` over many games."""

import argparse
import asyncio
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import psutil
from inspect_ai.model import ChatMessageAssistant, ModelOutput, ModelUsage
from inspect_ai.tool import ToolCall
from msgspec.structs import replace
from tokenizers import Tokenizer

from civseat.core.surface import Json
from civseat_commands.evaluation import games, suites
from civseat_commands.player import game as script
from civseat_commands.playing.players import Player
from civseat_commands.playing.table import Table, Terms

MODEL = "bench/script"
FRAME = 5  # tokens that a chat template puts round a message


class ScriptAsModel:
    """Makes the script's calls as a model would, and counts the tokens of each request."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer.compile()
        self._calls: asyncio.Queue[ToolCall] = asyncio.Queue()
        self._replies: asyncio.Queue[Any] = asyncio.Queue()
        self._waiting = False
        self._counted: dict[str, int] = {}

    async def call(self, tool: str, arguments: Json) -> Any:
        await self._calls.put(ToolCall("call", tool, arguments))
        return await self._replies.get()

    async def generate(self, messages: list[Any], tools: list[Any]) -> ModelOutput:
        if self._waiting:
            self._replies.put_nowait(msgspec.json.decode(messages[-1].text.split("Briefing: ")[-1]))
        call, self._waiting = await self._calls.get(), True
        texts = [tool.model_dump_json(exclude_none=True) for tool in tools]
        for message in messages:
            made = getattr(message, "tool_calls", None)
            texts.append(_written(made[0]) if made else message.text)
        output = ModelOutput.from_message(ChatMessageAssistant(content="", tool_calls=[call]))
        sent, written = sum(map(self._count, texts)), self._count(_written(call))
        output.usage = ModelUsage(input_tokens=sent, output_tokens=written)
        return output

    def _count(self, text: str) -> int:
        if text not in self._counted:
            self._counted[text] = len(self._tokenizer.encode(text).ids) + FRAME
        return self._counted[text]


def _written(call: ToolCall) -> str:
    return f"{call.function}{msgspec.json.encode(call.arguments).decode()}"


async def tokens(turns: int, seed: int, tokenizer: str, data: Path) -> None:
    load = Tokenizer.from_file if Path(tokenizer).is_file() else Tokenizer.from_pretrained
    model: Any = ScriptAsModel(load(tokenizer))
    pairing = games.Pairing(seed, None, (MODEL,))
    playing = asyncio.create_task(script.play(model, turns, lambda played: None))
    async with games.open_pairing(suites.load("full"), pairing, data) as game:
        table = Table(game, [Player(MODEL)], Terms(), models={MODEL: model})
        for turn in sorted({min(100, turns), turns}):
            await table.play(turn, from_start=True)
            ledger = pairing.ledger(data)
            print(f"{ledger.turns_played} turns: {ledger.totals[0, MODEL]}", flush=True)
    playing.cancel()


def memory(count: int, turns: int, data: Path) -> None:
    suite = replace(suites.load("smoke"), turns=turns)
    for played, pairing in enumerate(games.pairings(suite, ["script"], count), 1):
        assert games.play(suite, pairing, data, Terms()).status == "finished"
        if played % max(count // 10, 1) == 0:
            size = psutil.Process().memory_info().rss / 1e6
            print(f"{played} games: {size:.0f} MB, {time.process_time():.0f} CPU s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["tokens", "memory"])
    parser.add_argument("--turns", type=int, default=330)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--tokenizer", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        if options.what == "tokens":
            asyncio.run(tokens(options.turns, options.seed, options.tokenizer, Path(folder)))
        else:
            memory(options.games, options.turns, Path(folder))


if __name__ == "__main__":
    main()
