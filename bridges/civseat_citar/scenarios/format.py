"""What a scenario file may say."""

from functools import partial
from typing import Annotated, Any, Literal, Self

from citar.engine.rules import get_rules
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ModelWrapValidatorHandler,
    ValidationInfo,
    model_validator,
)

from civseat.bridge import nearest_first, quoted


def _rule_name(kind: str, text: str) -> str:
    rules = get_rules()
    name: str | None = rules.resolve(kind, text) or rules.resolve(kind, f"{text} era")
    if name is None:
        nearest = nearest_first(text, list(rules.tables()[kind]))[0]
        raise ValueError(f"there is no {kind} {quoted(text)}; the nearest is {quoted(nearest)}")
    return name


def _named(kind: str) -> AfterValidator:
    return AfterValidator(partial(_rule_name, kind))


Amount = Annotated[int, Field(ge=0, le=1_000_000)]
Few = Annotated[int, Field(ge=0, le=50)]
Health = Annotated[int, Field(ge=1, le=100)]
Players = Annotated[list[str], BeforeValidator(lambda one: [one] if isinstance(one, str) else one)]
Belief = Annotated[str, _named("belief")]
ResourceName = Annotated[str, _named("resource")]
Terrain = Annotated[str, _named("terrain")]


class Part(BaseModel):
    """A mapping of the file. It remembers where it was written, for errors found in staging."""

    model_config = ConfigDict(extra="forbid")
    _source: str = ""

    @model_validator(mode="wrap")
    @classmethod
    def _locate(
        cls, data: Any, validate: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        part = validate(data)
        if hasattr(data, "lc"):
            part._source = f"{info.context}:{data.lc.line + 1}"
        return part

    @property
    def source(self) -> str:
        return self._source


class Placed(Part):
    near: str | None = None
    at: tuple[int, int] | None = None
    distance: Few = 0
    label: str | None = None


class City(Placed):
    name: Annotated[str, Field(min_length=1, max_length=40)] | None = None
    pop: Annotated[int, Field(ge=1, le=60)] = 1
    buildings: list[Annotated[str, _named("building")]] = []
    queue: list[str] = []
    borders: Annotated[int, Field(ge=1, le=5)] | None = None
    damage: Amount = 0
    coastal: bool = False


class Plot(Placed):
    terrain: Terrain | None = None
    features: list[Terrain] | None = None
    resource: ResourceName | None = None
    amount: Few = 0
    improvement: Annotated[str, _named("improvement")] | None = None
    route: Literal["Road", "Railroad"] | None = None
    pillaged: bool = False


class Unit(Placed):
    type: Annotated[str, _named("unit")]
    count: Annotated[int, Field(ge=1, le=50)] = 1
    hp: Health = 100
    xp: Amount | None = None
    promotions: list[Annotated[str, _named("promotion")]] = []
    spent: bool = False
    freed_from: str | None = None


class Religion(Part):
    name: str
    beliefs: list[Belief] = []


class Spy(Part):
    city: str | None = None


class Goods(Part):
    gold: Amount = 0
    gold_per_turn: Amount = 0
    resources: list[ResourceName] = []
    embassy: bool = False
    open_borders: bool = False


class Deal(Part):
    to: str
    gives: Goods = Goods()
    gets: Goods = Goods()
    accepted: bool = False


class Step(Part):
    """What some players are given. The keys are applied in the order in which they stand here."""

    player: Players = ["me"]
    era: Annotated[str, _named("era")] | None = None
    techs: list[Annotated[str, _named("tech")]] = []
    research: Annotated[str, _named("tech")] | None = None
    cities: list[City] = []
    plots: list[Plot] = []
    policies: list[str] = []
    pantheon: Belief | None = None
    religion: Religion | None = None
    meets: Players = []
    reveal: bool = False
    embassies: Players = []
    friends: Players = []
    pacts: Players = []
    denounces: Players = []
    influence: dict[str, Annotated[int, Field(ge=-60, le=1000)]] = {}
    protects: Players = []
    wars: Players = []
    no_peace: Players = []
    turn: Annotated[int, Field(ge=1, le=1000)] | None = None
    units: list[Unit] = []
    captures: list[str] = []
    spies: list[Spy] = []
    gold: Amount | None = None
    faith: Amount | None = None
    culture: Amount | None = None
    golden_age_turns: Few | None = None
    free_policies: Few | None = None
    free_techs: Few | None = None
    free_great_people: Few | None = None
    deals: list[Deal] = []
    election: Annotated[int, Field(ge=1, le=50)] | None = None


class Options(Part):
    seed: int | None = None
    map_size: str | None = None
    map_type: str | None = None
    civs: int | None = None
    civ: str | None = None
    difficulty: str | None = None
    speed: str | None = None
    era: str | None = None


class File(Part):
    doc: str = ""
    extends: str | None = None
    game: Options = Options()
    steps: list[Step] = []
