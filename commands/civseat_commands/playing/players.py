"""Players as the command line names them."""

import re
from dataclasses import dataclass
from importlib.util import find_spec

from civseat.errors import SetupError
from civseat.surface import quoted

SCRIPT, BOT, IDLE = BASELINES = ("script", "bot", "idle")
NAME = re.compile(r"(?P<name>[^\s#\x00-\x1f\x7f-\x9f]{1,200})(#(?P<dice>\d{1,6}))?")


class UnusableModel(SetupError):
    """No game can be played with this model as it is set up."""


@dataclass(frozen=True)
class Player:
    name: str
    dice: int = 0  # bot#2 is the same player again, with other random choices

    @classmethod
    def named(cls, text: str) -> "Player":
        found = NAME.fullmatch(text.strip())
        if not found or not ("/" in found["name"] or found["name"].lower() in BASELINES):
            raise SetupError(
                f"--player cannot be {quoted(text)}; choose script, bot, idle, or a model as"
                " PROVIDER/NAME, such as ollama/qwen3"
            )
        name = found["name"] if "/" in found["name"] else found["name"].lower()
        return cls(name, int(found["dice"] or 0))

    @property
    def is_model(self) -> bool:
        return self.name not in BASELINES

    def __str__(self) -> str:
        return f"{self.name}#{self.dice}" if self.dice else self.name


def require_extra(what: str) -> None:
    if not all(map(find_spec, ("inspect_ai", "distributed", "choix"))):
        raise SetupError(
            f"{what} needs the eval extra. In the clone, run: uv run --extra eval civseat ..."
            " (or install it with: pip install '.[eval]')"
        )
