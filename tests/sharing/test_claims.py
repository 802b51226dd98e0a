import time

from stages import FORTIFY, FOUND

RELEASE = {"action": "release"}


def test_the_first_to_change_something_holds_the_turn(start):
    other = start.beside(client="other")
    assert not other.call("order", FOUND | {"id": 2})["ok"]  # a refusal claims nothing
    assert start.call("order", FORTIFY)["ok"]
    before = start.state()
    refusals = [
        other.call("order", FOUND),
        other.call("turn", {"action": "play", "orders": [FOUND]}),
        other.finish(1, skip_idle=True),
        other.call("turn", RELEASE),
    ]
    assert [(refusal["code"], "example" in refusal) for refusal in refusals] == [
        ("claim_held", False)
    ] * 4
    assert start.state() == before
    assert other.inspect("units") == start.inspect("units")
    assert other.call("turn", {"action": "wait"})["my_turn"]


def test_a_claim_ends_with_the_turn_a_release_or_a_restart(start):
    def taken_over(free):
        assert start.beside(client="one").call("order", FORTIFY)["ok"]
        assert start.beside(client="two").call("order", FORTIFY)["code"] == "claim_held"
        free(start.beside(client="one"))
        two = start.beside(client="two")
        return two.call("order", FORTIFY)["ok"] and two.call("turn", RELEASE)["ok"]

    assert taken_over(lambda holder: holder.call("turn", RELEASE))
    assert taken_over(lambda holder: holder.finish(1, skip_idle=True))
    assert taken_over(lambda holder: start.restart())


def test_a_claim_lapses_after_five_idle_minutes(start, monkeypatch):
    other, now = start.beside(client="other"), time.monotonic()

    def at(seconds):
        monkeypatch.setattr(
            "civseat.match.claims.time", type("T", (), {"monotonic": lambda: now + seconds})
        )

    at(0)
    start.call("order", FORTIFY)
    at(290)
    start.inspect("units")
    at(580)
    assert "for 10 more seconds" in other.call("order", FOUND)["err"]
    at(591)
    assert other.call("order", FOUND)["ok"]
    assert start.call("order", FORTIFY)["code"] == "claim_held"
