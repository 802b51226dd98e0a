"""Deliberately faulty servers and bridges. The contract must catch each, by the right rule."""

import json
from contextlib import contextmanager

import pytest

from civseat.core.dispatch import Reply
from civseat.seat import rules, turns
from civseat.seat.receipts import Receipt
from civseat_citar.game import Citar
from civseat_commands.contract import reporting, runner
from civseat_commands.contract.servers import Server
from civseat_generated import records as r
from harness import Session, contract
from stages import THIRD

FAULTS = {}


def fault(rule, *only):
    """`only` names the operations that are tested, to save time."""

    def register(install):
        FAULTS[install.__name__] = (rule, only or ["inspect/empire/default"], install)
        return install

    return register


def rewrite(patch, change):
    """Make the server change each reply. `change` gets the session, the call and the reply."""
    send = Session.send

    def faulty(session, tool, call):
        text, is_error = send(session, tool, call)
        reply = json.loads(text)
        changed = change(session, call, reply)
        return (
            changed
            if isinstance(changed, Reply)
            else Reply(json.dumps(reply, separators=(",", ":")), is_error)
        )

    patch.setattr(Session, "send", faulty)


def in_refusals(patch, change):
    rewrite(
        patch, lambda s, c, reply: isinstance(reply, dict) and "code" in reply and change(s, reply)
    )


def in_reads(patch, what, change):
    rewrite(
        patch,
        lambda s, call, reply: (
            call.get("what") == what and "code" not in reply and change(s, reply)
        ),
    )


def after(patch, owner, method, change):
    """Make a method's result pass through `change`, which also gets its object."""
    original = getattr(owner, method)
    patch.setattr(owner, method, lambda self, *a, **k: change(self, original(self, *a, **k)))


def in_bridge(patch, name, change):
    """Pass a bridge function's result through `change`, which also gets the engine's game."""

    def spoil(citar, bridge):
        sound = getattr(bridge, name)
        setattr(bridge, name, lambda **k: change(citar.engine.game, sound(**k)))
        return bridge

    after(patch, Citar, "bridge", spoil)


def spend(session):
    session.game.player(0).gold -= 1


@fault("tools-list")
def lacks_a_tool(patch):
    patch.setitem(LISTED, "tools", LISTED["tools"][:-1])


@fault("tools-list")
def publishes_another_schema(patch):
    first, *rest = LISTED["tools"]
    patch.setitem(LISTED, "tools", [first | {"inputSchema": {"type": "object"}}, *rest])


@fault("instructions")
def hides_its_gaps(patch):
    patch.setitem(LISTED, "instructions", "Play well.")


@fault("reply-shape", "inspect/unit/actions")
def drops_choices(patch):
    in_refusals(patch, lambda session, refusal: refusal.pop("choices", None))


@fault("refusal-choices")
def offers_wrong_choices(patch):
    in_refusals(patch, lambda session, refusal: refusal.get("choices", []).append("teleport"))


@fault("refusal-accepts")
def misstates_what_it_accepts(patch):
    in_refusals(patch, lambda session, refusal: refusal.get("accepts", {}).update(spell="text"))


@fault("refusal-code")
def refuses_with_the_wrong_code(patch):
    in_refusals(
        patch,
        lambda session, refusal: (
            refusal.update(code="not_allowed") if refusal["code"] == "unknown_argument" else None
        ),
    )


@fault("refusal-code")
def ignores_unknown_arguments(patch):
    send = Session.send
    known = lambda call: {k: v for k, v in call.items() if k != "zzyzx"}  # noqa: E731
    patch.setattr(Session, "send", lambda session, tool, call: send(session, tool, known(call)))


@fault("example-works")
def gives_a_broken_example(patch):
    in_refusals(patch, lambda session, refusal: refusal.get("example", {}).update(radius=99))


@fault("example-intent", "order/empire/research")
def suggests_some_other_legal_order(patch):
    other = {"to": "empire", "action": "research", "args": {"tech": "Lasers"}}
    in_refusals(patch, lambda session, refusal: refusal.update(example=other))


@fault("example-intent", "turn/play")
def drops_the_orders_from_an_example(patch):
    in_refusals(patch, lambda session, refusal: refusal.update(example={"action": "play"}))


@fault("example-intent", "turn/status")
def turns_a_read_into_an_act(patch):
    in_refusals(patch, lambda session, refusal: refusal.update(example={"action": "release"}))


@fault("nearest-is-near", "inspect/map/window")
def calls_any_word_the_nearest(patch):
    err = "detail cannot be 'zzyzx'; the nearest is 'full'"
    in_refusals(patch, lambda session, refusal: refusal.update(err=err))


@fault("example-given")
def gives_no_example(patch):
    in_refusals(patch, lambda session, refusal: refusal.pop("example", None))


@fault("refusal-is-error")
def does_not_mark_refusals(patch):
    in_refusals(patch, lambda session, refusal: Reply(json.dumps(refusal), False))


@fault("reply-shape")
def returns_the_wrong_type(patch):
    in_reads(patch, "empire", lambda session, reply: reply.update(gold=str(reply.get("gold"))))


@fault("reply-is-json", "inspect/civs/default")
def answers_in_prose(patch):
    in_reads(patch, "civs", lambda session, reply: Reply("You have met Rome.", False))


@fault("reply-size", "inspect/units/default")
def never_pages(patch):
    in_reads(patch, "units", lambda s, reply: isinstance(reply, list) and reply.extend(reply * 99))


@fault("no-server-error", "inspect/screen/religion")
def crashes_in_a_view(patch):
    in_bridge(patch, "screen_religion", lambda game, screen: 1 / 0)


