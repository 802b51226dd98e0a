"""Mutates the spec's examples, and sends them through the line reader and the dispatcher."""

import io
import json
import os

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from civseat.core.stdio import read_line
from civseat.core.surface import Call
from harness import contract

SURFACE = contract().surface
EXAMPLES = [(op.tool, Call(op, op.example).wire()) for op in SURFACE.operations.values()]
ORDERS = [call for tool, call in EXAMPLES if tool == "order"]
WORDS = st.sampled_from(
    sorted({word for op in SURFACE.operations.values() for word in (*op.shapes, *op.path, "args")})
)
ODD = ["\ud800", "\0", "{0}", "[", '"', "1,2", "1e999", "nan", "²", "9" * 5000, "😀" * 20_000]
ODD += ['{"\\ud800":NaN}', "[" * 2000, "", "null", 2**63, -(10**400)]
LEAVES = WORDS | st.sampled_from(ODD) | st.integers(-2, 30) | st.floats() | st.text(max_size=4)
VALUES = st.recursive(
    LEAVES | st.none() | st.booleans() | st.sampled_from(ORDERS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(LEAVES.map(str), inner, max_size=3),
    max_leaves=5,
)
FUZZ = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "300")),
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def mutated(draw, value):
    match draw(st.sampled_from(["inside"] * 4 + ["add", "drop", "replace", "encode", "repeat"])):
        case "inside" if isinstance(value, dict) and value:
            key = draw(st.sampled_from(list(value)[::-1]))
            return value | {key: mutated(draw, value[key])}
        case "inside" if isinstance(value, list) and value:
            return [*value[1:], mutated(draw, value[0])]
        case "add" if isinstance(value, dict):
            return value | {draw(WORDS | LEAVES.map(str)): draw(VALUES)}
        case "drop" if isinstance(value, dict) and value:
            key = draw(st.sampled_from(list(value)))
            return {name: item for name, item in value.items() if name != key}
        case "encode":
            return json.dumps(value)
        case "repeat":
            return [value] * draw(st.sampled_from([1, 2, 60]))
    return draw(VALUES)


@st.composite
def calls(draw):
    tool, arguments = draw(st.sampled_from(EXAMPLES))
    if draw(st.integers(0, 5)) == 5:
        orders = draw(st.lists(st.sampled_from(ORDERS), max_size=3))
        tool, arguments = "turn", {"action": "play", "orders": orders}
    for _ in range(draw(st.integers(1, 3))):
        arguments = mutated(draw, arguments)
    return tool, arguments


@FUZZ
@given(call=calls())
def test_every_call_gets_a_bounded_reply_and_nothing_fails(midgame, caplog, call):
    caplog.clear()
    reply = midgame.send(*call)
    assert len(reply.text.encode()) < 40_000
    assert not reply.refused or json.loads(reply.text)["code"] != "internal_error"
    assert not caplog.records


@FUZZ
@given(call=calls(), at=st.integers(0, 200), cut=st.integers(0, 5), noise=st.binary(max_size=4))
def test_a_damaged_line_is_passed_on_or_set_aside(call, at, cut, noise):
    whole = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "m", "params": call[1]}).encode()
    line = read_line(io.BytesIO(whole[:at] + noise + whole[at + cut :]), SURFACE.limits)
    if isinstance(line, str):
        assert line.encode().decode() == line
    else:
        assert line.code == -32700 and (cut or noise)
