"""Starts citar's own web server and its MCP bridge, and puts a game there."""

import gzip
import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2
import msgspec

from bench.scenarios import Scenario
from bench.wire import LOOPBACK, Stdio, connected, free_port, started
from civseat.core.surface import Json
from civseat.store.database import Store
from civseat.store.folder import GameFiles
from civseat_citar import options, saving
from civseat_citar.units.moves import MARCHING


class Peer:
    def __init__(self, held: ExitStack, state: Path) -> None:
        self._held, self._state = held, state
        self._id, self._token = "bench", secrets.token_urlsafe()
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("CITAR_")}
        self._environment = inherited | {"CITAR_STATE_DIR": str(state), "no_proxy": LOOPBACK}
        # Without a server list, citar makes one by probing this machine's other ports.
        (state / "config").mkdir()
        (state / "config" / "servers.json").write_text('{"servers": []}', encoding="utf-8")
        port = free_port()
        self._url = f"http://{LOOPBACK}:{port}"
        self._web = held.enter_context(httpx2.Client(trust_env=False, timeout=120))
        command = [sys.executable, "-m", "citar.server", f"--host={LOOPBACK}", f"--port={port}"]
        process = held.enter_context(started(command, self._environment, quiet=True))
        self.web_pid = process.pid
        with connected(process, port):
            self._sign_in()

    def _sign_in(self) -> None:
        """citar answers before it has stored a new session, so ask until it knows ours."""
        while True:
            owner = self._web.get(f"{self._url}/api/auth/me").raise_for_status().json()
            if self._web.headers.get("x-citar-csrf") == owner["csrf_token"]:
                return
            self._web.headers["x-citar-csrf"] = owner["csrf_token"]

    def new_game(self, config: Json) -> Stdio:
        seats = [{"type": player["controller"]} for player in config["players"]]
        given = {name: value for name, value in config.items() if value is not None}
        game = self._post("/api/games", {"config": given, "seats": seats})
        self._id, self._token = game["id"], game["seats"][0]["token"]
        return self._bridge()

    def join(self, scenario: Scenario, files: GameFiles) -> Stdio:
        """The game that civseat has opened, at the scenario's start."""
        if scenario.turn == 1 and not scenario.staging:
            return self.new_game(options.configuration(scenario.options))
        self.load(files)
        return self._bridge()

    def load(self, files: GameFiles) -> None:
        """Take civseat's game as it stands, less the bots' plans: citar saves none."""
        with closing(Store(files.database, write=False)) as store:
            game, _, _ = saving.load(store.state())
        for unit in game.s.units.values():
            unit.activity = "goto" if unit.activity == MARCHING else unit.activity
        seats: list[Json] = [{"player": p.id, "type": p.controller} for p in game.majors(False)]
        seats[0]["token"] = self._token
        save = {"state": game.s.to_dict(), "session": {"id": self._id, "seats": seats}}
        path = self._state / "saves" / self._id / "ours.citar"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(msgspec.json.encode(save), compresslevel=1))
        self._post("/api/saves/load", {"path": f"{self._id}/{path.name}"})
        self._post(f"/api/games/{self._id}/control", {"paused": False})

    def _post(self, path: str, body: Json) -> Json:
        reply = self._web.post(self._url + path, json=body)
        if reply.is_error:
            raise RuntimeError(f"citar answered {path} with {reply.status_code}: {reply.text}")
        answer: Json = reply.json()
        return answer

    def _bridge(self) -> Stdio:
        seat = [f"--server={self._url}", f"--game={self._id}", f"--token={self._token}"]
        command = [sys.executable, "-m", "citar.agents.mcp_server", *seat]
        return Stdio(self._held.enter_context(started(command, self._environment)))


@contextmanager
def running() -> Iterator[Peer]:
    with TemporaryDirectory() as state, ExitStack() as held:
        yield Peer(held, Path(state))
