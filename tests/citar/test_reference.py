import json

import pytest
from citar.engine import cities, research

from stages import ME, RIVAL, apply, capital

COMPARE = {"what": "compare", "view": "default"}


def look(session, **arguments):
    return session.call("reference", arguments)


def entry(session, name, **more):
    (found,) = look(session, name=name, **more)["entries"]
    return found


def table(session, kind, **args):
    page, rows = session.inspect("compare", kind=kind, args=args), []
    while True:
        rows += [dict(zip(page["fields"].split(","), row, strict=True)) for row in page["rows"]]
        if "next" not in page:
            return rows
        page = session.call("inspect", page["next"])


def test_the_listing_is_small(start):
    listing = start.match.surface.tools["reference"].listing
    assert len(json.dumps(listing, separators=(",", ":"))) <= 520


def test_every_kind_is_listed_and_every_name_is_found(start):
    kinds = look(start)["kinds"]
    assert kinds["tech"] == len(start.game.rules.techs)
    for kind, count in kinds.items():
        names = look(start, kind=kind)["names"]
        assert len(set(names)) == count > 0
        for name in names:
            reply = json.loads(start.send("reference", {"name": name, "kind": kind}).text)
            rows = reply.get("entries") or reply.get("shapes", ())
            assert name in [*(row["name"] for row in rows), *reply.get("concepts", ())]


def test_an_entry_has_figures_and_both_directions(start):
    archer = entry(start, "UNIT_ARCHER")
    assert archer["requires"] == {"tech": ["Archery"]}
    figures = {"cost": 26, "strength": 5, "ranged": 7, "range": 2, "moves": 2}
    assert figures.items() <= archer["figures"].items()
    unlocked = entry(start, "archery")["unlocks"]
    assert unlocked["unit"] == ["Archer"]
    assert "Bowman" in unlocked["unique_unit"]
    assert "The Wheel" in unlocked["tech"]
    assert entry(start, "Babylon")["unlocks"]["unique_building"] == ["Walls of Babylon"]
    assert entry(start, "PROCESS_WEALTH")["requires"] == {"tech": ["Guilds"]}
    assert entry(start, "Piety")["requires"] == {"era": ["Classical era"]}
    assert entry(start, "Library")["unlocks"]["wonder"] == ["National College"]
    assert entry(start, "Hill")["figures"]["defence_percent"] == 25


def test_every_requirement_is_an_entry(start):
    rules = start.match.game.bridge(ME).rules()
    required = {(k, name) for rule in rules for k, names in rule.requires.items() for name in names}
    assert required - {(rule.kind, rule.name) for rule in rules} <= {("civilization", "Barbarians")}


def test_costs_are_those_of_the_running_game(midgame):
    game = midgame.game
    for kind in ("units", "buildings", "wonders", "projects"):
        for row in table(midgame, kind, fields=["cost", "effects"]):
            if "Cost increases" not in (row["effects"] or ""):
                assert (row["cost"] or 0) == max(0, cities.production_cost(game, ME, row["name"]))


def test_tech_costs_are_those_of_a_single_city(start):
    settler = next(unit for unit in start.inspect("units") if unit["type"] == "Settler")
    start.order("unit", "mission", settler["id"], mission="found")
    assert capital(start.game)
    for row in table(start, "techs", fields=["cost"])[1:]:
        assert row["cost"] == research.tech_cost(start.game, ME, row["name"])


def test_a_rivals_research_changes_no_cost(midgame):
    before = entry(midgame, "Flight")
    midgame.stage(
        lambda game: apply(game, {"op": "grant_era", "player": RIVAL, "era": "Atomic era"})
    )
    midgame.restart()
    assert entry(midgame, "Flight") == before


