"""Each type of value: what it is read as, and what is kept of it when it is refused."""

import pytest

from civseat.core.spelling import quoted


def fill(shed, **blanks):
    err, call = shed.read("look", {"at": "form", "args": blanks})
    return err, call.values


@pytest.mark.parametrize(
    ("name", "sent", "read"),
    [
        ("coats", 1, 1),
        ("coats", "9.0", 9),
        ("coats", [3], 3),
        ("litres", "2.5", 2.5),
        ("litres", 0, 0),
        ("wet", " Yes ", True),
        ("wet", 1, True),
        ("wet", "no", False),
        ("wet", [False], False),
        ("label", "8 things", "8 things"),
        ("label", 12, "12"),
        ("label", "a\ud800", "a?"),
        ("colour", "PAINT_SEA_GREEN", "Sea Green"),
        ("colour", "creme", "Crème"),
        ("hook", "Door", "door"),
        ("hooks", "door, wall", ["door", "wall"]),
        ("hooks", '["door", null, ""]', ["door"]),
        ("sizes", 4, [4]),
        ("sizes", [0, "2"], [0, 2]),
        ("sizes", [None, 2], [2]),
        ("sizes", [7] * 1000, [7] * 1000),
        ("tag", '{"Front": "a", "back": null}', {"front": "a"}),
        ("tag", {"front": "None", "back": "None"}, {"front": "None"}),
        ("tags", "[{'front': \"it's\", 'back': None},]", [{"front": "it's"}]),
        ("tags", {"front": "a"}, [{"front": "a"}]),
        ("stock", {"nails": "3"}, {"nails": 3}),
        ("stock", {"nails": 0, "pins": None}, {"nails": 0}),
        ("extra", [1.5, "x"], [1.5, "x"]),
    ],
    ids=quoted,
)
def test_a_value_is_read_as_its_type(shed, name, sent, read):
    err, values = fill(shed, **{name: sent})
    assert (err, repr(values)) == (None, repr({name: read}))


@pytest.mark.parametrize(
    "blanks",
    [
        {"coats": " NULL ", "label": "undefined", "wet": [None], "hook": ""},
        {"sizes": [], "hooks": {}, "tag": {"front": ""}, "stock": "{}", "tags": [{}]},
        {"coats": 0, "litres": [], "label": "None", "hook": 0, "tag": "{'front': None}"},
        {"stray": {"a": "", "b": [0]}, "other": "False"},
        {"stray": 0, "other": "false", "third": [], "fourth": False},
    ],
)
def test_a_filler_is_no_value(shed, blanks):
    assert fill(shed, **blanks) == (None, {})


@pytest.mark.parametrize(
    ("name", "sent", "err", "kept"),
    [
        ("coats", -1, "coats must be from 1 to 9, not -1", 1),
        ("coats", 10, "coats must be from 1 to 9, not 10", 9),
        ("coats", 1.5, "coats must be a whole number, not 1.5", None),
        ("coats", "many", "coats must be a whole number, not 'many'", None),
        ("coats", [1, 2], "coats must be a whole number, not [1, 2]", None),
        ("litres", 5.5, "litres must be from 0 to 5, not 5.5", 5),
        ("litres", "inf", "litres must be a number, not 'inf'", None),
        ("litres", True, "litres must be a number, not True", None),
        ("wet", 2, "wet must be true or false, not 2", None),
        ("label", True, "label must be text, not True", None),
        ("label", {"a": 1}, "label must be text, not {'a': 1}", None),
        ("label", "nine long", "label has 9 characters; the limit is 8", None),
        ("hook", "wal", "hook cannot be 'wal'; the nearest is 'wall'", "wall"),
        ("hook", "nail", "hook cannot be 'nail'", None),
        ("tag", "{'front': b'a'}", "tag must be an object, not \"{'front': b'a'}\"", None),
        ("tag", "{'front': f()}", "tag must be an object, not \"{'front': f()}\"", None),
        ("colour", "PAINT_RAD", "colour cannot be 'PAINT_RAD'; the nearest is 'Red'", "Red"),
        ("sizes", [1, "x", 3], "sizes[1] must be a whole number, not 'x'", [1, 3]),
        ("sizes", [7] * 1001, "sizes has 1001 entries; the limit is 1000", [7]),
        ("tag", "plain", "tag must be an object, not 'plain'", None),
        ("tags", "a,b", "tags[0] must be an object, not 'a,b'", None),
        ("tag", {"back": "b"}, "tag needs tag.front", {"back": "b"}),
        ("tag", {"frnt": "a"}, "tag takes no argument 'frnt'", {"front": "a"}),
        ("stock", {"a": "x", "b": 2}, "stock.'a' must be a whole number, not 'x'", {"b": 2}),
        ("row", 3, "form default needs bay", None),
    ],
    ids=quoted,
)
def test_a_bad_value_is_refused_and_the_nearest_is_kept(shed, name, sent, err, kept):
    assert fill(shed, **{name: sent}) == (err, {} if kept is None else {name: kept})


@pytest.mark.parametrize("second", [999, 1001])
def test_an_argument_may_come_twice_only_with_one_value(shed, second):
    assert fill(shed, sizes=[1000], Sizes="1000") == (None, {"sizes": [1000]})
    twice = "sizes was sent twice, with different values"
    assert fill(shed, sizes=[1000], Sizes=[second]) == (twice, {"sizes": [1000]})


def test_a_pair_is_taken_whole(shed):
    assert fill(shed, row=0, bay=2) == (None, {"row": 0, "bay": 2})
