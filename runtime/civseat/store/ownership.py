"""Which process owns a game, and how an idle owner hands it to another.

The owner holds NAME.lock. A process that wants the game holds NAME.wanted while it waits, and the
owner watches that lock. Both are freed by the system when their holder ends, however it ends.
"""

import os
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from civseat.errors import SetupError
from civseat.store.folder import GameFiles

WATCH_SECONDS = 0.1
RETRY_SECONDS = 0.01


class InUse(SetupError):
    def __init__(self, name: str, process: str, advice: str) -> None:
        super().__init__(f"game '{name}' is open in process {process}. Stop that, {advice}")
        self.process = process


def _lock(path: Path) -> FileLock:
    return FileLock(path, thread_local=False)


def _is_held(path: Path) -> bool:
    try:
        with _lock(path).acquire(blocking=False):
            return False
    except Timeout:
        return True


def own(files: GameFiles, patience: float = 0) -> FileLock:
    """Take the game until the lock is released. Only with patience is its owner asked for it."""
    files.database.parent.mkdir(parents=True, exist_ok=True)
    lock, owner = _lock(files.beside("lock")), files.beside("pid")
    deadline = time.monotonic() + patience
    try:
        if patience:
            with _lock(files.beside("wanted")).acquire(patience, RETRY_SECONDS):
                lock.acquire(max(0, deadline - time.monotonic()), RETRY_SECONDS)
        else:
            lock.acquire(blocking=False)
    except Timeout:
        process = owner.read_text(encoding="ascii") if owner.exists() else ""
        busy = "or try again once its call has ended; to share a game, use civseat serve --http"
        raise InUse(files.name, process or "unknown", busy) from None
    with suppress(OSError):  # on a full disk, a game can still be deleted
        owner.write_text(str(os.getpid()), encoding="ascii")
    return lock


class Ownership:
    """This process's hold on a game, which it gives up between calls to whoever asks."""

    def __init__(self, files: GameFiles, hand_over: Callable[[], None]) -> None:
        self.files = files
        self.token = secrets.token_hex(8)  # a process id can be used again
        self._hand_over = hand_over  # closes the game and calls release
        self._mutex = threading.RLock()
        self._calls = 0
        self._asked = False
        self._owned: FileLock | None = None
        self._alive = _lock(self._sign_of_life(self.token))

    def take(self, patience: float) -> None:
        self._owned = own(self.files, patience)
        threading.Thread(target=self._watch, args=(self._owned,), daemon=True).start()

    def release(self) -> None:
        with self._mutex:
            if self._owned:
                self._owned.release()
            self._owned, self._asked = None, False

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """The game is not handed over while any caller is inside."""
        with self._mutex:
            self._calls += 1
        try:
            yield
        finally:
            with self._mutex:
                self._calls -= 1
                if self._asked and not self._calls:
                    # The other process may have stopped waiting. Then this only costs a reload.
                    self._hand_over()

    def _watch(self, owned: FileLock) -> None:
        while True:
            time.sleep(WATCH_SECONDS)
            with self.in_use(), self._mutex, suppress(OSError):
                if self._owned is not owned:
                    return
                wanted = self.files.beside("wanted")
                self._asked = wanted.exists() and _is_held(wanted)

    def _sign_of_life(self, token: str) -> Path:
        return self.files.beside(f"{token}.alive")

    def show_alive(self) -> None:
        """Let later owners see, until close, that this process is still running."""
        if not self._alive.is_locked:
            self._alive.acquire()

    def is_alive(self, token: str) -> bool:
        sign = self._sign_of_life(token)
        if token == self.token or (sign.exists() and _is_held(sign)):
            return True
        with suppress(OSError):
            sign.unlink()
        return False

    def close(self) -> None:
        if self._alive.is_locked:
            self._alive.release()
            self._sign_of_life(self.token).unlink(missing_ok=True)
