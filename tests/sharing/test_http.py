import re
import threading

import anyio
import httpx2
import pytest
from citar.bots.basic import BasicBot

from civseat.core.caller import Caller
from civseat.errors import SetupError
from civseat_commands.cli import main, tokens
from civseat_commands.connection import connect
from sharing import load
from sharing.serving import http_server
from stages import FORTIFY

FIRST, ALSO_FIRST, SECOND = "s3cret-one", "s3cret-two", "s3cret-three"
DUEL = ("--map-size=duel", "--seed=5")


def test_tokens_pick_seats_share_claims_and_reach_no_file(tmp_path):
    async def play(url):
        async with (
            connect(url, "one", FIRST) as first,
            connect(url, "two", ALSO_FIRST) as also,
            connect(url, "three", SECOND) as second,
        ):
            ids = [
                (await c.call("inspect", {"what": "empire"}))["id"] for c in (first, also, second)
            ]
            assert ids == [0, 0, 1]
            assert (await first.call("order", FORTIFY))["ok"]
            assert (await also.call("order", FORTIFY))["code"] == "claim_held"
            finish, replies = {"action": "finish", "turn": 1, "skip_idle": True}, []

            async def first_finishes():
                replies.append(await first.call("turn", finish))

            async with anyio.create_task_group() as group:
                group.start_soon(first_finishes)
                assert (await second.call("turn", {"action": "wait"}))["my_turn"]
                group.start_soon(second.call, "turn", finish)
                while not replies:
                    assert await also.call("inspect", {"what": "units"})
                group.cancel_scope.cancel()
            assert (replies[0]["turn"], replies[0]["my_turn"]) == (2, True)

    with http_server(
        tmp_path, f"1:{FIRST}, 1:{ALSO_FIRST},2:{SECOND}", "--seats=2", *DUEL
    ) as server:
        anyio.run(play, server.url)
    written = [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]
    assert len(written) > 8
    assert not any(b"s3cret" in text for text in [*written, server.errors.encode()])


def test_a_request_needs_a_token_our_host_and_our_origin(tmp_path):
    with http_server(tmp_path, "", *DUEL) as server:
        token = re.search(r"Bearer (\S+)", server.stderr.readline())[1]
        hello = {
            "protocolVersion": "2025-06-18",
            "capabilities": {},
            "clientInfo": {"name": "t", "version": "1"},
        }
        body = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}

        def status(**headers):
            usual = {
                "Accept": "application/json, text/event-stream",
                "Authorization": f"Bearer {token}",
            }
            return httpx2.post(
                server.url, json=body, headers=usual | headers, trust_env=False
            ).status_code

        assert server.url.startswith("http://127.0.0.1:")
        assert status() == status(Origin=server.url.removesuffix("/mcp")) == 200
        assert status(Authorization="") == status(Authorization=f"Bearer {token}x") == 401
        assert status(Host="evil.example") == 421
        assert status(Origin="http://evil.example") == status(Origin="http://localhost:1") == 403


def test_reads_are_answered_while_the_rivals_move(start, monkeypatch):
    """Each rival stands still until a read has been sent, so the reads fall in mid-round."""
    moving, asked, seen = threading.Semaphore(0), threading.Semaphore(0), []
    monkeypatch.setattr(
        BasicBot, "play_turn", lambda *a, **k: (moving.release(), asked.acquire(timeout=20))
    )
    call = start.opened.seats[0].dispatcher.call

    async def both():
        async with anyio.create_task_group() as group:
            group.start_soon(call, "turn", {"action": "finish", "turn": 1, "skip_idle": True})
            await anyio.to_thread.run_sync(moving.acquire)
            asked.release(2)
            seen.append((await call("turn", {}, Caller(identity="reader"))).text)

    start._loop.run(both())
    assert '"turn":1,"my_turn":false' in seen[0]


def test_many_clients_cause_no_error_and_no_double_action(tmp_path):
    assert load.run(tmp_path, clients=6, calls=600).turn > 1


@pytest.mark.parametrize(
    ("text", "seats", "wanted"),
    [
        ("a, b ,", 1, {"a": 0, "b": 0}),
        ("1:a,2:b", 2, {"a": 0, "b": 1}),
        ("0: a,1: b:c", 2, {"a": 0, "b:c": 1}),
    ],
)
def test_seats_count_from_one_or_from_zero(text, seats, wanted):
    assert tokens.parse(text, seats) == wanted


@pytest.mark.parametrize(
    "text",
    ["s3cret,2:b", "1:s3cret", "1:s3cret,2:s3cret", "1:s3 cret,2:b", "2:s3cret,3:b", "1:,2:b"],
)
def test_a_bad_list_of_tokens_is_refused_without_repeating_one(text):
    with pytest.raises(SetupError) as refusal:
        tokens.parse(text, 2)
    assert "cret" not in str(refusal.value)


def test_several_seats_need_http(tmp_path, capsys):
    assert main(["serve", "--seats=2", f"--data-dir={tmp_path}"]) == 2
    assert "needs --http" in capsys.readouterr().err
