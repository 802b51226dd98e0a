"""Each limit of real clients, from both sides."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from civseat_codegen.lints import faults
from civseat_commands.cli import main

ROOT = Path(__file__).parents[2]


def tool(doc="Ping.", params=None, **more):
    call = {"doc": "Ping.", "category": "query", "reply": "int", "args": params or {}}
    about = {"doc": doc, "position": 1, "effect": "read_only"}
    return about | {"params": params or {}, "call": call, **more}


def spec(tools=None, instructions="Hello."):
    return {
        "server": {"name": "probe", "instructions": instructions},
        "games": {"one": {"doc": "One."}, "two": {"doc": "Two."}},
        "tools": tools or {"ping": tool()},
        "types": {"Colour": {"doc": "A colour.", "enum": ["red", "green", "blue"]}},
    }


def documented(length):
    return {"type": "optional int", "doc": "d" * length}


def with_schema_of(size):
    empty = {"type": "integer", "description": ""}
    bare = {"type": "object", "properties": dict.fromkeys("abcde", empty)}
    rest = size - len(json.dumps(bare, separators=(",", ":"))) - 4000
    params = {name: documented(1000) for name in "abcd"} | {"e": documented(rest)}
    return spec({"ping": tool(params=params)})


def with_instructions_of(length):
    lacking = tool()
    lacking["call"]["gaps"] = {"two": "it is mute"}
    return spec({"ping": lacking}, "i" * (length - len(" This game lacks: ping.")))


@pytest.fixture
def generate(tmp_path, monkeypatch, capsys):
    """Gives the spec's line that was blamed, and the message; or None if it passes."""
    (tmp_path / "spec").mkdir()
    monkeypatch.chdir(tmp_path)

    def run(document):
        shutil.rmtree("generated", ignore_errors=True)
        Path("spec/probe.yaml").write_text(yaml.safe_dump(document), "utf-8")
        if main(["generate"]) == 0:
            return None
        assert not Path("generated").exists()
        (complaint,) = capsys.readouterr().err.splitlines()
        file, line, message = complaint.split(":", 2)
        return Path(file).read_text("utf-8").splitlines()[int(line) - 1].strip(), message

    return run


LIMITS = {
    "description": (1024, "doc:", lambda n: spec({"ping": tool("d" * n)})),
    "instructions": (2000, "instructions:", with_instructions_of),
    "inner": (1024, "a:", lambda n: spec({"ping": tool(params={"a": documented(n)})})),
    "schema": (5000, "params:", with_schema_of),
    "name": (60, "ppp", lambda n: spec({"p" * (n - len("probe")): tool()})),
}


@pytest.mark.parametrize(("most", "key", "make"), LIMITS.values(), ids=LIMITS)
def test_a_limit_may_be_reached_but_not_passed(generate, most, key, make):
    assert generate(make(most)) is None
    line, message = generate(make(most + 1))
    assert line.startswith(key)
    assert f"has {most + 1:,} " in message


def listed():
    surface = json.loads(Path("generated/probe_generated/surface.json").read_bytes())
    return [entry["listing"] for entry in surface["tools"].values()]


def test_the_budget_counts_the_bytes_of_the_list(generate):
    def sized(more):
        tools = {name: tool("d" * 900) for name in "abcdefg"}
        return spec(tools | {"h": tool("é" * 100 + "i" * more)})

    assert generate(sized(0)) is None
    text = json.dumps({"tools": listed()}, separators=(",", ":"), ensure_ascii=False)
    room = 8500 - len(text.encode())
    assert generate(sized(room)) is None
    line, message = generate(sized(room + 1))
    assert line.startswith("listing_bytes:")
    assert "8,501 bytes" in message


def test_calls_that_overfill_a_description_go_on_under_their_selector(generate):
    ping = tool(params={"how": "text"}, selectors={"how": "unknown_action"})
    call = ping.pop("call") | {"args": {}, "doc": "d" * 400}
    assert generate(spec({"ping": ping | {"calls": dict.fromkeys("abcd", call)}})) is None
    (listing,) = listed()
    first = listing["description"].splitlines()
    rest = listing["inputSchema"]["properties"]["how"]["description"].splitlines()
    assert [line[:2] for line in first + rest] == ["Pi", "a:", "b:", "Mo", "c:", "d:"]


@pytest.mark.parametrize("again", [{"lists": ["Colour"]}, {"doc": "Pick: blue, red or green."}])
def test_a_list_is_spelled_out_once(generate, again):
    assert generate(spec({"ping": tool(), "pong": tool(**again)})) is None
    _, message = generate(spec({"ping": tool(lists=["Colour"]), "pong": tool(**again)}))
    assert "spelled out by 'ping' already" in message


TEXT = {"type": "string"}
OPEN = {"type": "object", "additionalProperties": {}}


@pytest.mark.parametrize(
    ("bad", "good", "word"),
    [
        (TEXT | {"enum": ["a"]}, TEXT, "'enum'"),
        ({"type": "integer", "maximum": 3}, {"type": "integer"}, "'maximum'"),
        ({"type": ["string", "null"]}, TEXT, "list of types"),
        ({"type": "array"}, {"type": "array", "items": TEXT}, "without 'items'"),
        ({"type": "array", "items": {}}, {"type": "array", "items": TEXT}, "untyped"),
        ({}, TEXT, "untyped"),
        (TEXT | {"anyOf": [TEXT]}, {"anyOf": [TEXT]}, "beside 'anyOf'"),
        ({"type": "object"}, OPEN, "empty an object"),
        (OPEN | {"additionalProperties": True}, OPEN, "google-genai"),
    ],
)
def test_a_property_that_some_client_rejects(bad, good, word):
    assert not list(faults({"type": "object", "properties": {"enum": good}}))
    ((path, fault),) = faults({"type": "object", "properties": {"a": bad}})
    assert path == ("a",)
    assert word in fault


@pytest.mark.parametrize("word", ["oneOf", "anyOf", "allOf"])
def test_a_combinator_at_the_root(word):
    path, fault = next(faults({"type": "object", "properties": {}, word: [TEXT]}))
    assert path == ()
    assert f"'{word}' at the root" in fault
