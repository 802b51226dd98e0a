"""One seat of the embedded game: the parts of its bridge, and the facts that span them."""

from citar.engine import policies, units
from citar.engine.state import Unit

from civseat_citar.cities import Cities
from civseat_citar.diplomacy import Diplomacy
from civseat_citar.empire import Empire
from civseat_citar.plots import Plots
from civseat_citar.rows import is_idle
from civseat_citar.rulebook import Rulebook
from civseat_citar.sight import Sight
from civseat_citar.statistics import Statistics
from civseat_citar.units import Units
from civseat_generated import records as r
from civseat_generated.bridge import CitarGaps


class CitarBridge(Statistics, Rulebook, Empire, Cities, Units, Plots, Diplomacy, Sight, CitarGaps):
    def clock(self) -> r.Clock:
        state, over = self.game.s, None
        if state.phase != "playing":
            winner = None if state.winner is None else state.players[state.winner].name
            over = r.GameOver(won=state.winner == self.pid, winner=winner, how=state.victory or "")
        elif not self.me.alive:
            over = r.GameOver(won=False, how="Eliminated")
        my_turn = over is None and state.current == self.pid
        return r.Clock(turn=state.turn, my_turn=my_turn, game_over=over)

    def holdings(self) -> list[r.Holding]:
        cities = [(city.name, *self.xy(city.idx)) for city in self.game.player_cities(self.pid)]
        return [
            *(r.Holding(name=name, x=x, y=y, city=True) for name, x, y in cities),
            *(r.Holding(name=u.type, x=u.x, y=u.y, hp=u.hp) for u in self.units()),
        ]

    def decisions(self) -> r.Decisions:
        if not self.clock().my_turn:
            return r.Decisions()
        foes = [u.idx for u in self.foreign_units() if self.game.at_war(self.pid, u.owner)]

        def in_range(unit: Unit) -> bool:
            if not foes or not unit.moves or not units.is_military(self.game, unit):
                return False
            reach = units.attack_range(self.game, unit)
            return any(self.game.grid.distance(unit.idx, foe) <= reach for foe in foes)

        cities = self.game.player_cities(self.pid)
        idle = (city for city in cities if not city.queue and not city.puppet)
        return r.Decisions(
            research=self.empire_research_offers() if cities and not self.me.research_queue else [],
            policies=self.empire_policy_offers(),
            culture=int(self.me.culture),
            policy_cost=0 if self.me.free_policies else policies.culture_cost(self.game, self.pid),
            pantheons=self.empire_pantheon_offers(),
            religions=self.empire_religion_offers(),
            enhancements=self.empire_enhance_religion_offers(),
            strikes=[offer for city in cities for offer in self.city_strike_offers(id=city.id)],
            production=[
                r.CityOptions(name=city.name, items=items)
                for city in idle
                if (items := self.city_produce_offers(id=city.id))
            ],
            units=[
                self.unit_options(id=unit.id)
                for unit in self.game.player_units(self.pid)
                if is_idle(unit) or units.can_promote(self.game, unit) or in_range(unit)
            ],
        )
