"""The retail game's cities."""

import pytest

THEBES = 8192
CITY = "S.me().cities[1]"


def order(retail, action, id=THEBES, **args):
    reply = retail.order("city", action, id, **args)
    assert reply["ok"], reply
    return reply


def refused(retail, action, id=THEBES, **args):
    return retail.refused("city", action, id, **args)["err"]


def test_views(retail):
    screen = retail.inspect("city", "screen", id=THEBES, detail="full")
    assert (screen["queue"], screen["turns"], screen["hp"]) == (["Granary", "Worker"], 12, 200)
    assert (len(screen["worked"]), screen["slots"]) == (6, {"Scientist": 2})
    assert "Memphis" in str(retail.inspect("cities"))
    rows = retail.inspect("city", "production", id=THEBES)["produce"]
    rows = {row["call"]["args"]["item"]: row for row in rows}
    assert (rows["Scout"]["gold"], rows["Pyramids"]["kind"]) == (125, "wonder")
    assert retail.inspect("screen", "culture_works")["slots"][0]["work"] == "Blue Vase"


def test_the_queue(retail):
    assert order(retail, "produce", item="Scout")["queue"] == ["Scout", "Worker"]
    assert order(retail, "dequeue", index=1)["queue"] == ["Scout"]
    assert "from 0 to 0" in refused(retail, "dequeue", index=1)
    for _ in range(5):
        order(retail, "produce", item="Warrior", append=True)
    assert "full, at 6" in refused(retail, "produce", item="Warrior", append=True)
    assert "cannot build" in refused(retail, "produce", item="Library")


def test_buying_and_selling(retail):
    retail.lua("S.me().gold = 600; for _, u in pairs(S.me().units) do u.x = 6 end")
    assert order(retail, "purchase", item="Scout")["left"] == 475
    assert "move it first" in refused(retail, "purchase", item="Scout")
    assert order(retail, "purchase", item="Granary")["left"] == 175
    assert "you have 175" in refused(retail, "purchase", item="Monument")
    assert order(retail, "sell_building", item="Barracks")["gold"] == 182
    assert "no building" in refused(retail, "sell_building", item="Monument")
    plot = retail.inspect("city", "screen", id=THEBES)["buy"][0]["call"]["args"]
    assert order(retail, "buy_plot", **plot)["left"] == 132


def test_citizens(retail):
    retail.lua(f"{CITY}.specialists[S.ids.BUILDING_LIBRARY] = 1")
    assert order(retail, "specialist", item="Scientist", add=True)["specialists"] == {
        "Scientist": 2
    }
    assert "no free slot" in refused(retail, "specialist", item="Scientist", add=True)
    assert order(retail, "specialist", item="Scientist", add=False)["specialists"]["Scientist"] == 1
    assert "specialists" not in order(retail, "governor", focus="production_growth")
    assert order(retail, "work_plot", x=6, y=6)["locked"] == [{"x": 6, "y": 6}]
    assert "locked" not in order(retail, "work_plot", x=6, y=6, locked=False)
    assert retail.lua(f"return {CITY}.slackers") == 0


def test_a_puppet_takes_no_orders_until_annexed(retail):
    retail.lua(f"{CITY}.puppet = true; S.me().no_annex = true")
    for action, args in {
        "produce": {"item": "Scout"},
        "dequeue": {"index": 0},
        "sell_building": {"item": "Barracks"},
        "buy_plot": {"x": 7, "y": 6},
        "specialist": {"item": "Scientist", "add": True},
        "work_plot": {"x": 6, "y": 6},
        "governor": {"focus": "food"},
    }.items():
        assert "puppet" in refused(retail, action, **args)
    assert "never annexes" in refused(retail, "status", status="annex")
    retail.lua("S.me().no_annex = nil")
    assert "status" not in order(retail, "status", status="annex")
    for fate in ("annex", "puppet", "liberate", "raze", "stop_razing"):
        assert "Thebes" in refused(retail, "status", status=fate)


def test_a_strike_needs_sight(retail):
    retail.lua("S.add_unit(S.ENEMY, 'UNIT_SCOUT', 3, 6).invisible = true")
    assert "in sight" in refused(retail, "strike", x=3, y=6)
    assert "Scout" not in str(retail.inspect("city", "strikes", id=THEBES))
    assert order(retail, "strike", x=5, y=8)["damage"] == 27
    assert "once a turn" in refused(retail, "strike", x=5, y=8)


def test_great_works(retail):
    retail.lua(f"{CITY}.buildings[S.ids.BUILDING_AMPHITHEATER] = true")
    work = {"building": "Palace", "slot": 0}
    assert "2 great" in refused(retail, "great_work", **work, to_building="Museum", to_slot=2)
    assert "writing" in refused(retail, "great_work", **work, to_building="Amphitheater", to_slot=0)
    slots = order(retail, "great_work", **work, to_building="Museum", to_slot=1)["slots"]
    assert [slot.get("work") for slot in slots] == [None, "Blue Vase"]


@pytest.mark.parametrize("fate", ["puppet", "annex", "raze", "liberate"])
def test_a_captured_city_is_a_question(retail, fate):
    retail.inspect("cities")
    retail.lua("S.capture_city('Tyre', 1, 12, S.MINOR, S.MINOR)")
    (asked,) = [
        entry["answer"]
        for entry in retail.status()["todo"]
        if "Tyre" in str(entry) and "answer" in entry
    ]
    assert retail.call("answer", {"id": asked["id"], "choice": fate})["chose"] == fate
    seen = retail.lua(
        "local c = S.on_plot('cities', S.plot(1, 12))[1]; return not c.undecided and "
        "(c.puppet and 'puppet' or c.razing and 'raze' or "
        f"c.owner ~= 0 and 'liberate' or 'annex') == '{fate}'"
    )
    assert seen


def test_faith_buys_only_where_there_is_a_religion(retail):
    assert "requirements" in refused(retail, "purchase", item="Pagoda", yield_type="faith")
    retail.lua(f"{CITY}.religion = 1; S.me().faith = 250")
    assert order(retail, "purchase", item="Pagoda", yield_type="faith")["left"] == 50


def test_razing_can_be_stopped(retail):
    retail.lua(f"{CITY}.founder, {CITY}.occupied = S.ENEMY, true")
    assert order(retail, "status", status="raze")["status"] == "razing"
    assert order(retail, "status", status="stop_razing")["status"] == "occupied"


def test_plots_and_artists_stay_unknown(retail):
    retail.lua("S.plot(7, 6).seen = nil; S.world.great_works[0].creator = S.UNMET")
    assert refused(retail, "buy_plot", x=7, y=6) == refused(retail, "buy_plot", x=19, y=12)
    buy = retail.inspect("city", "screen", id=THEBES, detail="full")["buy"]
    assert buy
    assert {"x": 7, "y": 6} not in [row["call"]["args"] for row in buy]
    assert retail.inspect("screen", "culture_works")["slots"][0]["civ"] == "an unmet player"
