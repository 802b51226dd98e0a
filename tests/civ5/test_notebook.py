"""Standing orders, on the stand-in for the retail game."""

from notebook.test_notes import notebook

WARRIOR, ARCHER, SETTLER, WORKER = 8199, 8202, 8203, 8205


def enemy_health(game):
    return game.inspect("map", x=5, y=8, radius=0)["plots"][0]["units"][0].get("hp", 100)


def test_a_march_a_guard_and_an_idle_unit_under_orders_let_the_turn_end(calm):
    before = enemy_health(calm)
    notebook(calm, "give_order", unit_id=[ARCHER, WARRIOR], steps=[{"kind": "guard"}], risk="low")
    steps = [{"kind": "move", "x": 8, "y": 3}, {"kind": "hold"}]
    notebook(calm, "give_order", unit_id=WORKER, steps=steps, risk="high")
    notebook(calm, "plan", strikes=True)
    assert "todo" not in calm.status()
    reply = calm.finish(50)
    assert reply["turn"] == 51 and any("Order 1 hit Warrior" in line for line in reply["news"])
    assert enemy_health(calm) < before
    for _ in range(3):
        calm.next_turn()
    worker = next(unit for unit in calm.inspect("units") if unit["id"] == WORKER)
    assert (worker["x"], worker["y"], worker["doing"]) == (8, 3, "sleep")


def test_a_settler_under_orders_founds_and_the_city_takes_the_list(calm):
    notebook(calm, "plan", build=["Monument"])
    steps = [{"kind": "found", "x": 1, "y": 3}]
    notebook(calm, "give_order", unit_id=SETTLER, steps=steps, risk="high")
    for _ in range(4):
        calm.next_turn()
    city = calm.inspect("cities")[-1]
    assert (city["x"], city["y"], city["producing"]) == (1, 3, "Monument")
