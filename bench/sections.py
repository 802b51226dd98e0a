"""Runs each measurement, and sets it against its target."""

from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench import launch, memory, mistakes, ours, peer, reads
from bench.alone import Alone
from bench.decisions import STATUS
from bench.lockstep import Lockstep
from bench.scenarios import MISTAKES, Scenario
from bench.sizes import Sizes, definitions
from bench.table import TWICE, Row, exactly, section, share, under


@dataclass(frozen=True)
class Bench:
    cache: Path
    sizes: Sizes
    turns: int
    rounds: int
    launches: int

    def surface(self) -> str:
        with TemporaryDirectory() as data, peer.running() as server:
            files = MISTAKES.staged(self.cache, Path(data))
            with ours.over_stdio(MISTAKES, files) as wire:
                wire.must("turn", STATUS)  # the first call makes the game
                theirs = server.join(MISTAKES, files)
                texts = definitions(wire), definitions(theirs)
                outcomes = mistakes.tried(wire, theirs)
        rows = [
            Row(
                f"tool definitions and instructions, {unit}",
                size(texts[0]),
                size(texts[1]),
                share(3),
            )
            for unit, size in (("bytes", self.sizes.in_bytes), ("tokens", self.sizes.in_tokens))
        ]
        mended = sum(o.ours for o in outcomes), sum(o.theirs for o in outcomes)
        count = len(outcomes)
        rows.append(Row(f"mistakes mended by the next call, of {count}", *mended, exactly(count)))
        ours_left = ", ".join(o.name for o in outcomes if not o.ours) or "none"
        peer_left = ", ".join(o.name for o in outcomes if not o.theirs) or "none"
        note = f"Not mended by civseat: {ours_left}. By the peer: {peer_left}."
        return section("The surface", rows, note)

    def launch(self) -> str:
        took = launch.timed(self.launches)
        rows = [
            Row("to the first game read, stdio, s", took.stdio, took.peer, share(2)),
            Row("to the first game read, HTTP, s", took.http, took.peer, share(2)),
        ]
        return section("Launch", rows, f"A new default game; the median of {self.launches}.")

    def game(self, scenario: Scenario) -> str:
        with TemporaryDirectory() as data:
            files = scenario.staged(self.cache, Path(data, "both"))
            with peer.running() as server, ours.over_stdio(scenario, files) as wire:
                theirs = server.join(scenario, files)
                both = Lockstep(wire, theirs, server, files)
                with memory.peaks(wire.pid, theirs.pid, server.web_pid) as peaks:
                    both.run(self.turns)
                our_mix, their_mix = reads.mixes(wire, both.pairing.ids)
                stdio = reads.timed(wire, our_mix, self.rounds)
                their_read = reads.timed(theirs, their_mix, self.rounds).read
                our_peak = peaks.pop(wire.pid)
            with ours.over_http(scenario, files) as wire:
                http = reads.timed(wire, our_mix, self.rounds)
            alone = Alone(scenario, scenario.staged(self.cache, Path(data, "alone")))
            alone.run(self.turns)
        rows = self._turn_rows(both, alone)
        for transport, timing in (("stdio", stdio), ("HTTP", http)):
            # The targets are set for stdio.
            targets = (share(20), TWICE) if timing is stdio else (None, None)
            what = f"median read, {transport}, ms"
            rows.append(Row(what, timing.read, their_read, targets[0]))
            rows.append(Row(f"{what}, beside our own ping", timing.read, timing.ping, targets[1]))
        our_share = 100 * (1 - alone.engine.seconds / alone.seconds)
        cpu = f"our share of a turn's {1000 * alone.seconds / alone.turns:,.0f} ms of CPU, %"
        rows.append(Row(cpu, our_share, target=under(10) if scenario.turn > 1 else None))
        rows.append(Row("peak memory, MB", our_peak, sum(peaks.values()), under(200)))
        title = f"{scenario.name}: seed {scenario.seed}, {scenario.speed} speed, {both.turns} turns"
        return section(title, rows, _faithfulness(both))

    def _turn_rows(self, both: Lockstep, alone: Alone) -> list[Row]:
        turns, quiet = both.turns, alone.tally
        our_trips, their_trips = both.ours.trips, both.theirs.trips
        their_mean = their_trips.total() / turns
        rows = [
            Row(
                "tool calls a turn",
                len(both.ours.replies) / turns,
                len(both.theirs.replies) / turns,
            ),
            Row(
                "round trips, median turn",
                median(our_trips.values()),
                median(their_trips.values()),
                exactly(1),
            ),
            Row("round trips a turn", our_trips.total() / turns, their_mean, exactly(1)),
            Row(
                "round trips a turn, with quiet turns",
                quiet.trips.total() / alone.turns,
                their_mean,
                under(1),
            ),
        ]
        for unit, size in (("bytes", self.sizes.in_bytes), ("tokens", self.sizes.in_tokens)):
            what, theirs = f"reply {unit} a turn", size(both.theirs.replies) / turns
            rows.append(Row(what, size(both.ours.replies) / turns, theirs, share(2)))
            with_quiet = size(quiet.replies) / alone.turns
            rows.append(Row(f"{what}, with quiet turns", with_quiet, theirs, share(2)))
        return rows


def _faithfulness(both: Lockstep) -> str:
    why = "".join(f"\n- {text}" for text in dict.fromkeys(both.refusals))
    return (
        f"In step after {both.turns - both.drifts} of {both.turns} turns. Of {both.orders} orders, "
        f"{both.untranslated} had no translation and the peer refused {len(both.refusals)}.{why}"
    )
