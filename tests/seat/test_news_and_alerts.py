"""The short form of the news, and the alerts."""

from citar.engine import combat, diplomacy, economy

from civseat.seat.views.news import summary
from civseat_generated.records import News
from stages import ME, RIVAL, THIRD, add_unit, apply, capital


def alerts(session):
    return "\n".join(session.status(detail="full").get("alerts", ()))


def test_like_news_is_joined_and_stale_sightings_are_left_out():
    items = [
        News(turn=1, text="Sighted Rome: Scout (1,1)"),
        News(turn=1, text="Kyoto hit Warrior for 30"),
        News(turn=2, text="Allied with Tyre"),
        News(turn=2, text="Found ruins", x=1, y=2),
        News(turn=3, text="No longer allied with Tyre"),
        News(turn=3, text="Kyoto hit Warrior for 30"),
        News(turn=4, text="Found ruins", x=3, y=4),
        News(turn=4, text="Allied with Tyre"),
        News(turn=4, text="Sighted Rome: Archer (2,2)"),
        News(turn=5, text="Sighted Barbarians: Archer (2,3)"),
    ]
    assert summary(items, 5) == [
        "No longer allied with Tyre",
        "Kyoto hit Warrior for 30; Warrior for 30",
        "Found ruins (1,2); (3,4)",
        "Allied with Tyre",
        "Sighted Rome: Archer (2,2)",
    ]


def test_a_raid_is_brief_thanks_are_no_news_and_a_first_contact_has_a_place(midgame):
    def happen(game):
        home = capital(game).idx
        combat.attack(game, add_unit(game, "Archer", home, game.barbarian_id, 1), home)
        game.emit("cs_grateful", "Somebody is grateful.", [ME])
        stranger = add_unit(game, "Scout", home, THIRD, 1)
        game.meet(ME, THIRD)
        return game.xy(stranger.idx)

    place = happen(midgame.game)
    news = [item for seat, item in midgame.match.game.settle() if seat == ME]
    raid, contact = (item for item in news if "Sighted" not in item.text)
    assert raid.text.startswith(f"Hit by barbarians: {capital(midgame.game).name} (")
    assert {"x": contact.x, "y": contact.y} == place


def test_a_rivals_settler_near_a_soldier_is_listed_though_out_of_reach(war):
    def stage(game):
        soldier = add_unit(game, "Archer", capital(game).idx, distance=1)
        return game.xy(add_unit(game, "Settler", soldier.idx, RIVAL, 1).idx)

    place = war.stage(stage)
    assert any(
        t["type"] == "Settler" and place.items() <= t.items() for t in war.status()["threats"]
    )


def test_starvation_upgrades_faith_and_the_turn_limit_are_alerts(staged):
    session = staged("religion")
    before = alerts(session)
    assert "faith buys" in before
    starving = f"{capital(session.game).name} is starving"
    assert [words for words in ("Archer (id", "game ends") if words in before] == []

    def stage(game):
        capital(game).pop = 40
        game.s.config["turn_limit"] = game.turn + 25
        game.invalidate()
        return [add_unit(game, "Archer", capital(game).idx).id for _ in range(4)]

    ids, after = session.stage(stage), alerts(session)
    assert starving in after
    assert f"Archer (id {', '.join(map(str, ids))}) can upgrade" in after
    assert f"The game ends on turn {session.game.turn + 25}" in after


def test_lapsing_ties_spare_luxuries_and_a_near_election_are_alerts(staged):
    session = staged("diplomacy")
    wanted = ("A deal with", "Friendship with", "will soon not be my", "spare")
    before = alerts(session)
    assert not any(words in before for words in (*wanted, "votes"))
    (deal,) = session.match.game.bridge(ME).deals()

    def stage(game):
        game.s.turn += deal.turns_left - 2
        diplomacy.relation(game, ME, deal.civ)["friendship_until"] = game.turn + 2
        minor = game.city_states()[-1]
        apply(game, {"op": "set_influence", "player": ME, "city_state": minor.id, "amount": 31})
        for index in game.grid.neighbors(capital(game).idx)[:2]:
            vars(game.tile(index)).update(resource="Gems", improvement="Mine")
        game.s.un["results"] = {"tally": {game.player(RIVAL).name: 99}}
        game.invalidate()

    session.stage(stage)
    after = alerts(session)
    assert [words for words in (*wanted, "world leader votes") if words not in after] == []


def test_beliefs_come_with_their_effects_and_war_itself_costs_no_happiness(midgame):
    midgame.stage(lambda game: add_unit(game, "Great Prophet", capital(game).idx))
    (entry,) = (entry for entry in midgame.status()["todo"] if "beliefs" in entry)
    assert "Gold" in entry["beliefs"]["founder"]["Tithe"]
    assert all(text for kind in entry["beliefs"].values() for text in kind.values())
    before = economy.happiness(midgame.game, ME)["total"]
    assert midgame.order("civ", "declare_war", RIVAL)["ok"]
    assert economy.happiness(midgame.game, ME)["total"] == before
    assert "War itself costs none" in str(midgame.call("reference", {"name": "happiness"}))
