import pytest

from civseat.core.spelling import fold
from civseat_citar.spellings import IRREGULAR, vocabulary

KINDS = [
    "tech",
    "policy",
    "promotion",
    "item",
    "belief",
    "religion",
    "specialist",
    "resource",
    "unit",
    "build",
]


@pytest.mark.parametrize(
    ("kind", "written", "meant"),
    [
        ("item", "WORKBOAT", "Work Boats"),
        ("item", "SCIENTIST", "Great Scientist"),
        ("item", "WEALTH", "Gold"),
        ("item", "GREAT_LIBRARY", "The Great Library"),
        ("item", "PYRAMIDS", "The Pyramids"),
        ("item", "PYRAMID", "Pyramid"),
        ("item", "BUILDING_PYRAMID", "The Pyramids"),
        ("belief", "GOD_SEA", "God of the Sea"),
        ("unit", "GREEK_HOPLITE", "Hoplite"),
        ("unit", "CHINESE_CHUKONU", "Chu-Ko-Nu"),
        ("resource", "HORSE", "Horses"),
        ("resource", "GOLD", "Gold Ore"),
        ("promotion", "SHOCK_1", "Shock I"),
        ("promotion", "MEDIC_II", "Medic II"),
        ("build", "LUMBERMILL", "Lumber mill"),
        ("build", "SCRUB_FALLOUT", "Remove Fallout"),
        ("build", "REPAIR", "Repair"),
        ("tech", "PLASTIC", "Plastics"),
        ("tech", "RAILROAD", "Railroads"),
        ("specialist", "SCIENTIST", "Scientist"),
    ],
)
def test_a_type_name_means_the_engines_name(kind, written, meant):
    assert {fold(k): name for k, name in vocabulary(kind).items()}[fold(written)] == meant


@pytest.mark.parametrize("kind", KINDS)
def test_no_alias_hides_a_real_name(kind):
    folded = {fold(written): name for written, name in vocabulary(kind).items()}
    assert folded
    assert all(folded[fold(name)] == name for name in vocabulary(kind).values())


def test_every_irregular_spelling_belongs_to_something(start):
    assert set(IRREGULAR) <= {rule.name for rule in start.match.game.bridge(0).rules()}


def test_orders_take_type_names(midgame):
    city = midgame.inspect("cities")[0]["id"]
    assert midgame.order("city", "produce", city, item="PROCESS_WEALTH")["ok"]
    assert midgame.inspect("cities")[0]["producing"] == "Gold"
