"""The figures that the records take from the embedded game."""

from citar.engine import visibility

from civseat_citar.game import Citar
from stages import ME, RIVAL, THIRD, add_unit, capital


def bridge(session):
    return session.match.game.bridge(ME)


def test_the_statistics_reads_an_unmet_rival_through_the_fog(midgame):
    def change(game):
        third, city = game.player(THIRD), capital(game, THIRD)
        for unit in game.player_units(THIRD):
            game.remove_unit(unit)
        add_unit(game, "Pikeman", city.idx, THIRD, hp=50)
        add_unit(game, "Worker", city.idx, THIRD)
        third.gold, third.research_queue = 77, ["Banking"]
        third.research_progress["Banking"] = 12.5
        third.policies += ["Tradition", "Tradition Complete", "Order", "Socialism"]
        city.buildings.append("Stonehenge")
        field = next(t for t in game.s.tiles if t.owner == THIRD and not t.improvement)
        field.improvement = "Farm"
        return third.name

    name = midgame.stage(change)
    statistics = bridge(midgame).statistics()
    third = statistics.players[THIRD]
    assert (third.civ, third.gold, third.faith, third.culture_stored) == (name, 77, 600, 300)
    assert (third.current_research, third.research_progress) == ("Banking", 12)
    assert third.unit_composition == {"Pikeman": 1, "Worker": 1}
    assert (third.units_military, third.units_civilian, third.units_wounded) == (1, 1, 1)
    assert (third.military, third.wonders, third.improvements, third.capitals_held) == (8, 1, 1, 1)
    assert third.policies == ["Tradition", "Order", "Socialism"]
    assert (third.branches_open, third.branches_done) == (2, 1)
    assert (third.ideology, third.tenets, third.religion) == ("Order", 1, "NONE")
    assert third.tourism is None
    assert [city.pop for city in statistics.cities if city.pid == THIRD] == [8, 3]
    assert name not in statistics.seat.diplo_states


def test_my_own_figures_are_those_that_i_am_shown(war):
    statistics, empire = bridge(war).statistics(), war.inspect("empire")
    me = statistics.players[ME]
    assert (me.score, me.happiness, me.era) == (empire["score"], empire["happiness"], empire["era"])
    assert (me.science, me.policy_cost) == (empire["yields"]["science"], empire["next_policy"])
    assert me.wars == 1
    assert statistics.seat.diplo_states[war.game.player(RIVAL).name].state == "WAR"
    assert [(c.city, c.production, c.grows_in) for c in statistics.cities if c.pid == ME] == [
        (c.name, c.yields.production, c.grows_in) for c in bridge(war).cities()
    ]


def test_a_game_plays_the_same_with_and_without_the_statistics(war):
    war.stage(lambda game: capital(game, THIRD).pressures.clear())
    kept, plain = Citar(None, {}), Citar(None, {})
    for game in (kept, plain):
        game.restore(war.state())
    for _ in range(4):
        kept.bridge(ME).statistics()
        assert kept.snapshot() == plain.snapshot()
        assert kept.engine.game._last_hap == plain.engine.game._last_hap
        for game in (kept, plain):
            game.begin("end_turn")
            game.end_turn(ME)
            while game.rivals_to_move():
                game.advance()
            game.settle()
        assert kept.engine.game.s.current == ME
    assert kept.snapshot() == plain.snapshot()


def test_the_atlas_names_owners_and_masks_the_unmet(midgame):
    def change(game):
        for player in (RIVAL, THIRD):
            index = capital(game, player).idx
            game.player(ME).explored[index] = 1
            game.player(ME).memory[index] = visibility.snapshot(game, index)

    midgame.stage(change)
    atlas, game = bridge(midgame).atlas(), midgame.game
    owners = [atlas.looks[atlas.plots[capital(game, p).idx] - 1].owner for p in (ME, RIVAL, THIRD)]
    assert owners == [game.player(ME).name, game.player(RIVAL).name, "an unmet player"]
