"""Quiet turns, alerts, and what the briefing and the reference give a decision."""

import pytest
from citar.bots.basic import BasicBot
from citar.engine import combat, conquest, economy
from msgspec.structs import replace

from civseat.seat import waking
from stages import ME, RIVAL, THIRD, add_unit, apply, capital


@pytest.fixture
def calm(start, monkeypatch):
    """Nothing to decide for some turns, and rivals that do nothing."""
    monkeypatch.setattr(BasicBot, "play_turn", lambda *arguments, **more: None)
    start.settle_todo(start.settle_todo(start.status()))
    start.order("city", "produce", start.inspect("cities")[0]["id"], item="Worker")
    return start


def on_rivals_turn(monkeypatch, event):
    def play(bot, game, pid, end_turn):
        if (pid, game.turn) == (RIVAL, 2):
            event(game)

    monkeypatch.setattr(BasicBot, "play_turn", play)


def declare_war(game):
    game.meet(ME, RIVAL)
    apply(game, {"op": "set_relation", "a": ME, "b": RIVAL, "state": "war"})


@pytest.mark.parametrize(
    ("event", "reason"),
    [
        (lambda game: setattr(game.unit(2), "hp", 30), "Warrior hurt"),
        (lambda game: game.remove_unit(game.unit(2)), "Warrior lost"),
        (declare_war, "war with"),
        (lambda game: setattr(capital(game), "pop", 7), "happiness fell"),
    ],
)
def test_quiet_turns_stop_and_say_why(calm, monkeypatch, event, reason):
    on_rivals_turn(monkeypatch, lambda game: (event(game), game.invalidate()))
    briefing = calm.finish(1, quiet_turns=3)
    assert briefing["turn"] == 3
    assert any(said.startswith(reason) for said in briefing["woke"]), briefing
    calm.restart()
    assert calm.finish(1, quiet_turns=3) == briefing


def test_a_barbarian_beside_an_explorer_neither_shows_nor_wakes(calm):
    def meet(game):
        scout = add_unit(game, "Scout", capital(game).idx, distance=7, activity="explore")
        for index in game.grid.within(scout.idx, 4):
            game.player(ME).explored[index] = 1
        return scout.id, add_unit(game, "Warrior", scout.idx, game.barbarian_id, 1).id

    scout, _ = calm.stage(meet)
    assert "threats" not in calm.status()
    with calm.trial():
        calm.order("unit", "mission", scout, mission="wake")
        assert calm.status()["threats"][0]["near"] == "Scout"
    briefing = calm.finish(1, quiet_turns=1)
    assert briefing["turn"] == 3


def test_a_unit_that_was_left_idle_does_not_wake_but_words_in_the_news_do(calm, monkeypatch):
    calm.order("unit", "mission", 2, mission="wake")
    on_rivals_turn(monkeypatch, lambda game: game.emit("gift", "A Comet is seen", [ME]))
    briefing = calm.finish(1, quiet_turns=3, skip_idle=True, wake_on=["comet"])
    assert (briefing["turn"], briefing["woke"]) == (3, ["news of comet"])


def test_an_alert_is_told_once_and_stays_in_the_full_briefing(calm):
    calm.stage(lambda game: setattr(game.player(ME), "gold", 600))
    briefing = calm.finish(1, quiet_turns=2)
    assert briefing["turn"] == 4
    assert sum("gold is unspent" in line for line in briefing["news"]) == 1
    calm.restart()
    assert not any("unspent" in line for line in calm.finish(4).get("news", ()))
    assert any("gold is unspent" in line for line in calm.status(detail="full")["alerts"])


def test_a_rival_near_victory_wakes_only_once_it_has_been_met(calm):
    def cultivate(game):
        branches = list(game.rules.policy_branches)[:4]
        game.player(RIVAL).policies += [f"{branch} Complete" for branch in branches]

    calm.stage(cultivate)
    assert not any("branches" in line for line in calm.status(detail="full").get("victory", ()))
    calm.stage(lambda game: game.meet(ME, RIVAL))
    (reason,) = calm.finish(1, quiet_turns=3)["woke"]
    assert "4 of the 5 whole policy branches" in reason


