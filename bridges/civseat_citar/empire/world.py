"""What the overview screens tell of the other civilizations."""

from typing import TypedDict

from citar.engine import economy, victory
from citar.engine.state import City

from civseat_citar.seat import SeatBase
from civseat_generated import records as r


class Whereabouts(TypedDict, total=False):
    city: str
    x: int
    y: int


class World(SeatBase):
    def _name_if_met(self, pid: int) -> str | None:
        return self.name_of(pid) if self.knows(pid) else None

    def _whereabouts(self, city: City | None) -> Whereabouts:
        if city is None or not self.knows_city(city):
            return {}
        x, y = self.xy(city.idx)
        return {"city": city.name, "x": x, "y": y}

    def demographic_figures(self) -> list[r.DemographicFigures]:
        game = self.game
        # Yields come from the last round's record: working out a rival's is slow, and moves the
        # happiness that the engine remembers for it.
        recorded = game.s.stats[-1]["players"] if game.s.stats else {}
        return [
            r.DemographicFigures(
                civ=self._name_if_met(player.id),
                mine=player.id == self.pid,
                population=sum(city.pop for city in game.player_cities(player.id)),
                production=last.get("production"),
                gold=last.get("gold_per_turn"),
                land=len(economy.owned_tiles(game, player.id)),
                military=victory.military_strength(game, player.id),
                approval=last.get("happiness"),
                literacy=round(100 * len(player.techs) / len(game.rules.techs)),
            )
            for player in game.majors()
            for last in [recorded.get(str(player.id), {})]
        ]

    def built_wonders(self) -> list[r.BuiltWonder]:
        return [
            r.BuiltWonder(wonder=wonder, owner=owner, **self._whereabouts(city if owner else None))
            for wonder, id in self.game.s.wonders_built.items()
            for city in [self.game.city(id)]
            for owner in [self._name_if_met(city.owner) if city else None]
        ]

    def screen_domination(self) -> r.ScreenDominationView:
        everyone = self.game.majors(alive_only=False)
        firsts = {
            city.founder: city for city in self.game.s.cities.values() if city.original_capital
        }
        capitals = [
            r.OriginalCapital(
                civ=player.name,
                eliminated=not player.alive,
                held_by=self.name_of(city.owner) if city else None,
                **self._whereabouts(city),
            )
            for player in everyone
            if self.knows(player.id)
            for city in [firsts.get(player.id)]
        ]
        return r.ScreenDominationView(
            unmet=len(everyone) - len(capitals) or None, capitals=capitals
        )

    def screen_spaceship(self) -> r.ScreenSpaceshipView:
        game = self.game
        return r.ScreenSpaceshipView(
            needed=dict(victory.required_parts(game)),
            ships=[
                r.Spaceship(civ=player.name, parts=dict(game.s.spaceship.get(player.id, {})))
                for player in game.majors()
                if self.knows(player.id)
                if victory.spaceship_status(game, player.id)["apollo_program"]
            ],
        )
