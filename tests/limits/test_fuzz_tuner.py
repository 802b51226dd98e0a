"""Whatever comes from the tuner's port is read, or raises one of the errors that callers expect."""

import json
import os
import re
from contextlib import suppress
from unittest.mock import Mock

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from civseat.core.refusal import Unavailable
from civseat_civ5.client import Client, LuaError
from civseat_civ5.tuner import HANDSHAKE, HEADER, Garbled, Tuner, TunerError, take_frames
from harness import contract

FUZZ = settings(
    max_examples=int(os.environ.get("FUZZ_EXAMPLES", "300")),
    derandomize=True,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
NOWHERE = ("127.0.0.1", 0)
WORDS = [b"MARK", b"MARK|", b"MARK.", b"|", b"\0", b"O\0", b"ERR:", b"Closing", b"L", b"InGame"]
WORDS += [b"1", b"9" * 5000, b"\xff"]
PAYLOADS = st.lists(st.sampled_from(WORDS) | st.binary(max_size=3), max_size=8).map(b"".join)
FRAMES = st.lists(st.tuples(st.sampled_from([-1, 3, HANDSHAKE]), PAYLOADS), max_size=5)


def framed(tag, payload):
    return HEADER.pack(len(payload) + 1, tag) + payload + b"\0"


class Wire:
    """A socket's stand-in, which answers each command with the frames that `reply` gives."""

    def __init__(self, reply):
        self._reply, self._waiting = reply, b""
        self.settimeout = self.close = lambda *_: None

    def sendall(self, command):
        marker = re.search(rb"MARK='(.*?)'|$", command)[1] or b""
        for tag, payload in self._reply(command):
            self._waiting += framed(tag, payload.replace(b"MARK", marker))

    def recv(self, most):
        data, self._waiting = self._waiting[:most], self._waiting[most:]
        if not data:
            raise TimeoutError
        return data


def wired(reply, tuner=None):
    tuner = tuner or Tuner(NOWHERE)
    tuner._socket = Wire(reply)
    return tuner


@FUZZ
@given(frames=FRAMES, step=st.integers(1, 40))
def test_frames_come_out_as_they_went_in_however_the_stream_is_cut(frames, step):
    stream, buffer, taken = b"".join(framed(*frame) for frame in frames), bytearray(), []
    for start in range(0, len(stream), step):
        buffer += stream[start : start + step]
        taken += [(tag, b"\0".join(fields)) for tag, fields in take_frames(buffer)]
    assert (taken, buffer) == (frames, b"")


@FUZZ
@given(frames=FRAMES, noise=st.binary(max_size=30))
def test_noise_loses_no_frame_that_came_before_it(frames, noise):
    taken = []
    with suppress(TunerError):
        taken.extend(take_frames(bytearray(b"".join(framed(*f) for f in frames) + noise)))
    assert [(tag, b"\0".join(fields)) for tag, fields in taken[: len(frames)]] == frames


@FUZZ
@given(frames=FRAMES)
@example(frames=[(-1, b"O\0MARK")])
@example(frames=[(HANDSHAKE, b"9" * 5000 + b"\0InGame")])
def test_garbage_is_read_or_is_a_tuner_error(frames):
    with suppress(TunerError):
        said = wired(lambda _: frames).run(1, "", 5)
        assert any(b"MARK." in payload.replace(b"\0", b"") for _, payload in frames), said
    with suppress(TunerError):
        assert all(0 <= state < 10**10 for state, _ in wired(lambda _: frames).states())


def test_a_piece_that_was_cut_short_is_never_taken_for_an_answer():
    with pytest.raises(Garbled):
        wired(lambda _: [(-1, b"O\0MARK|{}"), (-1, b"O\0MARK.")]).run(1, "", 5)


GOOD = {"number": 1, "game": {}, "clock": {"turn": 1, "my_turn": True}}
GOOD |= {"news": [], "sightings": [], "results": [{"value": 1}]}
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("turn"), inner),
    max_leaves=3,
)
KEYS = st.sampled_from([*GOOD, "error"])
CHANGED = st.builds(
    lambda lost, changed: {key: GOOD[key] for key in GOOD if key not in lost} | changed,
    st.sets(KEYS, max_size=1),
    st.dictionaries(KEYS, JUNK, max_size=1),
)
ANSWERS = (CHANGED | JUNK).map(json.dumps).map(str.encode) | st.binary(max_size=9)


@FUZZ
@given(answer=ANSWERS)
@example(answer=b"[" * 100_000)
@example(answer=b"")
@example(answer=json.dumps({key: GOOD[key] for key in ("number", "game", "clock")}).encode())
def test_a_garbage_answer_is_an_error_that_the_bridge_expects(answer):
    def reply(command):
        if b"LSQ:" in command[:12]:
            return [(HANDSHAKE, b"1\0InGame")]
        return [(-1, b"O\0MARK|%s|" % answer), (-1, b"O\0MARK.")]

    client = Client(contract().surface, NOWHERE)
    client.witness = Mock(recall=dict)
    wired(reply, client.tuner)
    with suppress(TunerError, Unavailable, LuaError):
        (result,) = client.ask(("fact", "clock", {}))
        assert result == [] or isinstance(result, dict)
