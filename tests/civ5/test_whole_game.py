"""What the real core and the stock screens do to a seat in the course of a game."""

import pytest

from civ5.test_turn import answer, finish, question
from civseat_civ5 import tuner

RESEARCH = {"to": "empire", "action": "research", "args": {"tech": "Mining"}}


def add(game, kind, x, y, then=""):
    return game.lua(f"U = S.add_unit(S.ME, 'UNIT_{kind}', {x}, {y}) {then} return U.id")


def marching(game, to_x, then=""):
    """A scout at (0,4) with all its moves, on a move that was ordered last turn."""
    goal = f"U.goal, U.activity = S.plot({to_x}, 4).index, S.ActivityTypes.ACTIVITY_MISSION"
    return add(game, "SCOUT", 0, 4, f"{goal} for x = 0, 9 do S.reveal(x, 4) end {then}")


def nothing_on_screen(game):
    return game.lua("return not (next(S.world.open) or next(S.world.up) or S.world.queued[1])")


@pytest.mark.parametrize("slow_selection", ["false", "true"])
def test_skip_idle_passes_many_units_and_spares_a_long_move(calm, slow_selection):
    calm.lua(f"S.slow_selection = {slow_selection}")
    for x in (2, 3, 4):
        add(calm, "SPEARMAN", x, 3)
    marching(calm, 7)
    assert finish(calm)["turn"] == 51
    assert calm.lua("return U.goal and U.x") == 2


def test_skipping_a_unit_on_a_long_move_keeps_the_move(retail):
    unit = marching(retail, 7)
    assert retail.order("unit", "mission", unit, mission="skip")["doing"] == "move to (7,4)"


def test_an_order_waits_for_a_selection_that_shows_late(retail):
    unit = add(retail, "SCOUT", 3, 4, "S.slow_selection = true")
    assert retail.order("unit", "move", unit, x=4, y=4)["arrived"]
    assert retail.sent == 1


def test_a_turn_that_comes_back_has_not_ended_and_says_why(calm):
    marching(calm, 1)
    reply = finish(calm)
    assert (reply["ended"], reply["turn"], reply["my_turn"]) == (False, 50, True)
    assert "The turn came back: Scout (1,4) stopped with moves left" in reply["news"]
    assert finish(calm)["turn"] == 51


def test_a_turn_that_comes_back_for_a_choice_names_it(calm):
    marching(calm, 7, "S.plot(2, 4).find = 'choice'")
    reply = finish(calm)
    assert not reply["ended"]
    assert "The turn came back: What does your Scout take from the ruins?" in reply["news"]


def test_a_turn_that_a_leader_interrupts_has_not_ended_and_may_come_back(calm):
    marching(calm, 1)
    calm.lua("""table.insert(S.on_frame, function()
      if S.world.ending and not ASKED then
        ASKED = true
        S.speak(1, "DISCUSS_WORK_WITH_US", "Friends?", { "No.", "Yes." })
      end
    end)""")
    reply = finish(calm)
    assert (reply["ended"], reply["turn"]) == (False, 50)
    assert answer(calm, question(calm, "statement"), "No.")["ok"]
    assert "The turn came back: Scout (1,4) stopped with moves left" in calm.status()["news"]


def test_a_turn_is_not_ended_until_its_number_has_risen(calm):
    visit = "S.speak(1, 'DISCUSS_WORK_WITH_US', 'Friends?', { 'No.', 'Yes.' })"
    calm.lua(f"table.insert(S.on_ai_turn, function() {visit} end)")
    reply = finish(calm)
    assert (reply["ended"], reply["my_turn"], reply["turn"]) == (False, False, 50)


def test_a_turn_that_comes_back_only_for_a_notice_is_ended_again(calm):
    marching(calm, 7, "S.plot(2, 4).find = 'ruins'")
    assert finish(calm)["turn"] == 51


@pytest.mark.parametrize("stall", ["waits", "blocks"])
def test_a_stalled_move_is_sent_again(calm, stall):
    unit = add(calm, "SCOUT", 0, 4, f"U.moves, S.stall = 0, '{stall}'")
    calm.lua("for x = 0, 9 do S.reveal(x, 4) end")
    assert calm.order("unit", "move", unit, x=8, y=4)["ok"]
    for _ in range(3):
        calm.next_turn()
    assert calm.lua("return U.x") >= 2


def test_the_shoshone_take_one_reward_and_play_on(calm):
    unit = add(calm, "SCOUT", 3, 4, "S.plot(4, 4).find = 'choice'")
    calm.order("unit", "move", unit, x=4, y=4)
    assert answer(calm, question(calm, "ruins"), "gold")["ok"]
    assert finish(calm)["turn"] == 51
    assert calm.lua("return S.world.goodies") == 1


def test_a_greeting_in_my_own_turn_does_not_stall_the_unit_that_met_the_leader(retail):
    unit = add(retail, "SCOUT", 3, 4, "S.plot(4, 4).find = 'leader'")
    reply = retail.order("unit", "move", unit, x=4, y=4)
    assert reply["ok"] and "Rome: Well met." in reply["news"]
    assert retail.order("unit", "move", unit, x=5, y=4)["arrived"]


def test_a_leader_who_asks_in_mid_move_is_named_as_the_cause(retail):
    unit = add(retail, "SCOUT", 3, 4, "S.plot(4, 4).find = 'question'")
    assert retail.order("unit", "move", unit, x=4, y=4)["arrived"]
    assert "leader" in retail.refused("unit", "move", unit, x=5, y=4)["err"]


