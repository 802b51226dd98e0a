"""CPU time spent inside some of the engine's functions."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from time import thread_time
from unittest.mock import patch


class Stopwatch:
    def __init__(self, functions: Iterable[tuple[object, str]]) -> None:
        self.seconds = 0.0
        self._functions = functions
        self._inside = False

    @contextmanager
    def running(self) -> Iterator[None]:
        with ExitStack() as patches:
            for owner, name in self._functions:
                patches.enter_context(patch.object(owner, name, self._timed(getattr(owner, name))))
            yield

    def _timed(self, work: Callable[..., object]) -> Callable[..., object]:
        def timed(*args: object, **named: object) -> object:
            if self._inside:
                return work(*args, **named)
            self._inside, began = True, thread_time()
            try:
                return work(*args, **named)
            finally:
                self._inside = False
                self.seconds += thread_time() - began

        return timed