def test_other_peoples_fights_are_no_news(calm, monkeypatch):
    def brawl(game):
        one = add_unit(game, "Warrior", capital(game).idx, THIRD, 1)
        other = add_unit(game, "Warrior", one.idx, game.barbarian_id, 1)
        combat.attack(game, one, other.idx)

    on_rivals_turn(monkeypatch, brawl)
    calm.finish(1, quiet_turns=1)
    told = [item["text"] for item in calm.inspect("notifications")["news"]]
    assert any(text.startswith("Sighted Barbarians") for text in told)
    assert not any("attacked" in text for text in told)


def test_a_settler_is_offered_sites_with_what_the_map_shows_round_them(calm):
    calm.stage(lambda game: add_unit(game, "Settler", capital(game).idx))
    calm.stage(lambda game: apply(game, {"op": "reveal", "player": ME}))
    (entry,) = calm.status()["todo"]
    site = entry["call"]["args"]
    assert len(entry["sites"]) == 3
    assert entry["sites"][0].startswith("({x},{y})".format(**site))
    plots = calm.inspect("map", radius=2, **site)["plots"]
    free = {plot["resource"] for plot in plots if "resource" in plot and "owner" not in plot}
    assert free and all(name in entry["sites"][0] for name in free)


def test_a_captured_city_asks_with_the_true_cost_of_annexing(staged):
    siege = staged("siege")

    def take(game):
        town = game.player_cities(RIVAL)[1]
        conquest.conquer(game, town, add_unit(game, "Knight", town.idx, distance=1))

    siege.stage(take)
    (asked,), before = siege.questions(), economy.happiness(siege.game, ME)["total"]
    siege.call("answer", {"id": asked["id"], "choice": "annex"})
    cost = before - economy.happiness(siege.game, ME)["total"]
    assert f"annexing costs {round(cost)} more" in asked["text"]


def test_the_reference_explains_concepts_and_garbles_no_effect(start):
    for name in ("victory", "Zone of Control", "unhappiness"):
        assert start.call("reference", {"name": name})["concepts"]
    assert "quiet_turns" in start.call("reference", {"book": "playbook"})["concepts"]["playbook"]
    effects = [text for rule in start.match.game.bridge(0).rules() for text in rule.effects]
    assert [text for text in effects if " in in " in text] == []
    assert any(text.endswith("cost in cities following this religion") for text in effects)


def test_a_faith_purchase_is_refused_for_the_religion_that_the_city_lacks(staged, retail):
    retail.lua("""S.me().religion, S.me().beliefs = 1, { S.ids.BELIEF_PAGODAS }
      S.rows("Belief_BuildingClassFaithPurchase",
        { { BeliefType = "BELIEF_PAGODAS", BuildingClassType = "BUILDINGCLASS_PAGODA" } })""")
    for game in (staged("religion"), retail):
        town = game.inspect("cities")[1]
        refusal = game.refused("city", "purchase", town["id"], item="Pagoda", yield_type="faith")
        assert refusal["err"].startswith(f"{town['name']} does not follow "), refusal


def test_the_retail_briefing_has_an_enemy_city_only_while_it_is_in_sight(retail):
    assert not any(threat.get("city") for threat in retail.status().get("threats", ()))
    retail.lua("S.add_unit(S.ME, 'UNIT_WARRIOR', 5, 11) S.look_around()")
    (city,) = (threat for threat in retail.status()["threats"] if threat.get("city"))
    assert (city["type"], city["hp"], city["strength"]) == ("Athens", 200, 12)


def test_a_light_raid_and_a_lost_explorer_do_not_wake_but_a_heavy_raid_does(calm, monkeypatch):
    scout = calm.stage(lambda game: add_unit(game, "Scout", capital(game).idx, activity="explore"))

    def play(bot, game, pid, end_turn):
        if (pid, game.turn) == (RIVAL, 1):
            game.remove_unit(game.unit(scout.id))
        if pid == RIVAL:
            capital(game).health -= 50 * game.turn

    monkeypatch.setattr(BasicBot, "play_turn", play)
    briefing = calm.finish(1, quiet_turns=3)
    assert (briefing["turn"], briefing["woke"]) == (3, [f"{capital(calm.game).name} attacked"])


def test_happiness_that_rose_and_fell_unseen_does_not_wake(calm, monkeypatch):
    def swinging(bridge):
        return replace(pulse(bridge), happiness=1 if bridge.clock().turn == 2 else -1)

    pulse = waking.pulse
    monkeypatch.setattr(waking, "pulse", swinging)
    assert calm.finish(1, quiet_turns=3)["turn"] == 5