@pytest.mark.parametrize(
    "name", ["CHOOSETECH", "ADVISOR_MODAL", "CHOOSE_MAYA_BONUS", "DEMOGRAPHICS"]
)
def test_a_screen_is_closed_whatever_it_calls_closing(calm, name):
    calm.lua(f"S.popup('BUTTONPOPUP_{name}')")
    assert finish(calm)["turn"] == 51


@pytest.mark.parametrize("heard", [True, False])
def test_an_invisible_popup_does_not_keep_a_stale_blocker(calm, heard):
    calm.lua("S.me().research = {} S.frame() S.frame()")
    if not heard:
        calm.standin.reload()
    calm.lua("S.invisible_popup('BUTTONPOPUP_TEXT', { Text = 'Boo' })")
    assert finish(calm, orders=[RESEARCH])["turn"] == 51
    assert nothing_on_screen(calm)


def test_a_choice_under_a_notice_is_closed_by_its_answer(retail):
    retail.inspect("units")
    add(retail, "WORKER", 3, 4)
    retail.lua("S.popup('BUTTONPOPUP_RETURN_CIVILIAN', { Data1 = 0, Data2 = 1, Data3 = U.id })")
    asked = question(retail, "freed_civilian")
    retail.lua("S.UIManager:QueuePopup({ name = 'Civilopedia' }, 9)")
    assert answer(retail, asked, "keep")["ok"]
    retail.lua("S.UIManager:DequeuePopup({ name = 'Civilopedia' })")
    assert nothing_on_screen(retail)


def test_a_leader_left_over_from_another_game_is_sent_away(calm):
    calm.lua("S.speak(1, 'DEFAULT_ROOT', 'Hail') S.load(S.save(), 1)")
    assert finish(calm)["turn"] == 51


def test_a_crash_costs_one_turn_at_most_and_is_told(calm):
    for _ in range(3):
        calm.next_turn()
    calm.standin.crash()
    briefing = calm.status()
    assert (briefing["turn"], briefing["my_turn"]) == (52, True)
    assert any("was loaded" in line for line in briefing["news"])
    assert calm.next_turn()["turn"] == 53


def test_the_load_screen_is_left_only_once_the_game_has_loaded(retail):
    retail.standin.crash(loading_frames=10**6)
    assert "loading" in retail.call("order", RESEARCH)["err"]
    retail.lua("S.world.loading = 1")
    assert retail.call("order", RESEARCH)["ok"]
    assert retail.sent == 1


def test_a_list_of_states_may_come_in_several_frames(calm):
    calm.standin.fields_a_frame = 6
    calm.standin.reload()
    calm.lua("S.popup('BUTTONPOPUP_TECH_AWARD') S.popup('BUTTONPOPUP_CHOOSETECH')")
    assert finish(calm)["turn"] == 51


def test_a_game_that_misses_every_close_is_not_left_while_it_loads(retail, monkeypatch):
    monkeypatch.setattr(tuner, "CONNECT_SECONDS", 0.2)
    retail.standin.misses_resets = retail.standin.frozen = True
    assert retail.status()["code"] == "game_unavailable"
    retail.standin.frozen = False
    assert retail.status()["ok"]


def test_a_game_that_missed_a_close_is_reached_again_from_its_menu(retail, monkeypatch):
    monkeypatch.setattr(tuner, "CONNECT_SECONDS", 0.2)
    retail.standin.stuck = True
    assert "main menu" in retail.status()["err"]
    retail.standin.reload(at_menu=True)
    retail.standin.reload()
    monkeypatch.undo()
    assert retail.status()["ok"]


def test_a_wonder_that_a_rival_finishes_first_is_news(calm):
    assert calm.order("city", "produce", calm.lua("return S.me().cities[1].id"), item="Pyramids")[
        "ok"
    ]
    calm.lua("S.world.players[S.UNMET].cities[1].buildings[S.ids.BUILDING_PYRAMIDS] = true")
    assert "Thebes can no longer build Pyramids (5,6)" in finish(calm)["news"]


def test_a_queued_spaceship_part_says_why_it_cannot_be_bought(retail):
    city = retail.lua("""S.rows('Units', { { Type = 'UNIT_SS_BOOSTER', Cost = 100 } })
      S.me().cities[1].queue = { { S.OrderTypes.ORDER_TRAIN, S.ids.UNIT_SS_BOOSTER } }
      return S.me().cities[2].id""")
    assert "queue of Thebes" in retail.refused("city", "purchase", city, item="SS Booster")["err"]


def test_a_build_that_first_clears_a_forest_keeps_its_name_and_is_sent_once(retail):
    unit = add(retail, "WORKER", 4, 6, "S.plot(4, 6).feature = S.ids.FEATURE_FOREST")
    for _ in range(2):
        reply = retail.order("unit", "mission", unit, mission="build", build="Farm")
        assert reply["doing"] == "build Farm"
    assert retail.sent == 1


def test_a_standing_order_whose_halt_the_game_drops_does_not_hold_up_the_turn(calm):
    unit = add(calm, "SCOUT", 0, 4, "for x = 0, 9 do S.reveal(x, 4) end")
    args = {"unit_id": unit, "steps": [{"kind": "move", "x": 8, "y": 4}]}
    order = calm.call("notebook", {"action": "give_order", "args": args})["order_id"]
    assert finish(calm)["turn"] == 51
    calm.lua("U.goal, S.commands.COMMAND_CANCEL_ALL.run = S.plot(8, 4).index, function() end")
    assert calm.call("notebook", {"action": "cancel_order", "args": {"order_id": order}})["ok"]
    assert calm.next_turn()["turn"] == 52
