"""The tuner's wire protocol, over one connection that is held open."""

import logging
import secrets
import socket
import struct
import sys
import time
from collections.abc import Iterator
from typing import NamedTuple

HEADER = struct.Struct("<Ii")  # the payload's length, and a tag that the reply echoes
HANDSHAKE, COMMAND = 4, 3
MOST_COMMAND_BYTES = 900  # macOS cuts a command near 1 KB, and Windows refuses one near 2 KB
MOST_FRAME_BYTES = 16 * 2**20
MOST_ID_DIGITS = 10
CONNECT_SECONDS = 2.2
# The game misses a normal close and stays stuck on the dead client, so we close with a reset.
RESET_ON_CLOSE = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
log = logging.getLogger(__name__)  # every command and answer, at the level DEBUG


class TunerError(Exception):
    """The connection is lost, or was never made."""


class Silence(TunerError):
    """The game did not answer in time. The connection still stands."""


class Rejected(TunerError):
    """The game answered a command with ERR."""


class Garbled(TunerError):
    """What came back cannot be read, so the command may have run."""

    def __init__(self) -> None:
        super().__init__("the game's answer is garbled")


class Frame(NamedTuple):
    tag: int
    fields: list[bytes]


def take_frames(buffer: bytearray) -> Iterator[Frame]:
    """Remove and yield each whole frame at the front of the buffer."""
    while len(buffer) >= HEADER.size:
        length, tag = HEADER.unpack_from(buffer)
        if length > MOST_FRAME_BYTES:
            raise TunerError("what answers there is not the game's tuner")
        if len(buffer) < HEADER.size + length:
            return
        payload = bytes(buffer[HEADER.size : HEADER.size + length])
        del buffer[: HEADER.size + length]
        yield Frame(tag, payload.removesuffix(b"\0").split(b"\0"))


class Tuner:
    def __init__(self, address: tuple[str, int]) -> None:
        self.address = address
        self.round_trips = 0
        self._socket: socket.socket | None = None
        self._buffer = bytearray()
        self._states: list[tuple[int, str]] | None = None

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket, self._states = None, None
        self._buffer.clear()

    def states(self, again: bool = False) -> list[tuple[int, str]]:
        """Each Lua state's id and name. Connects if need be."""
        self._catch_up()
        deadline = time.monotonic() + CONNECT_SECONDS
        while again or self._states is None:
            try:
                self._states, again = self._list_states(deadline), False
            except Silence:
                raise  # and stay: a game that is busy loading may never notice that we left
            except TunerError as error:
                # The game resets a connection that comes just after another has left.
                reset = isinstance(error.__cause__, ConnectionResetError | BrokenPipeError)
                if not reset or time.monotonic() > deadline - 0.3:
                    raise
                time.sleep(0.2)
        return self._states

    def run(self, state: int, lua: str, seconds: float) -> bytes:
        """Run Lua, and return the pieces that it prints as MARK|piece|."""
        log.debug("> %s", lua)
        try:
            said = self._run(state, lua, seconds)
        except TunerError as error:
            log.debug("! %r", error)
            raise
        log.debug("< %s", said.decode(errors="replace"))
        return said

    def _run(self, state: int, lua: str, seconds: float) -> bytes:
        marker = f"~{secrets.token_hex(4)}".encode()
        command = b"CMD:%d:local MARK='%s' %s print(MARK..'.')" % (state, marker, lua.encode())
        assert len(command) < MOST_COMMAND_BYTES
        self._send(COMMAND, command)
        said = bytearray()
        for frame in self._frames(time.monotonic() + seconds):
            if frame.fields[0].startswith(b"ERR:"):
                raise Rejected(b" ".join(frame.fields).decode(errors="replace"))
            # Other states print too, and so may an earlier command that timed out.
            for line in b"".join(frame.fields[1:]).split(marker)[1:]:
                if line.startswith(b"."):
                    return bytes(said)
                piece, closed, _ = line[1:].rpartition(b"|")
                said += piece
                if not closed or len(said) > MOST_FRAME_BYTES:
                    raise Garbled
        raise Silence

    def _list_states(self, deadline: float) -> list[tuple[int, str]]:
        if self._socket is None:
            try:
                self._socket = socket.create_connection(self.address, CONNECT_SECONDS)
            except OSError as error:
                raise TunerError(error.strerror or str(error)) from error
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, RESET_ON_CLOSE)
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        # The list may span frames. The answer to APP, which begins with a name, marks its end.
        self._send(HANDSHAKE, b"LSQ:")
        self._send(HANDSHAKE, b"APP:")
        listed: list[bytes] | None = None
        for tag, fields in self._frames(deadline):
            if tag == HANDSHAKE and (fields[0].isdigit() or fields == [b""]):
                listed = (listed or []) + fields
            elif tag == HANDSHAKE and listed is not None:
                break
        if listed is None:
            raise Silence
        return [
            (int(number), name.decode(errors="replace"))
            for number, name in zip(listed[::2], listed[1::2], strict=False)
            if number.isdigit() and len(number) <= MOST_ID_DIGITS
        ]

    def _catch_up(self) -> None:
        """Take in what came unasked, which may be that the game has reloaded or gone."""
        deadline = time.monotonic() + CONNECT_SECONDS
        try:
            for _ in self._frames(0) if self._socket else ():
                if time.monotonic() > deadline:  # something prints without end
                    return
        except TunerError:
            self.close()

    def _send(self, tag: int, payload: bytes) -> None:
        if self._socket is None:
            raise TunerError("the connection is closed")
        self.round_trips += 1
        try:
            self._socket.settimeout(CONNECT_SECONDS)
            self._socket.sendall(HEADER.pack(len(payload) + 1, tag) + payload + b"\0")
        except OSError as error:
            self.close()
            raise TunerError(error.strerror or str(error)) from error

    def _frames(self, deadline: float) -> Iterator[Frame]:
        """Frames as they come, until the deadline."""
        try:
            while self._socket:
                for frame in take_frames(self._buffer):
                    if frame.fields[0] == b"Closing":
                        raise TunerError("the game is quitting")
                    if frame.fields[0] == b"L":
                        self._states = None
                    yield frame
                left = deadline - time.monotonic()
                if deadline and left <= 0:
                    return
                self._socket.settimeout(max(left, 0))
                if not (data := self._socket.recv(2**16)):
                    raise ConnectionResetError("the game closed the connection")
                self._buffer += data
        except (TimeoutError, BlockingIOError):
            return
        except (OSError, TunerError) as error:
            self.close()
            raise TunerError(str(error)) from error
