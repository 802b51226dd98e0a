"""The engine's events, and the units that come into sight, as one seat's news."""

import re
from collections import defaultdict

from civseat_citar.plots import CAMP, RUINS
from civseat_citar.sight import foreign_units
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import records as r

# Markers, and what the briefing's todo or an order's reply says better.
NOISE = {
    *("turn_start", "turn_end", "game_start", "borders", "negotiation", "message"),
    *("research_needed", "city_idle", "promotion_ready", "policy_available", "explore_done"),
    *("civilian_recaptured", "camp_spawned", "cs_grateful"),
}
# The engine tells onlookers of nearly everything on a plot, a rival's loot and ruins included.
WITNESSED = {"city_founded", "camp_cleared"}
FIGHTS = {"combat", "unit_killed", "unit_captured"}  # news only to the two sides
# Told even if the seat has met nobody involved.
WORLD_NEWS = {"wonder_built", "religion_founded", "pantheon", "spaceship", "eliminated", "nuke"}
WORLD_NEWS |= {"victory", "game_over", "un_vote"}
# When an order causes one of these, its reply has told it.
ECHOES = {"city_founded", "combat", "policy", "pantheon", "unit_built", "building_built"}
WRITTEN_PLOT = re.compile(r"\((\d+), ?(\d+)\)")
# The engine names some rewards by a verb, and puts that name after "found".
RUINS_VERB = re.compile(r" and found (?:find|discover|reveal) ")
# Frequent lines, reworded as "topic: detail" so that a briefing can join those of one topic.
SHORTER = {
    r"Barbarians' .+? attacked .+?'s? (.+) at (\S+) \((-\d+) HP.*": r"Hit by barbarians: \1 \2 \3",
    r".+ destroyed Barbarians' (.+) at (\(\d+,\d+\))": r"Killed barbarians: \1 \2",
    r"(.+) assigned you a new quest: (.+)": r"Quest of \1: \2",
    r"(.+) is being invaded by barbarians!.*": r"Will reward kills of barbarians nearby: \1",
    r"An enemy .+ has pillaged our (.+)": r"Pillaged: \1",
    r"(.+) has fully healed": r"Healed: \1",
}
LANDMARKS = (RUINS, CAMP)
# A unit at peace that steps out of sight and back within this many turns is no news.
FAMILIAR_TURNS = 10


def fresh_news(pov: Viewpoint) -> list[r.News]:
    told = [_item(pov, event) for event in pov.game.s.events if _concerns_me(pov, event)]
    return told + _new_landmarks(pov) + _newly_in_sight(pov)


def _concerns_me(pov: Viewpoint, event: r.Json) -> bool:
    kind, audience = event["type"], event["players"]
    if kind in NOISE:
        return False
    involved = {owner for _, _, owner, _ in event.get("refs", ())}
    if audience is None:
        if kind == "policy":
            return pov.pid in involved
        return kind in WORLD_NEWS or any(map(pov.knows, involved))
    if kind in FIGHTS and event["idx"] is not None:
        return pov.pid in audience and (pov.pid in involved or pov.pid == audience[0])
    if event["idx"] is None or kind in WITNESSED:
        return pov.pid in audience
    # Onlookers come after the player that it is meant for.
    return pov.pid == audience[0] or (pov.pid in audience and pov.pid in involved)


def _item(pov: Viewpoint, event: r.Json) -> r.News:
    index, text = event["idx"], _told_text(pov, event)
    news = r.News(turn=event["turn"], text=text)
    news.echo = event["type"] in ECHOES and " intercepted " not in text
    if event["type"] == "first_contact" and (met := _whereabouts(pov, event["players"])):
        news.x, news.y = pov.xy(met[0])
    if index is None:
        return news
    city = pov.game.city_at(index)
    if city and city.owner == pov.pid and city.name in text:
        return news  # the name says where
    if _may_locate(pov, event, index):
        news.x, news.y = pov.xy(index)
    return news


def _whereabouts(pov: Viewpoint, both: list[int]) -> list[int]:
    """Where the other of two players is known to be: its cities, its units, and then its land."""
    (other,), game = set(both) - {pov.pid}, pov.game
    cities = [c.idx for c in game.player_cities(other) if c.idx in pov.visible]
    units = [unit.idx for unit in foreign_units(pov) if unit.owner == other]
    return cities + units + sorted(i for i in pov.visible if game.s.tiles[i].owner == other)


def _told_text(pov: Viewpoint, event: r.Json) -> str:
    """The event's text, without the names and places that the seat does not know."""
    text = event["text"]
    _, living = pov.game._name_index()
    for start, end, owner, _ in reversed(event.get("refs", ())):
        if text[start:end] not in living and not _knew_lost_city(pov, event, owner):
            text = f"{text[:start]}an unseen city{text[end:]}"

    def place(match: re.Match[str]) -> str:
        index = pov.index(int(match[1]), int(match[2]))
        return match[0] if _may_locate(pov, event, index) else "an unseen plot"

    if event["type"] != "orders_interrupted":  # which names the goal that the seat gave
        text = WRITTEN_PLOT.sub(place, text)
    text = RUINS_VERB.sub(" and found ", text).replace("found your exploring unit receives", "got")
    text = pov.clause(text).partition(" (from the ruins ")[0]  # the next item tells of the ruins
    for pattern, shorter in SHORTER.items():
        if found := re.fullmatch(pattern, text):
            return found.expand(shorter)
    return text[:1].upper() + text[1:]


def _knew_lost_city(pov: Viewpoint, event: r.Json, owner: int) -> bool:
    """Whether the seat knew the city of an event, which has been destroyed since."""
    index = event["idx"]
    return owner == pov.pid or index in pov.visible or "c" in pov.me.memory.get(index, ())


def _may_locate(pov: Viewpoint, event: r.Json, index: int) -> bool:
    """What is told to the seat may name any explored plot; the world's news, only one in view."""
    if event["players"] is not None:
        return bool(pov.me.explored[index])
    return index in pov.visible or "c" in pov.me.memory.get(index, ())


def _new_landmarks(pov: Viewpoint) -> list[r.News]:
    known = pov.notebook("landmarks")
    tiles, news = pov.game.s.tiles, []
    for index in sorted(i for i in pov.visible if tiles[i].improvement in LANDMARKS):
        if known.get(str(index)) != (name := tiles[index].improvement):
            known[str(index)] = name
            x, y = pov.xy(index)
            news.append(r.News(turn=pov.game.turn, text=f"Found {name}", x=x, y=y))
    return news


def _newly_in_sight(pov: Viewpoint) -> list[r.News]:
    game, turn = pov.game, pov.game.turn
    last_seen = pov.notebook("last_seen")
    arrivals: dict[int, list[str]] = defaultdict(list)
    for unit in foreign_units(pov):
        if game.player(unit.owner).kind == "city_state" and not game.at_war(pov.pid, unit.owner):
            continue
        patience = 1 if game.at_war(pov.pid, unit.owner) else FAMILIAR_TURNS
        if str(unit.id) not in last_seen or last_seen[str(unit.id)] < turn - patience:
            arrivals[unit.owner].append(f"{unit.type} {game.fmt_xy(unit.idx)}")
        last_seen[str(unit.id)] = turn
    for key in [key for key, seen in last_seen.items() if seen < turn - FAMILIAR_TURNS]:
        del last_seen[key]
    return [
        r.News(turn=turn, text=f"Sighted {pov.name_of(owner)}: {', '.join(units)}")
        for owner, units in arrivals.items()
    ]
