"""The rows of the diary, from a game's statistics."""

from datetime import UTC, datetime

from msgspec import convert
from msgspec.structs import asdict

from civseat import __version__
from civseat.core.caller import Caller
from civseat.store.folder import Run
from civseat_generated import records as r

ROW_FORMAT = 1


def player_rows(statistics: r.Statistics, run: Run, turn: int, seat: int) -> list[r.DiaryRow]:
    timestamp = datetime.now(UTC).isoformat(timespec="seconds")
    players = statistics.players
    owned = {p.pid: [city for city in statistics.cities if city.pid == p.pid] for p in players}
    pops = {pid: sum(city.pop for city in cities) for pid, cities in owned.items()}
    return [
        r.DiaryRow(
            **asdict(player),
            v=ROW_FORMAT,
            turn=turn,
            game=run.game,
            run=run.id,
            settings=convert(run.settings, r.GameSettings),
            timestamp=timestamp,
            is_agent=player.pid == seat,
            cities=len(cities),
            pop=pops[player.pid],
            food=round(sum(city.food for city in cities), 1),
            production=round(sum(city.production for city in cities), 1),
            buildings=sum(len(city.buildings) for city in cities),
            specialists=sum(city.specialists for city in cities),
            puppets=sum(city.puppet for city in cities),
            largest_city=max((city.pop for city in cities), default=0),
            cities_starving=sum(city.food < 0 for city in cities),
            best_defense=max((city.defense for city in cities), default=0),
            luxury_types=sum(copies > 0 for copies in player.luxuries.values()),
            units_total=player.units_military + player.units_civilian,
            techs_completed=len(player.techs),
            policies_adopted=len(player.policies),
            score_rank=1 + sum(other.score > player.score for other in players),
            military_rank=1 + sum(other.military > player.military for other in players),
            science_rank=1 + sum(other.science > player.science for other in players),
            pop_rank=1 + sum(pop > pops[player.pid] for pop in pops.values()),
        )
        for player, cities in zip(players, owned.values(), strict=True)
    ]


def agent_row(
    row: r.DiaryRow,
    statistics: r.Statistics,
    words: dict[str, str] | None,
    caller: Caller,
    model: str | None,
) -> r.AgentRow:
    return r.AgentRow(
        **asdict(row),
        **asdict(statistics.seat),
        suzerainties=row.minor_allies,
        reflections=r.Diary(**words) if words else None,
        agent_client=caller.client,
        agent_client_ver=caller.version,
        agent_model=model,
        mcp_version=__version__,
    )


def city_rows(
    statistics: r.Statistics, before: r.Statistics | None, run: Run, turn: int
) -> list[r.CityRecord]:
    """A list of buildings that has not changed is left out: it would be a third of the file."""
    built = {(city.pid, city.city_id): city.buildings for city in before.cities} if before else {}
    rows = []
    for city in statistics.cities:
        same = built.get((city.pid, city.city_id)) == city.buildings
        fields: r.Json = asdict(city) | ({"buildings": None} if same else {})
        rows.append(r.CityRecord(**fields, v=ROW_FORMAT, turn=turn, game=run.game, run=run.id))
    return rows
