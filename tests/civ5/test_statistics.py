"""The figures that the records take from the retail game."""

from civseat_generated import records as r

SIAM = 3


def bridge(retail):
    return retail.match.game.bridge(0)


def test_the_statistics_reads_an_unmet_rival_through_the_fog(retail):
    retail.lua("""
        local siam = S.world.players[S.UNMET]
        siam.gold, siam.research, siam.units[1].damage = 77, { S.ids.TECH_MINING }, 30
        siam.figures = { GetScienceTimes100 = 3125, GetScoreFromFutureTech = 10 }
        S.add_unit(S.UNMET, "UNIT_WORKER", 19, 13)
        S.add_unit(S.UNMET, "UNIT_WORKER", 19, 13).dying = true
        S.plot(18, 13).improvement, S.plot(18, 13).route = S.ids.IMPROVEMENT_FARM, 0
        S.plot(20, 13).improvement = S.ids.IMPROVEMENT_GOODY_HUT
        S.world.teams[S.UNMET].projects = { [S.ids.PROJECT_SS_BOOSTER] = 2 }
    """)
    statistics = bridge(retail).statistics()
    assert [player.civ for player in statistics.players] == ["Egypt", "Rome", "Greece", "Siam"]
    siam = statistics.players[SIAM]
    assert (siam.gold, siam.science, siam.score_techs, siam.unhappy_pop) == (77, 31.3, 14, 9)
    assert (siam.current_research, siam.research_cost) == ("Mining", 42)
    assert siam.techs == ["Agriculture"]
    assert siam.unit_composition == {"Warrior": 1, "Worker": 1}
    assert (siam.units_military, siam.units_civilian, siam.units_wounded) == (1, 1, 1)
    assert (siam.improvements, siam.roads, siam.exploration_pct) == (1, 1, 1)
    assert (siam.sci_vp, siam.capitals_held, siam.civs_met, siam.ideology) == (2, 1, 0, "NONE")
    assert siam.stockpiles == {"Horse": 2}
    (city,) = (city for city in statistics.cities if city.pid == SIAM)
    assert (city.city, city.x, city.y, city.pop, city.defense) == ("Sukhothai", 19, 13, 7, 15)


def test_the_seats_own_figures(retail):
    retail.lua("S.world.teams[S.RIVAL].admits = { [S.ME] = true }")
    retail.lua("S.world.players[S.MINOR].favor = 44")
    statistics = bridge(retail).statistics()
    me, seat = statistics.players[0], statistics.seat
    assert (me.civs_met, me.minors_met, me.wars) == (2, 2, 1)
    assert me.policies == retail.inspect("empire").get("policies", [])
    assert set(seat.diplo_states) == {"Rome", "Greece"}
    assert seat.diplo_states["Greece"] == r.Relation(state="WAR")
    assert seat.diplo_states["Rome"].open_borders
    assert seat.influence["Geneva"] == 44
    assert seat.gp_points["Great General"] == 35
    assert seat.trade_routes.capacity == 3
    assert len(seat.spies) == me.spy_count > 0


def test_the_statistics_changes_nothing(retail):
    game = bridge(retail)
    before = retail.state()
    game.statistics()
    assert retail.state() == before


def test_the_horizon_tells_hidden_from_fog_from_sight(retail):
    retail.lua("S.plot(16, 5).seen = { owner = S.RIVAL }")
    horizon = bridge(retail).horizon()
    assert (horizon.width, len(horizon.plots)) == (24, 24 * 16)
    assert [horizon.plots[y * 24 + x] for x, y in ((19, 13), (16, 5), (5, 6))] == ["0", "1", "2"]


def test_the_atlas_names_owners_as_last_seen(retail):
    retail.lua("""
        S.plot(15, 5).seen, S.plot(17, 5).seen = { owner = S.RIVAL }, { owner = S.ENEMY }
        S.plot(18, 13).seen = { owner = S.UNMET }
    """)
    atlas = bridge(retail).atlas()
    places = ((5, 6), (15, 5), (17, 5), (18, 13))
    owners = [atlas.looks[atlas.plots[y * 24 + x] - 1].owner for x, y in places]
    assert owners == ["Egypt", "Rome", "Greece", "an unmet player"]