def test_a_shared_name_is_settled_by_kind_or_prefix(start):
    assert entry(start, "Scientist")["kind"] == "specialist"
    assert entry(start, "UNIT_SCIENTIST")["name"] == "Great Scientist"
    assert entry(start, "gold", kind="resources")["name"] == "Gold Ore"
    assert entry(start, "Stonehenge", kind="building")["kind"] == "wonder"


def test_search_pages_and_puts_names_first(start):
    assert look(start, search="library")["entries"][0]["name"] == "Library"
    page, names = look(start, kind="units", search="strength"), []
    assert "next" in page
    while "next" in page:
        names += [row["name"] for row in page["entries"]]
        page = start.call("reference", page["next"])
    names += [row["name"] for row in page["entries"]]
    assert len(names) == len(set(names))
    assert {name for name, unit in start.game.rules.units.items() if unit["strength"]} <= set(names)
    assert look(start, search="no such words anywhere") == {}


@pytest.mark.parametrize("name", ["unit move", "move", "UNIT_MOVE"])
def test_a_verbs_shape(start, name):
    shape = next(s for s in look(start, name=name)["shapes"] if s["name"] == "unit move")
    assert shape["tool"] == "order"
    assert {"x", "y"} <= set(shape["accepts"]["args"])
    assert (shape["example"]["to"], shape["example"]["action"]) == ("unit", "move")


@pytest.mark.parametrize(
    ("sent", "mended"),
    [
        ({"name": "Granery"}, {"name": "Granary"}),
        ({"name": "TECH_POTERY"}, {"name": "Pottery"}),
        ({"name": "unit mvoe"}, {"name": "unit move"}),
        ({"kind": "bildings", "name": "Libary"}, {"name": "Library", "kind": "building"}),
    ],
)
def test_a_near_miss_is_refused_and_mended(start, sent, mended):
    refusal = look(start, **sent)
    assert (refusal["code"], refusal["example"]) == ("unknown_name", mended)
    assert refusal["choices"][0] in mended.values()


def test_compare_takes_names_and_fields_as_sent(start):
    assert table(start, "Units", names="UNIT_WARRIOR, archer", fields=["Strength", "ranged"]) == [
        {"name": "Warrior", "strength": 8, "ranged": None},
        {"name": "Archer", "strength": 5, "ranged": 7},
    ]
    assert len(table(start, "technologies")) == len(start.game.rules.techs)
    assert {row["name"]: row["food"] for row in table(start, "buildings")}["Granary"] == 2
    assert all(row["effects"] for row in table(start, "beliefs"))


def test_compare_what_is_mine_and_whom_i_met(midgame):
    mine = midgame.inspect("cities")
    assert table(midgame, "my cities", fields=["pop", "science"]) == [
        {"id": c["id"], "name": c["name"], "pop": c["pop"], "science": c["yields"]["science"]}
        for c in mine
    ]
    assert [row["hp"] for row in table(midgame, "my units", names=["pikeman"])] == [60]
    met = [civ["name"] for civ in midgame.inspect("civs")]
    assert [row["name"] for row in table(midgame, "civs")] == met
    unmet = midgame.game.player(2).name
    refusal = midgame.inspect("compare", kind="civs", args={"names": [unmet]})
    assert sorted(refusal["choices"]) == sorted(met)


def test_compare_mends_every_name_and_field(start):
    args = {"names": ["Warior", "Scout", "Archr"], "fields": ["strenght"]}
    refusal = start.inspect("compare", kind="units", args=args)
    assert refusal["choices"][0] == "Warrior"
    mended = {"names": ["Warrior", "Scout", "Archer"], "fields": ["strength"]}
    assert refusal["example"] == {**COMPARE, "kind": "units", "args": mended}


def test_compare_with_nothing_to_show(start):
    assert table(start, "cities") == []
    refusal = start.inspect("compare", kind="cities", args={"names": ["Rome"]})
    assert refusal["example"] == {**COMPARE, "kind": "cities", "args": {"names": []}}
    assert start.call("inspect", refusal["example"])["rows"] == []
