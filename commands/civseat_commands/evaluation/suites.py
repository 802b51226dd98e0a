"""What a suite's file may say, and how it is read."""

import hashlib
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal

from msgspec import Struct
from pydantic import BaseModel, ConfigDict, Field

from civseat import open_game_async
from civseat.errors import SetupError
from civseat.surface import Json, find_document, read_document

SHIPPED = Path(__file__).parent / "suites"
MOST_SEEDS = 10_000


class File(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    version: Annotated[int, Field(ge=1)]
    doc: str = ""
    turns: Annotated[int, Field(ge=1, le=1500)]
    seeds: Annotated[int, Field(ge=1, le=MOST_SEEDS)]
    first_seed: Annotated[int, Field(ge=0, le=10**9)] = 1
    seats: Literal[1, 2] = 1
    game: dict[str, object] = {}
    scenarios: Annotated[list[str], Field(max_length=100)] = []


class Scenario(Struct, frozen=True):
    name: str
    file: str | None = None  # if it is not one that the game ships
    sha256: str | None = None


class Suite(Struct, frozen=True):
    name: str
    version: int
    doc: str
    turns: int
    seeds: int
    first_seed: int
    seats: int
    game: Json
    scenarios: list[Scenario]


def load(name_or_file: str) -> Suite:
    """Raises SetupError, with FILE:LINE for whatever is wrong inside a file."""
    path = find_document(name_or_file, Path(), SHIPPED, "the suite")
    document = read_document(path, File, "suite")
    file = document.value
    for name, value in file.game.items():
        place = document.place("game", name)
        if name in ("seed", "seats", "scenario", "name", "data_dir", "model", "wait"):
            raise SetupError(f"{place}: {name} cannot be set under game")
        _check({name: value, "game": file.game.get("game")}, place)
    _check(file.game | {"seats": file.seats}, document.place("game"))
    scenarios: list[Scenario] = []
    for index, text in enumerate(file.scenarios):
        place, scenario = document.place("scenarios", index), _scenario(text, path.parent)
        _check(file.game | {"scenario": scenario.file or text}, place)
        if scenario.name in (other.name for other in scenarios):
            raise SetupError(f"{place}: there are two scenarios named {scenario.name}")
        scenarios.append(scenario)
    return Suite(name=path.stem, scenarios=scenarios, **file.model_dump(exclude={"scenarios"}))


def _scenario(text: str, folder: Path) -> Scenario:
    path = folder / text
    if path.suffix and path.is_file():
        return Scenario(
            path.stem, str(path.resolve()), hashlib.sha256(path.read_bytes()).hexdigest()
        )
    return Scenario(text)


def _check(options: Json, place: str) -> None:
    """The game judges its own options. It is not started."""
    try:
        with TemporaryDirectory() as folder:
            game = open_game_async(data_dir=folder, **options)
            game.close()
    except SetupError as error:
        raise SetupError(f"{place}: {error}") from None
    if game.live:
        raise SetupError(f"{place}: a suite needs a game that civseat can start from a seed")
