"""The other players, as far as the seat has met them."""

from citar.engine import diplomacy, victory
from citar.engine.state import Player
from msgspec.structs import asdict

from civseat.bridge import legal
from civseat_citar.diplomacy.wars import Wars
from civseat_generated import records as r
from civseat_generated.bridge import Plan


class Civs(Wars):
    def civs(self) -> list[r.Civ]:
        return list(map(self._civ_row, self.acquaintances()))

    def _civ_row(self, player: Player) -> r.Civ:
        major = player.kind == "major"
        return r.Civ(
            id=player.id,
            name=player.name,
            minor=not major,
            score=victory.score(self.game, player.id)["total"] if major else None,
            at_war=self.game.at_war(self.pid, player.id),
        )

    def rival(self, *, id: int) -> r.Rival:
        game, other = self.game, self.met_civ(id)
        relation = diplomacy.relation(game, self.pid, id)
        others = [player for player in self.acquaintances() if player.id != id]
        opinions = relation["opinion"].get(str(id), {}).items()
        profile = r.RivalProfile(
            **asdict(self._civ_row(other)),
            leader=other.leader or None,
            opinions=[
                f"{'+' if n > 0 else '-'}{key.replace('_', ' ')}" for key, n in opinions if n
            ],
            friend=diplomacy.is_friends(game, self.pid, id),
            denounced=diplomacy.denounced(game, self.pid, id),
            denounced_me=diplomacy.denounced(game, id, self.pid),
            embassy=diplomacy.has_embassy(game, self.pid, id),
            treaty_until=relation["treaty_until"]
            if relation["treaty_until"] >= game.turn
            else None,
            peace_from=self.peace_from(other),
            wars=self.enemies_of(id),
            friends=[p.name for p in others if diplomacy.is_friends(game, id, p.id)],
            pacts=[p.name for p in others if diplomacy.has_pact(game, id, p.id)],
            allies=[p.name for p in others if p.ally == id],
            cities=[
                r.KnownCity(name=city.name, pop=city.pop, **asdict(self.spot(index)))
                for index in sorted(self.visible | self.me.memory.keys())
                if (city := self.city_as_seen(index)) and city.owner == id
            ],
        )
        return r.Rival(profile=profile)

    def civ_declare_war_offers(self, *, id: int) -> list[r.CivDeclareWarOffer]:
        return legal(self.civ_declare_war, [r.CivDeclareWarOffer(id=id)])

    def civ_declare_war(self, order: r.CivDeclareWar) -> Plan[r.WarDeclared]:
        return self.plan_war(self.met_civ(order.id))

    def civ_denounce_offers(self, *, id: int) -> list[r.CivDenounceOffer]:
        return legal(self.civ_denounce, [r.CivDenounceOffer(id=id)])

    def civ_denounce(self, order: r.CivDenounce) -> Plan[r.CivDenounceDone]:
        other = self.met_civ(order.id)
        self.require_peace(other)
        if diplomacy.denounced(self.game, self.pid, other.id):
            self.forbid(f"you have denounced {other.name} already", "id")

        def plan() -> r.CivDenounceDone:
            self.execute("denounce", player_id=other.id)
            return r.CivDenounceDone(denounced=other.name)

        return plan
