"""The names that a caller may use for the engine's things, Civ V's type names among them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from citar.engine import workers
from citar.engine.cities import PERPETUAL
from citar.engine.rules import get_rules

RANKS = {"I": 1, "II": 2, "III": 3}

# Civ V's type names and English names that no rule in `_variants` gives, as its database has them.
# A type name keeps its prefix only where the rest is the name of something else.
IRREGULAR = {
    "Work Boats": ["Workboat"],
    "Giant Death Robot": ["Mech"],
    "Great War Bomber": ["WWI Bomber"],
    "Landship": ["WWI Tank"],
    "Persian Immortal": ["Immortal"],
    "Naresuan's Elephant": ["Siamese Warelephant"],
    "Mandekalu Cavalry": ["Songhai Muslimcavalry"],
    "Camel Archer": ["Arabian Camelarcher"],
    "African Forest Elephant": ["Carthaginian Forest Elephant"],
    "Norwegian Ski Infantry": ["Danish Ski Infantry"],
    "Mohawk Warrior": ["Iroquoian Mohawkwarrior"],
    "Maori Warrior": ["Polynesian Maori Warrior"],
    "Battering Ram": ["Hun Battering Ram"],
    "Horse Archer": ["Hun Horse Archer"],
    "Pictish Warrior": ["Celt Pictish Warrior"],
    "Brute": ["Barbarian Warrior"],
    "Marauder": ["Barbarian Spearman"],
    "Constabulary": ["Constable"],
    "Research Lab": ["Laboratory"],
    "Hanging Gardens": ["Hanging Garden"],
    "Leaning Tower of Pisa": ["Leaning Tower"],
    "Great Mosque of Djenne": ["Mosque of Djenne"],
    "Temple of Artemis": ["Temple Artemis"],
    "Statue of Zeus": ["Statue Zeus"],
    "Mausoleum of Halicarnassus": ["Mausoleum Halicarnassus"],
    "Machu Picchu": ["Machu Pichu"],
    "National Intelligence Agency": ["Intelligence Agency"],
    "Hubble Space Telescope": ["Hubble"],
    "Pyramid": ["Maya Pyramid"],
    "The Pyramids": ["BUILDING_PYRAMID"],
    "Theatre": ["Zoo"],
    "National Treasury": ["East India Company"],
    "Gold": ["Wealth"],
    "Science": ["Research"],
    "Drama and Poetry": ["Drama"],
    "Telecommunications": ["Telecom"],
    "Pharmaceuticals": ["Penicillin", "Penicilin"],
    "Cattle": ["Cow"],
    "Gold Ore": ["Gold"],
    "Philantropy": ["Philanthropy"],
    "Free Religion": ["Religious Tolerance"],
    "Trade Unions": ["Mercenary Army"],
    "Asceticism": ["Ascetism"],
    "Dance of the Aurora": ["Dance Aurora"],
    "Defender of the Faith": ["Defender Faith"],
    "Feed the World": ["Feed World"],
    "God of Craftsman": ["God Craftsmen", "God of Craftsmen"],
    "God of War": ["God War"],
    "God of the Open Sky": ["Open Sky"],
    "God of the Sea": ["God Sea"],
    "Goddess of Festivals": ["God Festivals"],
    "Goddess of Love": ["Goddess Love"],
    "Goddess of Protection": ["Goddess Strategy"],
    "Goddess of the Hunt": ["Goddess Hunt"],
    "Messenger of the Gods": ["Messenger Gods"],
    "Monument to the Gods": ["Monument Gods"],
    "Religious Idols": ["Formal Liturgy"],
    "Swords into Ploughshares": ["Sword Plowshares", "Swords into Plowshares"],
    "Great Generals I": ["Spawn Generals I"],
    "Great Generals II": ["Spawn Generals II"],
    "Mobility I": ["Heli Mobility 1"],
    "Mobility II": ["Heli Mobility 2"],
    "Quick Study": ["Gain Experience"],
    "Heal Instantly": ["Insta Heal"],
    "Extended Range": ["Range"],
    "Operational Range": ["Air Range"],
    "Besiege": ["Siege"],
    "Logistics": ["Second Attack", "Air Logistics"],
    "Siege I": ["Air Siege 1"],
    "Siege II": ["Air Siege 2"],
    "Siege III": ["Air Siege 3"],
    "Oil well": ["Well"],
    "Remove Fallout": ["Scrub Fallout"],
    "Remove Road": ["Remove Route"],
    "Ancient ruins": ["Goody Hut"],
    "Barbarian encampment": ["Barbarian Camp"],
    "Mount Fuji": ["Fuji"],
    "Grassland": ["Grass"],
    "Barringer Crater": ["Crater"],
    "Cerro de Potosi": ["Potosi"],
    "Fountain of Youth": ["Fountain Youth"],
    "Grand Mesa": ["Mesa"],
    "Great Barrier Reef": ["Reef"],
    "Krakatoa": ["Volcano"],
    "Old Faithful": ["Geyser"],
    "Rock of Gibraltar": ["Gibraltar"],
    "Mongolia": ["Mongol"],
    "Information era": ["ERA_FUTURE"],
    "Atomic era": ["Postmodern"],
}
# What people also write, though the game never does.
CUSTOMARY = {"Medic": ["Medic I", "Medic 1"], "Hill": ["Hills"]}


@cache
def vocabulary(kind: str) -> Mapping[str, str]:
    return spellings(_names(kind))


def spellings(names: Iterable[str]) -> dict[str, str]:
    """Map each spelling to its name. Real names win over guessed spellings."""
    exact = {name: name for name in names}
    listed = {other: name for name in exact for other in (IRREGULAR | CUSTOMARY).get(name, ())}
    guessed = {other: name for name in exact for other in _variants(name)}
    found: dict[str, tuple[str, str]] = {}
    for other, name in (*exact.items(), *listed.items(), *guessed.items()):
        found.setdefault(re.sub(r"\W", "", other).casefold(), (other, name))
    return dict(found.values())


def _names(kind: str) -> Iterable[str]:
    rules = get_rules()
    names: Iterable[str]
    match kind:
        case "item":
            names = (*rules.units, *rules.buildings, *PERPETUAL)
        case "religion":
            names = rules.religion_names
        case "build":
            names = (name for name in rules.improvements if name != workers.CANCEL)
        case _:
            names = rules.tables()[kind]
    return names


def _variants(name: str) -> Iterator[str]:
    rules = get_rules()
    stem, _, last = name.rpartition(" ")
    if last in RANKS:
        yield f"{stem} {RANKS[last]}"
    bare = name.removeprefix("The ").removesuffix(" era")
    yield from (bare, bare.removesuffix("s"))
    if name.startswith("Mount "):
        yield name.replace("Mount", "Mt")
    unit = rules.units.get(name, {})
    if unit.get("_great_person"):
        yield name.removeprefix("Great ")
    if nation := rules.nations.get(unit.get("uniqueTo")):
        for people in (nation["name"], nation.get("adjective", nation["name"])):
            yield f"{people} {name}"
