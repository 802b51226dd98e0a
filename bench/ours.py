"""Starts civseat's server, as a user does."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from bench.scenarios import CIVSEAT, Scenario
from bench.wire import Http, Stdio, Wire, connected, free_port, started
from civseat.store.folder import GameFiles
from civseat_commands.cli.tokens import VARIABLE


@contextmanager
def over_stdio(scenario: Scenario, files: GameFiles) -> Iterator[Wire]:
    with started([*CIVSEAT, "serve", *scenario.arguments(files)], os.environ) as process:
        yield Stdio(process)


@contextmanager
def over_http(scenario: Scenario, files: GameFiles) -> Iterator[Wire]:
    port, token = free_port(), secrets.token_urlsafe()
    command = [*CIVSEAT, "serve", f"--http={port}", *scenario.arguments(files)]
    with (
        started(command, {**os.environ, VARIABLE: token}, quiet=True) as process,
        connected(process, port) as connection,
    ):
        yield Http(process.pid, connection, token)
