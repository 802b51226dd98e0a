"""The one option of the retail game: where its tuner listens."""

from civseat.bridge import SetupError, flag
from civseat_generated.records import Json

DEFAULT_TUNER = "127.0.0.1:4318"


def tuner_address(options: Json) -> tuple[str, int]:
    if misfit := next((name for name in options if name != "tuner"), None):
        raise SetupError(f"{flag(misfit)} does not apply to --game civ5")
    text = str(options.get("tuner", DEFAULT_TUNER))
    host, _, port = text.rpartition(":")
    if not (host and port.isdecimal() and 0 < int(port) < 2**16):
        raise SetupError(f"--tuner must be HOST:PORT, such as {DEFAULT_TUNER}, not {text!r}")
    return host.strip("[]"), int(port)
