"""The real server on standard input and output, as clients that share no code with it see it."""

import json
import os
import subprocess
import sys

import anyio
import pytest
from mcp import Client, StdioServerParameters

OLDEST, HANDSHAKE, NEWEST = "2024-11-05", "2025-11-25", "2026-07-28"
TOOLS = ["inspect", "order", "turn", "question", "answer", "reference", "get_diary", "notebook"]
GOOD, REFUSED = {"what": "units"}, {"what": "unitss"}
ME = {"name": "raw", "version": "1"}
PATIENCE = 120


@pytest.fixture
def serve(tmp_path):
    options = ["--data-dir", str(tmp_path), "--map-size", "duel", "--seed", "1"]
    return ["-m", "civseat", "serve", *options]


def body(result, *, refused):
    assert result.get("isError", False) is refused
    assert "structuredContent" not in result
    (block,) = result["content"]
    return json.loads(block["text"])


def check(listed, good, refused):
    assert [tool["name"] for tool in listed["tools"]] == TOOLS
    assert "Settler" in [unit["type"] for unit in body(good, refused=False)]
    refusal = body(refused, refused=True)
    assert (refusal["code"], refusal["example"]["what"]) == ("unknown_object", "units")


@pytest.mark.parametrize(("mode", "revision"), [("legacy", HANDSHAKE), (NEWEST, NEWEST)])
def test_the_official_client(serve, mode, revision):
    async def talk():
        server = StdioServerParameters(command=sys.executable, args=serve, env=dict(os.environ))
        with anyio.fail_after(PATIENCE):
            async with Client(server, mode=mode) as client:
                assert client.protocol_version == revision
                listed = await client.list_tools()
                return [listed, *[await client.call_tool("inspect", a) for a in (GOOD, REFUSED)]]

    check(*(result.model_dump(by_alias=True, exclude_none=True) for result in anyio.run(talk)))


class RawClient:
    """Every line that the server writes must be the reply to the last request."""

    def __init__(self, process, revision):
        self.process, self.revision, self.sent = process, revision, 0

    async def send(self, **message):
        await self.process.stdin.send(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")

    async def ask(self, method, **params):
        if self.revision == NEWEST:
            about = {"protocolVersion": NEWEST, "clientCapabilities": {}, "clientInfo": ME}
            params["_meta"] = {f"io.modelcontextprotocol/{k}": v for k, v in about.items()}
        self.sent += 1
        await self.send(id=self.sent, method=method, params=params)
        line = b""
        while not line.endswith(b"\n"):
            line += await self.process.stdout.receive()
        reply = json.loads(line)
        assert reply == {"jsonrpc": "2.0", "id": self.sent, "result": reply.get("result")}
        return reply["result"]

    async def greet(self):
        if self.revision == NEWEST:
            greeting = await self.ask("server/discover")
            assert NEWEST in greeting["supportedVersions"]
            return greeting
        offer = {"protocolVersion": self.revision, "capabilities": {}, "clientInfo": ME}
        greeting = await self.ask("initialize", **offer)
        assert greeting["protocolVersion"] == self.revision
        await self.send(method="notifications/initialized")
        return greeting

    async def inspect(self, **params):
        return await self.ask("tools/call", name="inspect", **params)


@pytest.mark.parametrize("revision", [OLDEST, NEWEST])
def test_a_raw_client(serve, revision):
    async def talk(client):
        assert "Civilization V" in (await client.greet())["instructions"]
        listed, good = await client.ask("tools/list"), await client.inspect(arguments=GOOD)
        check(listed, good, await client.inspect(arguments=REFUSED))

        assert await client.inspect(arguments=json.dumps(GOOD)) == good
        listed = body(await client.inspect(arguments=["units"]), refused=True)
        # An example could only guess at what the list meant.
        assert (listed["code"], "example" in listed) == ("wrong_type", False)
        empty = body(await client.inspect(), refused=True)
        assert empty["code"] == "missing_argument"
        body(await client.inspect(arguments=empty["example"]), refused=False)
        body(await client.ask("tools/call", name="question"), refused=False)

    async def run():
        command = [sys.executable, *serve]
        with anyio.fail_after(PATIENCE):
            async with await anyio.open_process(command, stderr=subprocess.DEVNULL) as process:
                await talk(RawClient(process, revision))
                await process.stdin.aclose()
                assert [chunk async for chunk in process.stdout] == []
                assert await process.wait() == 0

    anyio.run(run)


def test_what_the_engine_prints_stays_off_the_wire(serve):
    noisy = (
        "from citar.engine.game import Game; from civseat_commands.cli import main; new = Game.new;"
        "Game.new = lambda config: print('stray', flush=True) or new(config); main()"
    )

    async def run():
        command = [sys.executable, "-c", noisy, *serve[2:]]
        with anyio.fail_after(PATIENCE):
            async with await anyio.open_process(command) as process:
                body(await RawClient(process, NEWEST).inspect(arguments=GOOD), refused=False)
                await process.stdin.aclose()
                assert b"stray" in b"".join([chunk async for chunk in process.stderr])

    anyio.run(run)
