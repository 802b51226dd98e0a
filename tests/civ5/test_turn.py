"""The clock, ending the turn, news and popups, on the stand-in."""

import pytest


def finish(session, **more):
    return session.finish(50, skip_idle=True, **more)


def news(session):
    return [item["text"] for item in session.inspect("notifications")["news"]]


def question(session, kind):
    (asked,) = [q for q in session.questions() if q["kind"] == kind]
    return asked


def choices(asked):
    return [call["choice"] for call in asked["answers"]]


def answer(session, asked, choice):
    return session.call("answer", {"id": asked["id"], "choice": choice})


def test_a_briefings_calls_all_succeed_together(retail):
    briefing = retail.status()
    played = retail.settle_todo(briefing)
    assert [reply["ok"] for reply in played["results"]] == [True] * len(briefing["todo"])
    assert retail.next_turn()["turn"] == 51


def test_a_first_turn_founds_the_capital_and_ends(retail):
    retail.lua("""S.world.turn = 0
      for _, player in pairs(S.world.players) do player.cities, player.units = {}, {} end
      for _, plot in pairs(S.world.plots) do plot.owner = -1 end
      S.add_unit(S.ME, 'UNIT_WARRIOR', 4, 6)
      S.add_unit(S.ME, 'UNIT_SETTLER', 5, 6)
      S.look_around()""")
    briefing = retail.status(detail="full")
    assert briefing["turn"] == 0 and not briefing.get("cities")
    (settler,) = (unit["id"] for unit in briefing["units"] if unit["type"] == "Settler")
    assert retail.order("unit", "mission", settler, mission="found")["city"]["x"] == 5
    assert {"production", "research"} <= {entry["need"] for entry in retail.status()["todo"]}
    assert retail.next_turn()["turn"] == 1


@pytest.mark.parametrize("delay", [0, 2, 40])
def test_exactly_one_turn_ends_however_late_the_order_lands(calm, delay):
    calm.lua(f"S.delay, S.sent, S.me().units = {delay}, 0, {{}}")
    reply = finish(calm)
    assert (reply["ended"], reply["turn"], reply["my_turn"]) == (True, 51, True)
    assert calm.sent == 1


def test_a_dropped_end_of_turn_is_told_and_can_be_sent_again(calm):
    calm.lua("S.silent = true")
    reply = finish(calm)
    assert (reply["ended"], reply["turn"]) == (False, 50)
    assert "ignored the order" in reply["news"][-1]
    calm.lua("S.silent = false")
    assert finish(calm)["turn"] == 51


def test_a_blocker_without_a_todo_is_told_in_the_games_words(calm):
    calm.lua(
        "S.world.waits_for = 'MINOR_QUEST' S.world.blocking = S.notify('POLICY', 'Pick a quest')"
    )
    reply = finish(calm)
    assert not reply["ended"]
    assert reply["news"] == ["The turn did not end: the game waits for this: Pick a quest"]


def test_quiet_turns_stop_at_a_turn_that_will_not_end(calm):
    calm.lua("""for _, player in pairs(S.world.players) do player.units = {} end
      table.insert(S.on_my_turn, function() S.silent = true end)""")
    reply = finish(calm, quiet_turns=3)
    assert (reply["turn"], reply.get("todo")) == (51, None)
    assert "ignored the order" in reply["news"][-1]


def test_stacked_units_are_not_forced_past(calm):
    calm.lua("for _ = 1, 2 do S.add_unit(S.ME, 'UNIT_SPEARMAN', 3, 4) end")
    reply = finish(calm)
    assert not reply["ended"]
    assert reply["news"][-1].endswith("Spearman (3,4) shares its plot and must move")


def test_a_leader_who_asks_nothing_does_not_halt_the_rivals(calm):
    calm.lua("""table.insert(S.on_ai_turn, function()
      S.world.open.LeaderHeadRoot = true
      S.Events.AILeaderMessage(S.RIVAL, S.DiploUIStateTypes.DIPLO_UI_STATE_DEFAULT_ROOT, 'Hail')
    end)""")
    reply = finish(calm)
    assert reply["turn"] == 51 and "Rome: Hail" in reply["news"]


