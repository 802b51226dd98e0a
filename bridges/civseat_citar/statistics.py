"""Every civilization's figures, for the records."""

from collections import Counter
from typing import NamedTuple

from citar.engine import (
    cities,
    city_states,
    combat,
    diplomacy,
    economy,
    great_people,
    policies,
    religion,
    research,
    victory,
)
from citar.engine.game import Game
from citar.engine.state import City, Player

from civseat_citar.diplomacy.spies import spy_row
from civseat_citar.empire.culture import ideologies
from civseat_citar.empire.science import era_name
from civseat_citar.plots import CAMP, RUINS
from civseat_citar.rows import FULL_HEALTH, growth_turns
from civseat_citar.viewpoint import Viewpoint, tidy
from civseat_generated import records as r

DIGITS = bytes.maketrans(b"\0\1", b"01")
UNSET = "NONE"
NOT_IMPROVEMENTS = (None, CAMP, RUINS, "City center", "City ruins")


def horizon(pov: Viewpoint) -> r.Horizon:
    plots = pov.me.explored.translate(DIGITS)
    for index in pov.visible:
        plots[index] = 50  # "2"
    return r.Horizon(width=pov.game.grid.width, plots=plots.decode())


class Land(NamedTuple):
    """Counts of plots, by owner."""

    owned: Counter[int]
    improved: Counter[int]
    roads: Counter[int]


def survey(game: Game) -> Land:
    owned = [tile for tile in game.s.tiles if tile.owner is not None]
    return Land(
        Counter(tile.owner for tile in owned),
        Counter(tile.owner for tile in owned if tile.improvement not in NOT_IMPROVEMENTS),
        Counter(tile.owner for tile in owned if tile.route),
    )


def statistics(pov: Viewpoint) -> r.Statistics:
    majors, land = pov.game.majors(), survey(pov.game)
    return r.Statistics(
        players=[_player_figures(pov, player, land) for player in majors],
        cities=[_city_figures(pov, c) for p in majors for c in pov.game.player_cities(p.id)],
        seat=_seat_figures(pov),
    )


def _player_figures(pov: Viewpoint, player: Player, land: Land) -> r.PlayerFigures:
    game, pid = pov.game, player.id
    own = game.player_cities(pid)
    majors = {other.id for other in game.majors()}
    rivals, minors = majors - {pid}, game.city_states()
    score, spaceship = victory.score(game, pid), game.s.spaceship.get(pid, {})
    founders = (game.player(city.founder) for city in own if city.original_capital)
    buildings = (game.rules.buildings[name] for city in own for name in city.buildings)
    return r.PlayerFigures(
        pid=pid,
        civ=player.name,
        leader=player.leader or UNSET,
        era=era_name(game.rules.era_list[research.player_era(game, pid)]),
        score=score["total"],
        score_cities=round(score["cities"]),
        score_pop=round(score["population"]),
        score_land=round(score["tiles"]),
        score_techs=round(score["technologies"] + score["future_tech"]),
        score_wonders=round(score["wonders"]),
        wonders=sum(bool(rule.get("isWonder")) for rule in buildings),
        great_people=player.great_people_earned,
        natural_wonders=len(player.natural_wonders),
        territory=land.owned[pid],
        improvements=land.improved[pid],
        roads=land.roads[pid],
        exploration_pct=100 * player.explored.count(1) // game.grid.size,
        civs_met=len(rivals.intersection(player.met)),
        minors_met=sum(game.has_met(pid, minor.id) for minor in minors),
        wars=sum(game.at_war(pid, other) for other in rivals),
        friendships=sum(diplomacy.is_friends(game, pid, other) for other in rivals),
        minor_allies=sum(minor.ally == pid for minor in minors),
        spy_count=len(player.spies),
        sci_vp=sum(spaceship.values()),
        capitals_held=sum(founder.kind == "major" for founder in founders),
        **_accounts(pov, player),
        **_forces(pov, pid),
        **_learning(pov, player),
        **_religion_figures(pov, player),
    )


def _accounts(pov: Viewpoint, player: Player) -> r.Json:
    game, pid = pov.game, player.id
    stats, gold = economy.civ_stats(game, pid), economy.gold_per_turn(game, pid)
    happiness = economy.happiness(game, pid)
    moods, supply = happiness["breakdown"], economy.resource_supply(game, pid)

    def resources(kind: str) -> dict[str, int]:
        rules = game.rules.resources
        return {name: n for name, n in supply.items() if n and rules[name]["resourceType"] == kind}

    return {
        "gold": int(player.gold),
        "gold_per_turn": tidy(stats["gold"]),
        "unit_upkeep": tidy(-gold["unit_upkeep"]),
        "building_upkeep": tidy(-gold["building_maintenance"]),
        "route_upkeep": tidy(-gold["route_maintenance"]),
        "deal_gold": tidy(gold["trade"]),
        "science": tidy(stats["science"]),
        "culture": tidy(stats["culture"]),
        "faith": int(player.faith),
        "faith_per_turn": tidy(stats["faith"]),
        "happiness": int(happiness["total"]),
        "happy_luxuries": tidy(moods.get("Luxury resources", 0)),
        "unhappy_cities": tidy(-moods.get("Cities", 0)),
        "unhappy_pop": tidy(-moods.get("Population", 0)),
        "golden_age_turns": player.golden_age_turns,
        "golden_age_points": int(player.golden_age_points),
        "golden_age_cost": great_people.happiness_for_golden_age(game, pid),
        "golden_ages": player.golden_ages,
        "stockpiles": resources("Strategic"),
        "luxuries": resources("Luxury"),
    }


