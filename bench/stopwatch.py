"""The time spent inside some functions."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from time import perf_counter, thread_time
from unittest.mock import patch

Functions = Iterable[tuple[object, str]]


class Stopwatch:
    def __init__(self, functions: Functions, leaving_out: Functions = ()) -> None:
        """`leaving_out` are functions that those call, whose CPU time does not count."""
        self.seconds = 0.0  # of CPU
        self.elapsed = 0.0  # by the clock, so with waits for the disk
        self._functions, self._left_out = functions, leaving_out
        self._inside = False

    @contextmanager
    def running(self) -> Iterator[None]:
        with ExitStack() as patches:
            for functions, wrap in ((self._functions, self.timed), (self._left_out, self._untimed)):
                for owner, name in functions:
                    patches.enter_context(patch.object(owner, name, wrap(getattr(owner, name))))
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

    def _untimed(self, work: Callable[..., object]) -> Callable[..., object]:
        def untimed(*args: object, **named: object) -> object:
            began = thread_time()
            try:
                return work(*args, **named)
            finally:
                if self._inside:
                    self.seconds -= thread_time() - began

        return untimed