def test_the_reminder_of_a_city_strike_is_passed(calm):
    calm.lua("S.world.waits_for, S.world.blocking = 'CITY_RANGE_ATTACK', 7")
    assert finish(calm)["turn"] == 51


def test_a_notice_from_before_the_upload_does_not_swallow_the_turn(calm):
    calm.standin.reload()
    calm.lua("S.popup('BUTTONPOPUP_TECH_AWARD')")
    assert finish(calm)["turn"] == 51


def test_a_choice_that_cannot_be_read_is_left_to_a_person(calm):
    calm.standin.reload()
    calm.lua("S.popup('BUTTONPOPUP_RETURN_CIVILIAN', { Data2 = S.RIVAL, Data3 = 1 })")
    for _ in range(2):
        reply = finish(calm)
        assert not reply["ended"] and "a person must answer it" in reply["news"][-1]
        assert calm.lua("return S.world.open.GenericPopup")
    calm.lua("S.state('GenericPopup').HideWindow()")
    assert finish(calm)["turn"] == 51


def test_a_choice_whose_unit_is_gone_does_not_hold_the_turn(calm):
    calm.lua("S.popup('BUTTONPOPUP_CHOOSE_GOODY_HUT_REWARD', { Data2 = 1 })")
    assert finish(calm)["turn"] == 51


@pytest.mark.parametrize(
    ("stage", "over"),
    [
        (
            "S.world.winner, S.world.victory = S.ME, S.ids.VICTORY_CULTURAL",
            {"won": True, "winner": "Egypt", "how": "Cultural"},
        ),
        (
            "S.world.winner, S.world.victory = S.RIVAL, S.ids.VICTORY_TIME",
            {"won": False, "winner": "Rome", "how": "Time"},
        ),
        ("S.me().dead = true", {"won": False, "how": "eliminated"}),
    ],
)
def test_the_game_ends(retail, stage, over):
    retail.lua(stage)
    briefing = retail.status()
    assert (briefing["game_over"], briefing["my_turn"]) == (over, False)


def test_a_multiplayer_game_is_refused(retail):
    retail.lua("S.world.multiplayer = true")
    assert "multiplayer" in retail.status()["err"]


def test_news_is_told_once_and_without_noise(retail):
    retail.inspect("units")
    retail.lua("""
      S.notify('TECH', 'Choose research')
      S.notify('STARVING', '[COLOR_RED]Memphis[ENDCOLOR] is starving')
      S.notify('PRODUCTION', 'Thebes is ready', S.OrderTypes.ORDER_TRAIN, S.ids.UNIT_SCOUT)
      S.Events.GameplayAlertMessage('Your Warrior was attacked')
      S.popup('BUTTONPOPUP_BARBARIAN_CAMP_REWARD', { Data1 = 25 })
      S.world.teams[S.ME].techs[S.ids.TECH_CALENDAR] = true
      S.me().cities[1].population = 7
      S.add_unit(S.BARBARIANS, 'UNIT_ARCHER', 4, 6)
      S.add_unit(S.BARBARIANS, 'UNIT_SCOUT', 4, 5).invisible = true
      S.add_unit(S.BARBARIANS, 'UNIT_SPEARMAN', 20, 14)
      S.meet(S.ME, S.UNMET)
    """)
    retail.inspect("units")
    kept = [item["text"] for item in retail.inspect("notifications")["news"]]
    assert kept.count("Sighted Barbarians: Archer (4,6)") == 1  # the briefing has it as a threat
    assert sorted(retail.status()["news"]) == [
        "Cleared a barbarian camp for 25 gold",
        "Learned Calendar",
        "Memphis is starving (9,2)",
        "Met Siam",
        "Thebes finished Scout (5,6)",
        "Thebes grew to 7 (5,6)",
        "Your Warrior was attacked",
    ]
    assert retail.lua("return next(S.world.open)") is None


