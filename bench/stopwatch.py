"""The time spent inside some functions."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from time import perf_counter, thread_time
from unittest.mock import patch


class Stopwatch:
    def __init__(self, functions: Iterable[tuple[object, str]]) -> None:
        self.seconds = 0.0  # of CPU
        self.elapsed = 0.0  # by the clock, so with waits for the disk
        self._functions = functions
        self._inside = False

    @contextmanager
    def running(self) -> Iterator[None]:
        with ExitStack() as patches:
            for owner, name in self._functions:
                patches.enter_context(patch.object(owner, name, self.timed(getattr(owner, name))))
            yield

    def timed(self, work: Callable[..., object]) -> Callable[..., object]:
        def timed(*args: object, **named: object) -> object:
            if self._inside:
                return work(*args, **named)
            self._inside, began, clock = True, thread_time(), perf_counter()
            try:
                return work(*args, **named)
            finally:
                self._inside = False
                self.seconds += thread_time() - began
                self.elapsed += perf_counter() - clock

        return timed
