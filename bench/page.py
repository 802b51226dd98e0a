"""How fast the live page opens and follows a long game: python -m bench.page DATA_DIR NAME

It works on a copy, whose records are lengthened by repeating the rows of their last turns.
"""

import shutil
import subprocess
import sys
import time
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import msgspec
import psutil
from playwright.sync_api import Page, Response, sync_playwright

import civseat

TURNS, REPEATED, CALLS = 400, 50, 9


def lengthen(records: Path) -> None:
    files = {
        path: [msgspec.json.decode(line) for line in path.read_bytes().splitlines()]
        for path in records.glob("*.jsonl")
    }
    last = max(row["turn"] for rows in files.values() for row in rows if "is_agent" in row)
    for path, rows in files.items():
        recent = [row for row in rows if last - REPEATED < row["turn"] <= last]
        with path.open("ab") as file:
            for shift in range(REPEATED, TURNS - last + REPEATED, REPEATED):
                for row in (row for row in recent if row["turn"] + shift <= TURNS):
                    file.write(msgspec.json.encode(row | {"turn": row["turn"] + shift}) + b"\n")


def measure(page: Page, address: str, server: psutil.Process, game: civseat.Game) -> None:
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    responses: list[Response] = []
    page.on("response", lambda response: responses.append(response))

    def clocks() -> tuple[float, float, float]:
        metrics = {m["name"]: m["value"] for m in tools.send("Performance.getMetrics")["metrics"]}
        return time.monotonic(), sum(server.cpu_times()[:2]), metrics["TaskDuration"]

    def since(began: tuple[float, float, float]) -> list[float]:
        spent = [after - before for before, after in zip(began, clocks(), strict=True)]
        return [*spent, sum(len(response.body()) for response in responses) / 1000]

    def row(title: str, runs: list[list[float]]) -> None:
        print(f"| {title} |", *(f"{median(run):.2f} |" for run in zip(*runs, strict=True)))

    print("| | wall, s | server CPU, s | page CPU, s | sent, kB |\n| --- |" + " --: |" * 4)
    page.goto(address + "update?game=none&seat=bad")  # once the server answers at all
    responses.clear()
    began = clocks()
    page.goto(address)
    page.wait_for_selector("#orders li", state="attached")
    row("opening", [since(began)])
    totals = count(int(page.inner_text("#totals dd").replace(",", "")) + 1)

    def call_shows() -> None:
        page.wait_for_selector(f'#totals dd:text-is("{next(totals):,}")')

    units = [unit["id"] for unit in game.call("inspect", {"what": "units"}) if unit.get("moves")]
    call_shows()
    orders = [{"to": "unit", "id": id, "action": "disband"} for id in units[:CALLS]]
    for title, tool, calls in (
        ("a read", "inspect", [{"what": "empire"}] * CALLS),
        ("an order, with the map", "order", orders),
    ):
        runs: list[list[float]] = []
        for call in calls:
            page.wait_for_timeout(1000 + 23 * len(runs))  # out of step with the page's asking
            responses.clear()
            game.call(tool, call)
            began = clocks()
            call_shows()
            runs.append(since(began))
        row(title, runs)


def main(data: Path, name: str) -> None:
    with TemporaryDirectory() as copy:
        shutil.copytree(data, copy, dirs_exist_ok=True)
        lengthen(Path(copy, "records"))
        size = sum(path.stat().st_size for path in Path(copy).glob("records/*.jsonl"))
        print(f"{size / 1e6:.0f} MB of records")
        command = [sys.executable, "-m", "civseat", "watch", name, f"--data-dir={copy}"]
        with (
            subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server,
            civseat.open_game(name=name, data_dir=copy) as game,
            sync_playwright() as playwright,
        ):
            try:
                assert server.stdout
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                address = server.stdout.readline().strip()
                measure(browser.new_page(), address, psutil.Process(server.pid), game)
            finally:
                server.terminate()


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