def test_a_failing_watcher_costs_only_its_own_news_and_is_logged_once(retail, caplog):
    retail.inspect("units")
    retail.lua("""table.insert(S.in_game().Civseat.watchers, 1, function() error("no luck") end)
      S.meet(S.ME, S.UNMET)""")
    assert retail.order("empire", "research", tech="Mining")["ok"]
    assert news(retail) == ["Met Siam"]
    (warning,) = caplog.records
    assert warning.levelname == "WARNING" and "no luck" in warning.getMessage()


def test_a_fresh_upload_tells_only_recent_notifications_and_none_twice(retail):
    retail.lua("for turn = 48, 50 do S.world.turn = turn S.notify('WAR', 'War ' .. turn) end")
    retail.inspect("units")
    retail.standin.reload()
    retail.inspect("units")
    assert sorted(line for line in news(retail) if "loaded" not in line) == ["War 49", "War 50"]


def test_the_vote_lists_only_civilizations_met(retail):
    retail.lua("S.world.waits_for = 'DIPLO_VOTE'")
    asked = question(retail, "vote")
    assert choices(asked) == ["Egypt", "Rome", "Greece"]
    assert answer(retail, asked, "Rome")["ok"]
    assert retail.lua("return S.world.vote_cast") == 1


def test_two_freed_civilians_are_both_asked_about(retail):
    retail.inspect("units")
    retail.lua("""for x = 3, 4 do
      local unit = S.add_unit(S.ME, 'UNIT_SETTLER', x, 5)
      S.popup('BUTTONPOPUP_RETURN_CIVILIAN', { Data2 = S.RIVAL, Data3 = unit.id })
    end""")
    for x, choice, result in ((3, "return", "1 UNIT_SETTLER"), (4, "keep", "0 UNIT_WORKER")):
        asked = retail.questions()
        first = next(q for q in asked if q["kind"] == "freed_civilian")
        assert answer(retail, first, choice)["ok"]
        assert result == retail.lua(f"""local units = S.on_plot('units', S.plot({x}, 5))
          return units[#units].owner .. ' ' .. S.info.Units[units[#units].type].Type""")
    assert retail.lua("return next(S.world.open)") is None


def test_ruins_give_only_a_reward_on_offer(retail):
    retail.inspect("units")
    retail.lua("""S.world.last_goody = S.ids.GOODY_GOLD
      S.popup('BUTTONPOPUP_CHOOSE_GOODY_HUT_REWARD', { Data2 = S.me().units[1].id })""")
    asked = question(retail, "ruins")
    assert not answer(retail, asked, "gold")["ok"] and retail.sent == 0
    assert answer(retail, asked, "culture")["ok"]
    assert retail.lua("return S.world.last_goody == S.ids.GOODY_CULTURE")


@pytest.mark.parametrize(
    ("dig", "full", "offered", "last"),
    [
        ("second = S.UNMET", "false", ["landmark", "artifact", "other_artifact"], 3),
        ("second = S.BARBARIANS", "false", ["landmark", "artifact"], 2),
        ("second = S.ENEMY", "true", ["landmark"], 1),
        ("written = true", "false", ["culture", "writing"], 5),
        ("written = true", "true", ["culture"], 4),
    ],
)
def test_a_dig_yields_a_work_only_with_a_slot_for_it(retail, dig, full, offered, last):
    retail.lua(f"S.world.dig = {{ x = 4, y = 6, first = S.RIVAL, {dig} }}")
    retail.lua(f"S.world.slots_full = {full}")
    asked = question(retail, "archaeology")
    assert choices(asked) == offered and "Siam" not in asked["text"]
    assert answer(retail, asked, offered[-1])["ok"]
    assert retail.lua("return S.world.dug") == last


@pytest.mark.parametrize("choice", ["cancel", "declare_war"])
def test_a_move_starts_a_war_only_when_told_to(retail, choice):
    retail.inspect("units")
    retail.lua("S.popup('BUTTONPOPUP_DECLAREWARMOVE', { Data1 = S.RIVAL, Data2 = 6, Data3 = 7 })")
    assert answer(retail, question(retail, "war_move"), choice)["ok"]
    assert bool(retail.lua("return S.world.teams[S.ME].wars[S.RIVAL]")) == (choice != "cancel")
    assert retail.lua("return next(S.world.open)") is None
