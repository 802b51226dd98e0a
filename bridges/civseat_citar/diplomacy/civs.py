"""The other players, as far as the seat has met them."""

from functools import partial

from citar.engine import diplomacy, victory
from citar.engine.state import Player
from msgspec.structs import asdict

from civseat.bridge import legal
from civseat_citar.diplomacy.base import acquaintances, city_as_seen, met_civ
from civseat_citar.diplomacy.wars import enemies_of, peace_from, plan_war, require_peace
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated.bridge import Plan


def civs(pov: Viewpoint) -> list[r.Civ]:
    return list(map(partial(_civ_row, pov), acquaintances(pov)))


def _civ_row(pov: Viewpoint, player: Player) -> r.Civ:
    major = player.kind == "major"
    return r.Civ(
        id=player.id,
        name=player.name,
        minor=not major,
        score=victory.score(pov.game, player.id)["total"] if major else None,
        at_war=pov.game.at_war(pov.pid, player.id),
    )


def rival(pov: Viewpoint, *, id: int) -> r.Rival:
    game, other = pov.game, met_civ(pov, id)
    relation = diplomacy.relation(game, pov.pid, id)
    others = [player for player in acquaintances(pov) if player.id != id]
    opinions = relation["opinion"].get(str(id), {}).items()
    friend = diplomacy.is_friends(game, pov.pid, id)
    profile = r.RivalProfile(
        **asdict(_civ_row(pov, other)),
        leader=other.leader or None,
        opinions=[f"{'+' if n > 0 else '-'}{key.replace('_', ' ')}" for key, n in opinions if n],
        friend=friend,
        friend_until=relation["friendship_until"] if friend else None,
        denounced=diplomacy.denounced(game, pov.pid, id),
        denounced_me=diplomacy.denounced(game, id, pov.pid),
        embassy=diplomacy.has_embassy(game, pov.pid, id),
        treaty_until=relation["treaty_until"] if relation["treaty_until"] >= game.turn else None,
        peace_from=peace_from(pov, other),
        wars=enemies_of(pov, id),
        friends=[p.name for p in others if diplomacy.is_friends(game, id, p.id)],
        pacts=[p.name for p in others if diplomacy.has_pact(game, id, p.id)],
        allies=[p.name for p in others if p.ally == id],
        cities=[
            r.KnownCity(name=city.name, pop=city.pop, **asdict(pov.spot(index)))
            for index in sorted(pov.visible | pov.me.memory.keys())
            if (city := city_as_seen(pov, index)) and city.owner == id
        ],
    )
    return r.Rival(profile=profile)


def civ_declare_war_offers(pov: Viewpoint, *, id: int) -> list[r.CivDeclareWarOffer]:
    return legal(partial(civ_declare_war, pov), [r.CivDeclareWarOffer(id=id)])


def civ_declare_war(pov: Viewpoint, order: r.CivDeclareWar) -> Plan[r.WarDeclared]:
    return plan_war(pov, met_civ(pov, order.id))


def civ_denounce_offers(pov: Viewpoint, *, id: int) -> list[r.CivDenounceOffer]:
    return legal(partial(civ_denounce, pov), [r.CivDenounceOffer(id=id)])


def civ_denounce(pov: Viewpoint, order: r.CivDenounce) -> Plan[r.CivDenounceDone]:
    other = met_civ(pov, order.id)
    require_peace(pov, other)
    if diplomacy.denounced(pov.game, pov.pid, other.id):
        pov.forbid(reasons.denounced_already(name=other.name), "id")

    def plan() -> r.CivDenounceDone:
        pov.execute("denounce", player_id=other.id)
        return r.CivDenounceDone(denounced=other.name)

    return plan
