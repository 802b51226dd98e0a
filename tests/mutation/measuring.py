"""Runs tests against a sample of mutants, each in a fork of this process. Not on Windows."""

import multiprocessing
import os
import random
import resource
import signal
import time
from collections import Counter
from tempfile import TemporaryDirectory
from unittest.mock import patch

from mutation import mutants

MOST_MEMORY = 4 << 30


def _forked(work):
    """What `work` returns in a child process, or None if that dies."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    with TemporaryDirectory() as folder, receiver:
        if not (child := os.fork()):
            try:
                os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # the server logs each crash
                resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
                with patch("tempfile.tempdir", folder):
                    sender.send(work())
            finally:
                os._exit(0)
        sender.close()
        try:
            return receiver.recv()
        except EOFError:
            return None
        finally:
            os.waitpid(child, 0)


def _baseline(sample, tests):
    """For each test, its CPU time and the mutants whose places it runs."""
    reached, found = set(), {}
    mutants.watch(sample, reached)
    for name, test in tests.items():
        start = time.process_time()
        try:
            test()
        except Exception as error:
            print(f"{name} is left out, since it fails without a mutant: {error}", flush=True)
        else:
            found[name] = (time.process_time() - start, set(reached))
        reached.clear()
    return found


def _killer(mutant, tests, seconds):
    """The first test that fails, or "" if none does. One that never ends kills the process."""
    mutants.apply(mutant)
    for name, usual in seconds.items():
        signal.setitimer(signal.ITIMER_PROF, 10 + 5 * usual)
        try:
            tests[name]()
        except Exception as error:
            return f"{name}: {str(error).partition(':')[0][:40]}"
    return ""


def measure(root, paths, tests, size, seed, most_seconds):
    """Print each mutant's fate as it is found, and then the totals.

    A mutant's tests stop once they have had `most_seconds`, so the share killed is a lower bound.
    """
    population = list(mutants.every_mutant(paths))
    sample = random.Random(seed).sample(population, size)
    baseline = _forked(lambda: _baseline(sample, tests))
    if baseline is None:
        raise SystemExit("the tests crashed without a mutant")
    usual = sum(seconds for seconds, _ in baseline.values())
    print(
        f"{size} of {len(population)} mutants, seed {seed}; the tests take {usual:.0f} s",
        flush=True,
    )
    fates = Counter()
    for mutant in sample:
        # The tests that reach the fewest other places are the likeliest to be about this one.
        names = [name for name, (_, reached) in baseline.items() if mutant in reached]
        names.sort(key=lambda name: len(baseline[name][1]) * baseline[name][0])
        seconds = {}
        for name in names:
            if sum(seconds.values()) < most_seconds:
                seconds[name] = baseline[name][0]
        killer = _forked(lambda m=mutant, s=seconds: _killer(m, tests, s)) if names else ""
        fate = "unreached" if not names else "survived" if killer == "" else "killed"
        fates[fate] += 1
        place = f"{mutant.path.relative_to(root)}:{mutant.line}"
        print(f"{fate}\t{place}\t{mutant.change}\t{killer or ''}", flush=True)
    used = sum(os.times()[:4])
    print(f"killed {fates['killed']} of {size}: {dict(fates)}, in {used:.0f} s of CPU")
