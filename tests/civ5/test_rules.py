"""The rules, as read from the retail game's database."""

from typing import get_args

import pytest

from civseat_generated import records as r

ROWS = """
S.rows("GameSpeeds", { { Type = "GAMESPEED_STANDARD", TrainPercent = 150, ResearchPercent = 200 } })
S.named("Technologies", "TECH_", "ALCHEMY")
S.rows("Technologies", { { Type = "TECH_ALCHEMY", Cost = 35, Era = "ERA_MEDIEVAL" } })
S.rows("Technology_PrereqTechs", { { TechType = "TECH_ALCHEMY", PrereqTech = "TECH_MINING" } })
S.rows("UnitClasses", { { Type = "UNITCLASS_GUARD", DefaultUnit = "UNIT_SPEARMAN" } })
S.named("Units", "UNIT_", "GOLEM")
S.rows("Units", { {
  Type = "UNIT_GOLEM", Cost = 40, Combat = 9, Class = "UNITCLASS_GUARD",
  PrereqTech = "TECH_ALCHEMY", Help = "Made of [COLOR_POSITIVE_TEXT]clay[ENDCOLOR].",
} })
S.rows("Civilization_UnitClassOverrides", {
  { CivilizationType = "CIVILIZATION_ROME", UnitType = "UNIT_GOLEM" },
})
S.rows("Unit_ResourceQuantityRequirements", {
  { UnitType = "UNIT_GOLEM", ResourceType = "RESOURCE_IRON" },
})
S.rows("BuildingClasses", { { Type = "BUILDINGCLASS_TOWER", MaxGlobalInstances = 1 } })
S.named("Buildings", "BUILDING_", "TOWER")
S.rows("Buildings", { {
  Type = "BUILDING_TOWER", BuildingClass = "BUILDINGCLASS_TOWER", PrereqTech = "TECH_ALCHEMY",
  SpecialistType = "SPECIALIST_SCIENTIST", SpecialistCount = 2,
} })
S.rows("Building_YieldChanges", {
  { BuildingType = "BUILDING_TOWER", YieldType = "YIELD_FAITH", Yield = 3 },
})
for name in ("Projects Processes UnitPromotions Policies Specialists"):gmatch("%a+") do
  S.named(name, "ANY_", name:upper())
end
S.rows("Beliefs", {
  { Type = "BELIEF_MOON", ShortDescription = "Moon",
    Description = "+1 [ICON_PEACE] Faith", Pantheon = true },
})
"""


@pytest.fixture
def look_up(retail):
    retail.lua(ROWS)
    return lambda name: retail.call("reference", {"name": name})["entries"][0]


def test_every_kind_is_listed(retail, look_up):
    assert set(retail.call("reference", {})["kinds"]) >= set(get_args(r.RuleKind))


def test_entries_have_figures_effects_and_requirements(look_up):
    assert look_up("UNIT_GOLEM") == {
        "kind": "unit",
        "name": "Golem",
        "figures": {"cost": 60, "strength": 9, "replaces": "Spearman"},
        "effects": ["Made of clay."],
        "requires": {"tech": ["Alchemy"], "resource": ["Iron"], "civilization": ["Rome"]},
    }
    tech = look_up("Alchemy")
    assert tech["figures"] == {"cost": 70, "era": "Medieval"}
    assert tech["requires"] == {"tech": ["Mining"]}
    assert tech["unlocks"] == {"unique_unit": ["Golem"], "wonder": ["Tower"]}
    assert look_up("Tower")["figures"] == {"faith": 3, "scientist_slots": 2}
    belief = look_up("Moon")
    assert (belief["figures"], belief["effects"]) == ({"class": "Pantheon"}, ["+1 Faith"])


def test_compare(retail, look_up):
    args = {"names": ["Golem"], "fields": ["cost", "strength"]}
    table = retail.inspect("compare", kind="units", args=args)
    assert table["rows"] == [["Golem", 60, 9]]


def test_figures_that_are_not_in_a_things_own_row(look_up):
    assert look_up("Hill")["figures"] == {"move_cost": 2, "defence_percent": 25}
    assert look_up("Mountain")["figures"] == {"impassable": True}
    assert look_up("Settler")["figures"]["cost"] == 106


def test_an_icon_that_stands_for_a_word_becomes_that_word(retail, look_up):
    text = "+1 [ICON_PEACE] , [ICON_RESEARCH] and +4 [ICON_CULTURE] here, per [ICON_GOLD] gold"
    retail.lua(f'S.rows("Beliefs", {{ {{ Type = "BELIEF_MOON", Description = "{text}" }} }})')
    assert look_up("Moon")["effects"] == ["+1 Faith, Science and +4 Culture here, per gold"]
