"""Text as a model is charged for it."""

from collections.abc import Iterable

import msgspec
from tokenizers import Tokenizer

from bench.wire import Wire

TOKENIZER = "HuggingFaceTB/SmolLM2-135M-Instruct"


class Sizes:
    def __init__(self, tokenizer: str) -> None:
        self._tokenizer = Tokenizer.from_pretrained(tokenizer).compile()

    def in_bytes(self, texts: Iterable[str]) -> int:
        return sum(len(text.encode()) for text in texts)

    def in_tokens(self, texts: Iterable[str]) -> int:
        return sum(len(self._tokenizer.encode(text).ids) for text in texts)


def definitions(wire: Wire) -> list[str]:
    """All that a server puts into a model's context before the first call."""
    tools = wire.request("tools/list", {})["tools"]
    return [wire.instructions, msgspec.json.encode(tools).decode()]
