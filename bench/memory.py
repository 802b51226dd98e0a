"""The most memory that servers hold while they work."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

import psutil

SAMPLE_SECONDS = 0.02


@contextmanager
def peaks(*pids: int) -> Iterator[dict[int, float]]:
    """Resident megabytes, by process id."""
    most, over = dict.fromkeys(pids, 0.0), Event()
    processes = [psutil.Process(pid) for pid in pids]

    def sample() -> None:
        with suppress(psutil.NoSuchProcess):
            while not over.wait(SAMPLE_SECONDS):
                for process in processes:
                    most[process.pid] = max(most[process.pid], process.memory_info().rss / 1e6)

    sampler = Thread(target=sample)
    sampler.start()
    try:
        yield most
    finally:
        over.set()
        sampler.join()
