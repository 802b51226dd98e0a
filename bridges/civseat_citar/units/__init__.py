"""The seat's units: what they are, where they can go and what they can do."""

from citar.engine import religion, units
from citar.engine import unique_types as unique
from citar.engine.state import Unit

from civseat_citar.rows import is_idle, unit_row
from civseat_citar.units.career import Career
from civseat_citar.units.missions import LISTED_APART, Missions
from civseat_generated import records as r


class Units(Missions, Career):
    def units(self) -> list[r.Unit]:
        return [unit_row(self, unit) for unit in self.game.player_units(self.pid)]

    def unit_panels(self, *, id: list[int] | None = None) -> list[r.UnitOptions]:
        mine = self.game.player_units(self.pid)
        waiting = (unit.id for unit in mine if is_idle(unit) or units.can_promote(self.game, unit))
        return [self.unit_options(id=one) for one in dict.fromkeys(id or waiting)]

    def unit_options(self, *, id: int) -> r.UnitOptions:
        unit = self.own_unit(id)
        role = self._role(unit)
        missions = self.unit_mission_offers(id=id)
        if self._founds(unit) and self._yields_site(unit):
            missions = [offer for offer in missions if offer.mission != "found"]
        return r.UnitOptions(
            unit=unit_row(self, unit),
            role=role,
            sheet=self._sheet(unit),
            missions=missions,
            aimed=[mission for mission in LISTED_APART if not self._unready(unit, mission)],
            promotions=self.unit_promote_offers(id=id),
            upgrade=next(iter(self.unit_upgrade_offers(id=id)), None),
            site=self._best_site(unit) if role in ("settler", "civilian") else None,
        )

    def unit_aims(self, *, id: int, mission: r.Mission | None = None) -> r.UnitAims:
        unit = self.own_unit(id)
        if mission is None:
            weapon: r.Mission = "nuke" if self._able(unit, unique.NuclearWeapon) else "attack"
            mission = "found" if self._role(unit) == "settler" else weapon
        aims = r.UnitAims(mission=mission, plots=self._mission_offers(unit, mission))
        if mission == "found":
            aims.sites = self._city_sites(unit)
            for offer in aims.plots:
                offer.x, offer.y = self.xy(unit.idx)
                offer.score = round(self._site_worth(unit, unit.idx))
        if not aims.plots:
            reason = self._mission_obstacle(unit, mission) or "no target is in range"
            aims.why = self.clause(reason)
        return aims

    def _role(self, unit: Unit) -> r.UnitRole:
        kind = self.game.udef(unit)
        if kind["_military"]:
            return "scout" if kind["unitType"] == "Scout" else "military"
        if self._founds(unit):
            return "settler"
        return "worker" if self._able(unit, unique.BuildImprovements) else "civilian"

    def _sheet(self, unit: Unit) -> r.UnitSheet | None:
        game, kind = self.game, self.game.udef(unit)
        if unit.religion:
            return r.UnitSheet(religion=religion.display_name(game, unit.religion))
        if not kind["_military"]:
            return None
        return r.UnitSheet(
            strength=kind["strength"] or None,
            ranged=kind["rangedStrength"] or None,
            range=units.attack_range(game, unit) if kind["_ranged"] else None,
            xp=unit.xp or None,
            promotions=list(unit.promotions),
        )
