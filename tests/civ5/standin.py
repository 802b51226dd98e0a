"""A stand-in for the retail game: the tuner protocol on loopback, over a real Lua 5.1."""

import json
import random
import socket
import struct
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

from lupa.lua51 import LuaRuntime

HERE = Path(__file__).parent
FOUNDATION = ["guard.lua", "machine.lua", "world.lua", "interface.lua"]
CUT_AT = 1024  # what macOS does to a long command


@cache
def api():
    return json.loads((HERE / "api.json").read_bytes())


def _encoded(value):
    if isinstance(value, dict):
        return {key.encode(): _encoded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_encoded(item) for item in value]
    return value.encode() if isinstance(value, str) else value


@cache
def _lua_api():
    return _encoded(api())


@cache
def _lua_files(files):
    def text(*values):
        words = (v.decode(errors="replace") if isinstance(v, bytes) else v for v in values)
        return files.text(*words).encode()

    parts = ("tables", "scripts", "generic_popups", "screens")
    return _encoded({"text": text} | {part: getattr(files, part) for part in parts})


def frame(tag, payload):
    return struct.pack("<Ii", len(payload) + 1, tag) + payload + b"\0"


class StandIn:
    """Serves one client at a time. Until its menu, it is stuck on one that left without a reset."""

    def __init__(self, seed=4242, listening=True, files=None):
        """With the `files` of an installed game, it has that game's data and screens."""
        self.lua = LuaRuntime(encoding=None)
        self.lock = threading.RLock()
        self.commands = []
        self.hang_up_after = None  # text of a command that runs, but is never answered
        self.stuck = False
        self.misses_resets = False  # as the Linux build may: nobody has tried
        self.frozen = False  # as while it loads: connected, and answering nothing
        self.fields_a_frame = 1000  # of the list of states
        self._noise = random.Random(1)
        self._client = None
        self.lua.execute(b"S = {}")
        load = self.lua.eval(
            b"function(text, name, ...) assert(loadstring(text, name))(S, ...) end"
        )
        given = [self.lua.table_from(_lua_api(), recursive=True)]
        subjects = sorted(path.name for path in (HERE / "standin").glob("*.lua"))
        order = list(dict.fromkeys(FOUNDATION + subjects))
        if files:
            given.append(self.lua.table_from(_lua_files(files), recursive=True))
            order = [order[0], "installed/database.lua", *order[1:], "installed/screens.lua"]
        for name in order:
            load((HERE / "standin" / name).read_bytes(), b"=standin/" + name.encode(), *given)
        self.run(f"S.new_world({seed}) S.wipe() S.quick_save = S.save()")
        self._listener = socket.socket()
        self._listener.bind(("127.0.0.1", 0))
        self.address = self._listener.getsockname()
        if listening:
            self.listen()

    def run(self, code):
        """Run Lua beside the game, where S is the stand-in. Text comes back decoded."""
        with self.lock:
            value = self.lua.execute(code.encode())
        return value.decode() if isinstance(value, bytes) else value

    @property
    def violations(self):
        return self.run("return table.concat(S.violations, '\\n')")

    def listen(self):
        self._listener.listen()
        threading.Thread(target=self._accept, daemon=True).start()

    def reload(self, at_menu=False, announce=True):
        """As when a save is loaded, or the game returns to its menu."""
        with self.lock:
            self.run(f"S.wipe({str(at_menu).lower()})")
            if at_menu and self.stuck:
                self.stuck = False
                self._drop_client()
            elif self._client and announce:
                self._client.sendall(frame(0, b"L"))

    def restart(self):
        with self.lock:
            self.run("S.wipe()")
            if self._client:
                self._client.sendall(frame(0, b"Closing"))
            self._drop_client()

    def crash(self, loading_frames=1):
        """The game dies without a word. Its owner starts it again and loads the quick save."""
        with self.lock:
            self._drop_client()
            self.run(f"S.world.open = {{}} S.load(S.quick_save, {loading_frames})")

    def _drop_client(self):
        client, self._client = self._client, None
        if client:
            with suppress(OSError):
                client.shutdown(socket.SHUT_RDWR)

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        while True:
            try:
                client, _ = self._listener.accept()
            except OSError:
                return
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._client = client
            missed = self.misses_resets
            with client, client.makefile("rb") as stream, suppress(ConnectionError):
                while (header := stream.read(8)) and self._client:
                    length, tag = struct.unpack("<Ii", header)
                    payload = stream.read(length).removesuffix(b"\0")
                    if not (self.stuck or self.frozen):
                        self._answer(client, tag, payload)
                missed = True
            self.stuck = self.stuck or (missed and self._client is not None)
            self._client = None

    def _answer(self, client, tag, payload):
        with self.lock:
            if client is not self._client:
                return None
            if payload == b"APP:":
                return client.sendall(frame(tag, b"Civ5\0Civilization V\0/home/owner/games"))
            if payload == b"LSQ:":
                fields = self.lua.eval(b"S.state_list()").split(b"\0")
                step = self.fields_a_frame
                parts = (b"\0".join(fields[i : i + step]) for i in range(0, len(fields), step))
                return client.sendall(b"".join(frame(tag, part) for part in parts))
            self.commands.append(payload)
            _, state, code = payload[:CUT_AT].split(b":", 2)
            problem, printed = self.lua.eval(b"S.command")(int(state), code)
            if self.hang_up_after and self.hang_up_after in payload:
                self.hang_up_after = self._client = None
                return client.shutdown(socket.SHUT_RDWR)
            # The reply comes before the output, which other states' logging interrupts.
            data = frame(tag, b"ERR:" + problem if problem else b"")
            for line in printed.values():
                if self._noise.random() < 0.3:
                    data += frame(-1, b"O\0TopPanel: ~0000|noise \xff|")
                data += frame(-1, b"O\0" + line)
            cut = self._noise.randrange(len(data))
            client.sendall(data[:cut])
            return client.sendall(data[cut:])
