"""No test can cut power. This one watches the server's system calls for what would survive it."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from durability import kills
from durability.test_failures import opening

CALL = re.compile(r"\d+ +(\w+)\(\d+<(.*?)>(.*)")


@pytest.mark.skipif(not shutil.which("strace"), reason="needs strace")
def test_all_that_a_call_wrote_is_on_the_disk_before_its_reply(tmp_path):
    trace = tmp_path / "trace"
    watch = ["strace", "-f", "-y", "--seccomp-bpf", f"-o{trace}"]
    with closing(kills.Server(tmp_path, *watch, "-ewrite,pwrite64,fsync,fdatasync")) as server:
        server.call(*kills.STATUS)
        # An open reader stops a checkpoint, so nothing may rest on one.
        with closing(sqlite3.connect(tmp_path / "games/default.sqlite")) as reader:
            reader.execute("BEGIN").execute("SELECT * FROM state").fetchone()
            assert server.call("turn", opening(server))["turn"] == 2
    unsynced, lost, changed = set(), [], False
    for line in filter(None, map(CALL.match, trace.read_text("utf-8").splitlines())):
        name, path, rest = line.groups()
        if path.startswith("pipe:") and "jsonrpc" in rest and "method" not in rest:
            lost += [set(unsynced)] if changed else []
            changed = False
        elif "sync" in name:
            unsynced.discard(path)
        elif re.search(r"-wal$|/(log|diary|map|sight)_", path):
            unsynced.add(path)
            changed |= path.endswith("-wal")
    made, *later = lost
    assert all("/log_" in path for path in made)  # a read made the game, and its row may wait
    assert later == [set()] * 5
