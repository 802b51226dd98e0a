"""A bare MCP client, the same for both servers, so that a timing is the server's own."""

import socket
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count
from typing import Any, NamedTuple

import msgspec

from civseat.core.surface import Json

LOOPBACK = "127.0.0.1"
PROTOCOL = "2025-11-25"
START_SECONDS = 120


class Call(NamedTuple):
    tool: str
    arguments: Json


class Reply(NamedTuple):
    text: str
    refused: bool

    @property
    def json(self) -> Any:
        return msgspec.json.decode(self.text)


class Wire(ABC):
    def __init__(self, pid: int) -> None:
        self.pid = pid
        self._ids = count(1)
        client = {"name": "civseat-bench", "version": "1"}
        hello = {"protocolVersion": PROTOCOL, "capabilities": {}, "clientInfo": client}
        self.instructions: str = self.request("initialize", hello).get("instructions", "")
        self._send(b'{"jsonrpc":"2.0","method":"notifications/initialized"}')

    @abstractmethod
    def _send(self, message: bytes) -> Iterator[bytes]:
        """Send at once, and return the messages that come back."""

    def request(self, method: str, params: Json) -> Any:
        message = {"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params}
        for line in self._send(msgspec.json.encode(message)):
            answer = msgspec.json.decode(line)
            if "error" in answer:
                raise RuntimeError(f"{method} failed: {answer['error']}")
            if "result" in answer:
                return answer["result"]
        raise RuntimeError(f"the server did not answer {method}")

    def call(self, tool: str, arguments: Json) -> Reply:
        result = self.request("tools/call", {"name": tool, "arguments": arguments})
        text = "".join(block["text"] for block in result["content"])
        return Reply(text, result.get("isError", False))

    def must(self, tool: str, arguments: Json) -> Reply:
        """A refusal here would be measured in place of the work."""
        reply = self.call(tool, arguments)
        if reply.refused:
            raise RuntimeError(f"{tool} {arguments} was refused: {reply.text}")
        return reply


class Stdio(Wire):
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout
        self._input, self._output = process.stdin, process.stdout
        super().__init__(process.pid)

    def _send(self, message: bytes) -> Iterator[bytes]:
        self._input.write(message + b"\n")
        self._input.flush()
        return iter(self._output)


class Http(Wire):
    def __init__(self, pid: int, connection: HTTPConnection, token: str) -> None:
        self._connection = connection
        self._headers = {
            "Authorization": f"Bearer {token}",
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
            "MCP-Protocol-Version": PROTOCOL,
        }
        super().__init__(pid)

    def _send(self, message: bytes) -> Iterator[bytes]:
        self._connection.request("POST", "/mcp", message, self._headers)
        response = self._connection.getresponse()
        lines = response.read().splitlines()
        if session := response.getheader("Mcp-Session-Id"):
            self._headers["Mcp-Session-Id"] = session
        return (line.removeprefix(b"data:") for line in lines if line.startswith((b"data:", b"{")))


@contextmanager
def started(
    command: Sequence[str], environment: Mapping[str, str], quiet: bool = False
) -> Iterator[subprocess.Popen[bytes]]:
    pipe, errors = subprocess.PIPE, subprocess.DEVNULL if quiet else None
    with subprocess.Popen(
        command, env=environment, stdin=pipe, stdout=pipe, stderr=errors
    ) as child:
        try:
            yield child
        finally:
            child.terminate()


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def connected(process: subprocess.Popen[bytes], port: int) -> Iterator[HTTPConnection]:
    """As soon as the process listens."""
    deadline = time.monotonic() + START_SECONDS
    with closing(HTTPConnection(LOOPBACK, port)) as connection:
        while connection.sock is None:
            try:
                connection.connect()
            except ConnectionRefusedError:
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{process.args!r} did not start") from None
                time.sleep(0.01)
        yield connection
