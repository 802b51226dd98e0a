"""Serves the page on loopback, and tells it what is new."""

import secrets
import socket
import time
from dataclasses import dataclass, field
from pathlib import Path
from threading import Lock

import msgspec
import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from civseat.errors import SetupError
from civseat.surface import Json, Surface
from civseat_commands.report import runs
from civseat_commands.report.following import Folder
from civseat_commands.report.page import Page
from civseat_commands.report.story import Story

HOST = "127.0.0.1"
HEADERS = {"Cache-Control": "no-store", "Referrer-Policy": "no-referrer", "X-Frame-Options": "DENY"}
STORIES_KEPT = 8
LOOK_SECONDS = 0.2  # between searches of the folder, however many pages ask
# Loading a save is the one costly thing. After it comes a pause of this many times its CPU time.
REST, LONGEST_REST = 3, 0.5


@dataclass
class Told:
    """A story, under a name by which a page says which it has been reading."""

    story: Story
    name: str = field(default_factory=lambda: secrets.token_hex(4))


class Watcher:
    def __init__(self, surface: Surface, data: Path, only: str | None) -> None:
        self._surface, self._folder = surface, Folder(data, only)
        self._waiting = f"Waiting for {f'the game {only}' if only else 'a game'} in {data}"
        self._stories: dict[object, Told] = {}
        self._looked = self._rested = 0.0
        self._lock = Lock()

    def update(self, game: str | None, seat: int, story: str, have: int, menu: str) -> Json:
        """What a page lacks. It names a game to stay with, or else gets the one being played."""
        with self._lock:
            folder = self._folder
            if time.monotonic() > self._looked + LOOK_SECONDS:
                folder.look()
                self._looked = time.monotonic()
            label = game if game in folder.games else folder.played
            try:
                seats = runs.seats_of(folder.games[label].path) if label else []
            except SetupError as error:
                seats, waiting = [], str(error)
            else:
                waiting = self._waiting
            seat = seat if seat < len(seats) else 0
            choices = {"games": sorted(folder.games), "game": label, "seat": seat}
            choices["seats"] = [each.run.civ for each in seats]
            version = str(hash(repr(choices)))
            update: Json = {} if version == menu else {"menu": choices | {"version": version}}
            if not seats:
                return update | {"waiting": waiting}
            return update | self._news(self._told(seats[seat]), story, have)

    def _told(self, seat: runs.Seat) -> Told:
        told = self._stories.pop(seat.run, None) or Told(Story(self._surface, seat.run, seat.save))
        self._stories[seat.run] = told
        if len(self._stories) > STORIES_KEPT:
            del self._stories[next(iter(self._stories))]
        return told

    def _news(self, told: Told, name: str, have: int) -> Json:
        story, known = told.story, told.name == name
        story.catch_up()
        # A page that is opening does not wait for the engine to load.
        if known and time.monotonic() > self._rested:
            began = time.thread_time()
            if story.add_present():
                rest = min(REST * (time.thread_time() - began), LONGEST_REST)
                self._rested = time.monotonic() + rest
        entries = story.entries.since(have if known else 0)
        return {"story": told.name, "have": story.entries.count, "entries": entries}


class Asked(msgspec.Struct):
    game: str | None = None
    seat: int = 0
    story: str = ""
    have: int = 0
    menu: str = ""


def application(watcher: Watcher, secret: str) -> Starlette:
    page = Page().html(None)

    def respond(request: Request) -> Response:
        given, _, wanted = request.path_params["path"].partition("/")
        if not secrets.compare_digest(given.encode(), secret.encode()):
            return PlainTextResponse("Open the address that civseat watch printed.", 404)
        if wanted != "update":
            return HTMLResponse(page, headers=HEADERS)
        try:
            asked = msgspec.convert(dict(request.query_params), Asked, strict=False)
        except msgspec.ValidationError as error:
            return PlainTextResponse(str(error), 400)
        update = watcher.update(asked.game, abs(asked.seat), asked.story, asked.have, asked.menu)
        return Response(msgspec.json.encode(update), 200, HEADERS, "application/json")

    hosts = Middleware(TrustedHostMiddleware, allowed_hosts=[HOST, "localhost"])
    return Starlette(routes=[Route("/{path:path}", respond)], middleware=[hosts])


def serve(watcher: Watcher, port: int) -> None:
    """Print the address, and serve until interrupted. Port 0 means any that is free."""
    try:
        listener = socket.create_server((HOST, port))
    except (OSError, OverflowError) as error:
        raise SetupError(f"cannot listen on port {port} ({error}); leave out --port") from error
    secret = secrets.token_urlsafe(16)
    config = uvicorn.Config(application(watcher, secret), log_level="warning", access_log=False)
    print(f"http://{HOST}:{listener.getsockname()[1]}/{secret}/", flush=True)
    uvicorn.Server(config).run([listener])