@fault("refusal-changes-nothing", "order/empire/research")
def acts_and_then_refuses(patch):
    rewrite(patch, lambda s, call, reply: "to" in call and "code" in reply and spend(s))


@fault("read-changes-nothing", "inspect/unit/actions")
def charges_for_a_read(patch):
    in_reads(patch, "unit", lambda session, reply: spend(session))


@fault("replay", "order/empire/research")
def replays_nothing(patch):
    patch.setattr(Receipt, "keep", lambda *arguments, **more: None)


@fault("never-twice", "order/empire/research")
def says_replayed_but_acts_again(patch):
    rewrite(patch, lambda s, call, reply: "to" in call and "replayed" in reply and spend(s))


@fault("row-succeeds", "order/empire/research")
def offers_an_illegal_row(patch):
    def only_known(game, offers):
        return (
            [r.EmpireResearchOffer(tech="Pottery", cost=1)]
            if game.player(0).research_queue
            else offers
        )

    in_bridge(patch, "empire_research_offers", only_known)


@fault("todo-succeeds", "turn/finish")
def suggests_the_impossible(patch):
    def add(game, decisions):
        decisions.research.insert(0, r.EmpireResearchOffer(tech="Pottery", cost=0))
        return decisions

    in_bridge(patch, "decisions", add)


@fault("agreement", "turn/status")
def leaks_a_hidden_unit(patch):
    def leak(session, call, reply):
        if call.get("action") == "status":
            (unit,) = session.game.player_units(THIRD)
            threat = {"type": unit.type, "owner": "The Maya", "near": "Vienna"}
            reply["threats"] = [threat | session.game.xy(unit.idx)]

    rewrite(patch, leak)


@fault("no-turn-skipped", "turn/finish")
def skips_a_turn(patch):
    def skip(request, outcome):
        if outcome is None:
            request.match.game.engine.game.s.turn += 1
        return outcome

    after(patch, turns, "_close", skip)


@fault("no-turn-skipped", "turn/finish")
def ends_a_turn_for_a_repeated_finish(patch):
    patch.setattr(rules, "standing_finish", lambda *arguments: None)
    patch.setattr(rules, "admit_batch", lambda *arguments: None)


@fault("turn-ends", "turn/finish")
def never_ends_the_turn(patch):
    patch.setattr("civseat_citar.game.Citar.end_turn", lambda self, seat: None)


@fault("refusal-choices", "order/empire/research")
def offers_a_banana_for_a_name(patch):
    in_refusals(patch, lambda s, r: r["code"] == "unknown_choice" and r.update(choices=["Banana"]))


@fault("refusal-choices", "order/city/governor")
def offers_a_banana_for_a_word(patch):
    offers_a_banana_for_a_name(patch)


@fault("touches", "order/city/governor")
def charges_for_a_free_order(patch):
    rewrite(patch, lambda s, call, reply: "to" in call and reply["ok"] and spend(s))


@fault("row-succeeds", "order/unit/move")
def refuses_every_order(patch):
    send, refusal = Session.send, '{"ok":false,"code":"not_allowed","err":"no","accepts":{}}'
    patch.setattr(
        Session,
        "send",
        lambda s, tool, call: Reply(refusal, True) if tool == "order" else send(s, tool, call),
    )


LISTED = {
    "tools": [tool.listing for tool in contract().surface.tools.values()],
    "instructions": contract().surface.instructions["citar"],
}


@pytest.fixture
def run_contract(staged):
    @contextmanager
    def open_server(scenario):
        session = staged("midgame")
        yield Server(LISTED["tools"], LISTED["instructions"], lambda *call: session.send(*call))

    def run(only, **more):
        plan = runner.Plan(seed=1, writes=True, only=only, examples=2, most_failures=1, **more)
        return runner.run(open_server, plan)

    return run


@pytest.mark.parametrize(("rule", "only", "install"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_caught(run_contract, monkeypatch, rule, only, install):
    install(monkeypatch)
    (case,) = run_contract(only).failed
    assert case.failure.breach.rule == rule, case.failure


def test_the_same_runs_pass_without_a_fault(run_contract):
    tested = {key for _, only, _ in FAULTS.values() for key in only}
    results = run_contract([*tested, "order/unit/plunder", "order/city/status"])
    assert [str(case.failure) for case in results.failed] == []
    assert reporting.verdicts(results) == dict.fromkeys(tested, "confirmed") | {
        "order/unit/plunder": "unsupported",
        "order/city/status": "not reached",
    }


def test_with_scenarios_a_verb_that_never_succeeds_is_a_failure(run_contract):
    (case,) = run_contract(["order/city/status"], scenarios=["midgame"]).failed
    assert case.failure.breach.rule == "never-succeeds"


def test_a_failure_is_shrunk_to_the_calls_that_it_needs(run_contract, monkeypatch, tmp_path):
    def wrong_once_there_is_a_policy(session, reply):
        if session.game.player(0).policies and "people" in reply:
            reply["free"] = "plenty"

    in_reads(monkeypatch, "screen", wrong_once_there_is_a_policy)
    only = ["order/city/governor", "order/empire/policy", "inspect/screen/great_people"]
    results = run_contract(only, fresh_games=True)
    (case,) = results.failed
    ((_, call),) = case.failure.before
    assert call["action"] == "policy"
    reporting.write_junit(results, 1, tmp_path / "junit.xml")
    assert '<failure message="reply-shape">' in (tmp_path / "junit.xml").read_text("utf-8")
