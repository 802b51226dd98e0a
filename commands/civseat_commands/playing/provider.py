"""Reaches a model through Inspect AI, and puts its failures into words that hold no key."""

import os
import re
import socket
from collections.abc import Iterator
from ipaddress import ip_address
from urllib.parse import urlsplit

from inspect_ai.model import GenerateConfig, Model, get_model
from rich.text import Text

from civseat.errors import SetupError
from civseat.surface import Json
from civseat_commands.playing.players import Player, UnusableModel

# Inspect waits 3 seconds before its first retry, and twice as long before each later one.
PATIENCE = {"max_retries": 6, "attempt_timeout": 600}
LOCAL = ("ollama", "llama-cpp-python", "vllm", "sglang", "hf", "mockllm", "openai-api")
SECRET = re.compile(r"KEY|TOKEN(?!S|IZER)|SECRET|PASSWORD|CREDENTIAL|HEADER", re.IGNORECASE)
BAD_KEY_OR_NAME = (401, 403, 404)


def connect(player: Player, options: Json) -> Model:
    """Nothing is sent yet. An option that is no setting of generation goes to the provider."""
    settings = {key: options[key] for key in options if key in GenerateConfig.model_fields}
    others = {key: options[key] for key in options.keys() - settings}
    if player.name.startswith(("openai-api/", "ollama/", "llama-cpp-python/")):
        others.setdefault("strict_tools", False)  # strict schemas cannot hold an open `args`
    try:
        config = GenerateConfig(**PATIENCE | settings)
        return get_model(player.name, config=config, memoize=False, **others)
    except Exception as error:
        raise UnusableModel(f"cannot use {player}: {_in_words(error)}") from None


def address(player: Player, options: Json, must_connect: bool) -> str | None:
    """Where the provider is, if it can be set up here."""
    if player.name.startswith(("hf/", "vllm/", "sglang/")):
        return os.environ.get(f"{player.name.partition('/')[0].upper()}_BASE_URL")  # slow to load
    try:
        url: str | None = connect(player, options).api.base_url
        return url
    except UnusableModel:
        if must_connect:
            raise
        return None


def is_local(player: Player, address: str | None) -> bool:
    """Whether it runs on the user's own machine or network, and so costs nothing."""
    provider, host = player.name.partition("/")[0], urlsplit(address or "").hostname
    if provider not in LOCAL or host is None:
        return provider in LOCAL and provider != "openai-api"
    try:
        return ip_address(host).is_private
    except ValueError:
        return host == "localhost"


def require_listening(player: Player, address: str | None) -> None:
    """A local server that was never started would otherwise be retried for minutes."""
    url = urlsplit(address or "")
    if url.hostname and url.port:
        try:
            socket.create_connection((url.hostname, url.port), timeout=10).close()
        except OSError:
            where = f"{url.hostname}:{url.port}"
            raise UnusableModel(f"cannot use {player}: nothing listens at {where}") from None


def failure(player: Player, error: Exception) -> SetupError:
    causes = list(_causes(error))
    if answered := next((cause for cause in causes if hasattr(cause, "status_code")), None):
        if getattr(answered, "status_code", None) in BAD_KEY_OR_NAME:
            return UnusableModel(f"{player}: check its name and key: {_in_words(answered)}")
        return SetupError(f"{player} failed: {_in_words(answered)}")
    return SetupError(f"{player} failed: {_in_words(causes[-1])}")


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__


def _in_words(error: BaseException) -> str:
    """A provider's error may quote the key that it was sent."""
    text = str(error) or type(error).__name__
    for name, value in os.environ.items():
        if SECRET.search(name) and len(value) >= 6:
            text = text.replace(value, f"<{name}>")
    text = re.sub(r"\[/?(bold|blue)\]|(?<=://)[^/\s@]+@", "", Text.from_ansi(text).plain)
    return " ".join(text.split()).removeprefix("ERROR: ")[:400]
