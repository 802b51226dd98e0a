"""The engine's events, and the units that come into sight, as one seat's news."""

from collections import defaultdict

from civseat_citar.plots import CAMP, RUINS
from civseat_citar.sight import Sight
from civseat_generated import records as r

# Markers, and what the briefing's todo or an order's reply says better.
NOISE = {
    *("turn_start", "turn_end", "game_start", "borders", "negotiation", "message"),
    *("research_needed", "city_idle", "promotion_ready", "policy_available", "explore_done"),
    *("civilian_recaptured", "camp_spawned"),
}
# The engine tells onlookers of nearly everything on a plot, a rival's loot and ruins included.
WITNESSED = {"combat", "unit_killed", "unit_captured", "city_founded", "camp_cleared"}
# Told even if the seat has met nobody involved.
WORLD_NEWS = {"wonder_built", "religion_founded", "pantheon", "spaceship", "eliminated", "nuke"}
WORLD_NEWS |= {"victory", "game_over", "un_vote"}
# When an order causes one of these, its reply has told it.
ECHOES = {"city_founded", "combat", "policy", "pantheon", "unit_built", "building_built"}
LANDMARKS = (RUINS, CAMP)
# A unit at peace that steps out of sight and back within this many turns is no news.
FAMILIAR_TURNS = 10


class Newsdesk(Sight):
    def fresh(self) -> list[r.News]:
        told = [self._item(event) for event in self.game.s.events if self._concerns_me(event)]
        return told + self._new_landmarks() + self._newly_in_sight()

    def _concerns_me(self, event: r.Json) -> bool:
        kind, audience = event["type"], event["players"]
        if kind in NOISE:
            return False
        involved = {owner for _, _, owner, _ in event.get("refs", ())}
        if audience is None:
            if kind == "policy":
                return self.pid in involved
            return kind in WORLD_NEWS or any(map(self.knows, involved))
        if event["idx"] is None or kind in WITNESSED:
            return self.pid in audience
        # Onlookers come after the player that it is meant for.
        return self.pid == audience[0] or (self.pid in audience and self.pid in involved)

    def _item(self, event: r.Json) -> r.News:
        index = event["idx"]
        text = self.clause(self.game.event_view(event, self.pid)["text"])
        text = text.partition(" (from the ruins ")[0]  # the next item tells of the ruins
        news = r.News(turn=event["turn"], text=text)
        news.echo = event["type"] in ECHOES and " intercepted " not in text
        if index is None:
            return news
        city = self.game.city_at(index)
        if city and city.owner == self.pid and city.name in text:
            return news  # the name says where
        found = index in self.visible or (city and self.knows_city(city))
        if found or event["players"] is not None:
            news.x, news.y = self.xy(index)
        elif (place := self.game.fmt_xy(index)) in text:
            news.text = text.replace(place, "an unseen plot")
        return news

    def _new_landmarks(self) -> list[r.News]:
        known = self.notebook("landmarks")
        tiles, news = self.game.s.tiles, []
        for index in sorted(i for i in self.visible if tiles[i].improvement in LANDMARKS):
            if known.get(str(index)) != (name := tiles[index].improvement):
                known[str(index)] = name
                x, y = self.xy(index)
                news.append(r.News(turn=self.game.turn, text=f"Found {name}", x=x, y=y))
        return news

    def _newly_in_sight(self) -> list[r.News]:
        game, turn = self.game, self.game.turn
        last_seen = self.notebook("last_seen")
        arrivals: dict[int, list[str]] = defaultdict(list)
        for unit in self.foreign_units():
            patience = 1 if game.at_war(self.pid, unit.owner) else FAMILIAR_TURNS
            if str(unit.id) not in last_seen or last_seen[str(unit.id)] < turn - patience:
                arrivals[unit.owner].append(f"{unit.type} {game.fmt_xy(unit.idx)}")
            last_seen[str(unit.id)] = turn
        for key in [key for key, seen in last_seen.items() if seen < turn - FAMILIAR_TURNS]:
            del last_seen[key]
        return [
            r.News(turn=turn, text=f"Sighted {self.name_of(owner)}: {', '.join(units)}")
            for owner, units in arrivals.items()
        ]