def _forces(pov: Viewpoint, pid: int) -> r.Json:
    units = pov.game.player_units(pid)
    rules = [pov.game.rules.units[unit.type] for unit in units]
    soldiers = sum(bool(rule["_military"]) for rule in rules)
    return {
        "military": victory.military_strength(pov.game, pid),
        "units_military": soldiers,
        "units_civilian": len(units) - soldiers,
        "units_naval": sum(rule["_domain"] == "Water" for rule in rules),
        "units_air": sum(rule["_domain"] == "Air" for rule in rules),
        "units_wounded": sum(unit.hp < FULL_HEALTH for unit in units),
        "unit_supply": economy.unit_supply(pov.game, pid),
        "unit_composition": dict(Counter(unit.type for unit in units)),
    }


def _learning(pov: Viewpoint, player: Player) -> r.Json:
    game, tech = pov.game, next(iter(player.research_queue), None)
    adopted = [name for name in player.policies if not name.endswith(" Complete")]
    ideology = next((name for name in ideologies(pov) if name in adopted), UNSET)
    branches = [game.rules.policies.get(name, {}).get("branch") for name in adopted]
    return {
        "techs": list(player.techs),
        "current_research": tech or UNSET,
        "research_progress": int(player.research_progress.get(tech, 0)),
        "research_cost": research.tech_cost(game, player.id, tech) if tech else None,
        "culture_stored": int(player.culture),
        "policy_cost": policies.culture_cost(game, player.id),
        "policies": adopted,
        "branches_open": sum(name in game.rules.policy_branches for name in adopted),
        "branches_done": len(player.policies) - len(adopted),
        "ideology": ideology,
        "tenets": branches.count(ideology),
    }


def _religion_figures(pov: Viewpoint, player: Player) -> r.Json:
    game, name = pov.game, player.religion or UNSET
    beliefs = religion.civ_beliefs(game, player.id)
    pantheons = (b for b in beliefs if game.rules.beliefs[b]["type"] == "Pantheon")
    founded = religion.is_major(game, name)
    return {
        "pantheon": next(pantheons, UNSET),
        "religion": name if founded else UNSET,
        "religion_beliefs": beliefs if founded else [],
        "religion_cities": religion.cities_following(game, name) if founded else 0,
    }


def _city_figures(pov: Viewpoint, city: City) -> r.CityFigures:
    total = cities.city_stats(pov.game, city)["total"]
    x, y = pov.xy(city.idx)
    return r.CityFigures(
        pid=city.owner,
        city_id=city.id,
        city=city.name,
        x=x,
        y=y,
        pop=city.pop,
        food=tidy(total["food"]),
        production=tidy(total["production"]),
        gold=tidy(total["gold"]),
        science=tidy(total["science"]),
        culture=tidy(total["culture"]),
        faith=tidy(total["faith"]),
        producing=city.queue[0] if city.queue else UNSET,
        grows_in=growth_turns(pov, city),
        defense=combat.city_strength(pov.game, city),
        hp=int(city.health),
        specialists=sum(city.specialists.values()),
        puppet=city.puppet,
        buildings=list(city.buildings),
    )


def _seat_figures(pov: Viewpoint) -> r.SeatFigures:
    game, me = pov.game, pov.me
    points = me.gp_points | me.gg_points
    return r.SeatFigures(
        diplo_states={p.name: _ties(pov, p.id) for p in game.majors() if p.id in me.met},
        influence={
            minor.name: int(city_states.influence(game, minor.id, me.id))
            for minor in game.city_states()
            if minor.id in me.met
        },
        gp_points={name: int(n) for name, n in points.items() if int(n)},
        spies=[spy_row(pov, id) for id in range(1, len(me.spies) + 1)],
    )


def _ties(pov: Viewpoint, other: int) -> r.Relation:
    game, pid = pov.game, pov.pid
    states = {
        "WAR": game.at_war(pid, other),
        "DENOUNCED": diplomacy.denounced(game, pid, other) or diplomacy.denounced(game, other, pid),
        "FRIENDSHIP": diplomacy.is_friends(game, pid, other),
    }
    return r.Relation(
        state=next((state for state, holds in states.items() if holds), "PEACE"),
        embassy=diplomacy.has_embassy(game, pid, other),
        open_borders=game.has_open_borders(other, pid),
        defensive_pact=diplomacy.has_pact(game, pid, other),
        research_agreement=(game.relation(pid, other) or {}).get("ra_until", 0) >= game.turn,
    )
