"""Oversized and malformed lines, sent to a real server whose memory is capped."""

import json
import shutil
import subprocess
import sys
import threading

import pytest

pytest.importorskip("resource")

MIB = 2**20
HEADROOM = 100 * MIB  # less than the longest line
# The cap is relative, since what the interpreter maps at its start differs between machines.
CAPPED = f"""
import re, resource, sys, threading
import civseat.api, civseat.core.stdio, civseat.core.transport
from civseat_commands.cli import main
threading.stack_size({2 * MIB})
if sys.platform == "linux":
    with open("/proc/self/status", encoding="ascii") as status:
        most = int(re.search(r"VmData:\\s*(\\d+)", status.read())[1]) * 1024 + {HEADROOM}
    resource.setrlimit(resource.RLIMIT_DATA, (most, most))
sys.exit(main(sys.argv[1:]))
"""
META = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": {"name": "test", "version": "1"},
}


def capped(folder, *words):
    where = ["--name", "test", "--data-dir", str(folder)]
    return [sys.executable, "-c", CAPPED, *words, *where]


def request(arguments, id_first=True, method=b"tools/call"):
    meta = json.dumps(META).encode()
    params = b'{"name":"inspect","arguments":%s,"_meta":%s}' % (arguments, meta)
    if id_first:
        return b'{"jsonrpc":"2.0","id":7,"method":"%s","params":%s}' % (method, params)
    return b'{"method": "%s", "params": %s, "jsonrpc": "2.0", "id": 7}\r' % (method, params)


def radius(value):
    return b'{"id":0,"what":"map","radius":%s}' % value


@pytest.fixture(scope="module")
def send(saved, tmp_path_factory):
    folder = shutil.copytree(saved("start"), tmp_path_factory.mktemp("capped"), dirs_exist_ok=True)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(capped(folder, "serve"), **pipes) as server:
        watchdog = threading.Timer(300, server.kill)
        watchdog.daemon = True
        watchdog.start()

        def exchange(line):
            server.stdin.write(line + b"\n")
            server.stdin.flush()
            return json.loads(server.stdout.readline())

        yield exchange
        server.stdin.close()
        assert server.wait() == 0
        watchdog.cancel()


def said(response):
    assert response["id"] == 7
    return json.loads(response["result"]["content"][0]["text"])


VALUES = {
    "3 MiB": (lambda: b'"%s"' % (b"x" * 3 * MIB), "too_large", "bytes; the limit is 1000000"),
    "nested 40": (lambda: b"[" * 40 + b"]" * 40, "too_large", "nesting; the limit is 32"),
    "nested 300": (lambda: b"[" * 300 + b"]" * 300, "too_large", "nesting; the limit is 32"),
    "NaN": (lambda: b"NaN", "wrong_type", "not nan"),
    "Infinity": (lambda: b"-Infinity", "wrong_type", "not -inf"),
    "4,000 digits": (lambda: b"9" * 4000, "out_of_range", "from 0 to 25"),
    "5,000 digits": (lambda: b"9" * 5000, "out_of_range", "from 0 to 25"),
    "900,000 digits": (lambda: b"9" * 900_000, "too_large", "the limit is 20000"),
    "a lone surrogate": (lambda: b'"\\ud800"', "wrong_type", "not '?'"),
    "bad UTF-8": (lambda: b'"\xff"', "wrong_type", "a whole number"),
}


@pytest.mark.parametrize("id_first", [True, False])
@pytest.mark.parametrize("case", VALUES)
def test_a_bad_value_is_refused_under_its_id_and_the_next_call_works(send, case, id_first):
    value, code, err = VALUES[case]
    response = send(request(radius(value()), id_first))
    refusal = said(response)
    assert (response["result"]["isError"], refusal["code"]) == (True, code)
    assert err in refusal["err"] and len(refusal["err"]) < 200
    following = send(request(radius(b"0")))
    assert len(said(following)["plots"]) == 1
    assert following["result"]["resultType"] == response["result"]["resultType"]


def test_a_byte_order_mark_is_harmless(send):
    assert len(said(send(b"\xef\xbb\xbf" + request(radius(b"0"))))["plots"]) == 1


def test_a_line_may_fill_the_limit_exactly(send):
    line = request(radius(b"0"))
    assert "plots" in said(send(line.ljust(4_000_000) + b"\r"))
    assert send(line.ljust(4_000_001))["error"]["code"] == -32600


UNREADABLE = {
    "128 MiB": (lambda: request(b'"%s"' % (b"x" * 128 * MIB)), -32600, "a call is 1000000"),
    "nested 400,000": (lambda: request(b"[" * 400_000 + b"]" * 400_000), -32600, "limit is 32"),
    "cut off": (lambda: request(radius(b"0"))[:-9], -32700, "not valid JSON"),
    "words": (lambda: b"\n \r\nhello", -32700, "not valid JSON"),
}


@pytest.mark.parametrize(("line", "code", "text"), UNREADABLE.values(), ids=UNREADABLE)
def test_a_line_that_cannot_be_read_gets_one_error_with_no_id(send, line, code, text):
    response = send(line())
    assert (response["id"], response["error"]["code"]) == (None, code)
    assert response["error"]["message"].endswith(text)
    assert len(said(send(request(radius(b"0"))))["plots"]) == 1


def test_civseat_call_refuses_128_mib_of_input(start):
    folder = start.files.data
    start.opened.close()
    command = capped(folder, "call", "inspect", "-")
    done = subprocess.run(command, input=b"x" * 128 * MIB, stdout=subprocess.PIPE, timeout=120)
    start.restart()
    assert (done.returncode, json.loads(done.stdout)["code"]) == (1, "too_large")
