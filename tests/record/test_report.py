"""The report: which run it picks, what it counts, and the page as Chromium renders it."""

import base64
import hashlib
import html
import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from civseat.core.surface import Surface
from civseat.store.database import Store
from civseat.store.folder import GameFiles, Run
from civseat_commands.cli import main
from harness import DIARY

FILES = Surface.load("civseat_generated").files
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync --window-size=1400,1000 --dump-dom"
)
MARKUP = "</script><!--<script><img id=planted src=x onerror=\"document.title='ran'\"> & $data"
CITY = "<b id=planted>Thebes</b>"
WATCH = """
const errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
const text = (id) => document.getElementById(id).textContent;
function set(id, value) {
  const control = document.getElementById(id);
  control.value = value;
  control.dispatchEvent(new Event("input"));
}
addEventListener("load", () => {
  let found;
  try { found = (() => { %s })(); } catch (error) { errors.push(String(error)); }
  document.body.dataset.probe = JSON.stringify({ found, errors });
});
"""
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH")


def browse(page, folder, steps):
    """What the steps return in the loaded page, which must have raised no error."""
    probe = WATCH % steps
    digest = base64.b64encode(hashlib.sha256(probe.encode()).digest()).decode()
    source = page.read_text(encoding="utf-8")
    source = source.replace("script-src ", f"script-src 'sha256-{digest}' ", 1)
    copy = folder / "probed.html"
    copy.write_text(source.replace("</head>", f"<script>{probe}</script></head>", 1), "utf-8")
    root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [CHROMIUM, *FLAGS.split(), *root, f"--user-data-dir={folder / 'profile'}"]
    dom = subprocess.run(
        [*command, copy.as_uri()], capture_output=True, check=True, encoding="utf-8", timeout=120
    ).stdout
    result = json.loads(html.unescape(re.search(r'<body data-probe="([^"]*)"', dom)[1]))
    assert result["errors"] == []
    return result["found"]


def run_of(session):
    settings = session.match.settings
    return Run(session.files.data, settings["civ"], settings["seed"], settings["run"])


def report(session, *arguments):
    data = session.files.data
    page = data / "page.html"
    assert main(["report", *arguments, f"--data-dir={data}", f"--out={page}"]) == 0
    return page


def embedded(page):
    found = re.search(r'type="application/json">(.*?)</script>', page.read_text(encoding="utf-8"))
    return json.loads(found[1])


def rows(session, kind):
    lines = run_of(session).file(FILES[kind]).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def rewrite(session, kind, changed):
    lines = "".join(json.dumps(row) + "\n" for row in changed)
    run_of(session).file(FILES[kind]).write_text(lines, encoding="utf-8")


def test_a_game_in_play_is_reported_beside_its_records(midgame, capsys):
    midgame.next_turn()
    assert main(["report", "--name=test", f"--data-dir={midgame.files.data}"]) == 0
    page = run_of(midgame).file("report_{run}.html")
    assert capsys.readouterr().out == f"{page}\n"
    data, log = embedded(page), rows(midgame, "log")
    assert [civ["name"] for civ in data["civs"]] == [row["civ"] for row in rows(midgame, "diary")]
    assert sum(turn["calls"] for turn in data["calls"].values()) == len(log)
    assert sum(turn["bytes"] for turn in data["calls"].values()) == sum(
        len(row["result"].encode()) for row in log
    )
    assert data["notes"] == []
    assert midgame.status()["my_turn"]


def test_the_engine_and_the_chart_library_are_not_imported(start):
    start.status()
    script = (
        "import sys; from civseat_commands.cli import main; assert main(sys.argv[1:]) == 0;"
        "assert not {'citar', 'plotly'} & set(sys.modules)"
    )
    arguments = ["report", "--name=test", f"--data-dir={start.files.data}"]
    subprocess.run([sys.executable, "-c", script, *arguments], check=True)


def test_a_refusal_counts_once_alone_or_in_a_batch(start):
    call = {"to": "unit", "id": 99999, "action": "disband"}
    refusal = start.call("order", call)
    start.call("turn", {"action": "play", "orders": [call]})
    start.call("inspect", {"what": "city", "id": 99999})
    often, once = embedded(report(start, "--name=test"))["refusals"]
    assert often == {
        "operation": "order/unit/disband",
        "code": refusal["code"],
        "count": 2,
        "turn": start.status()["turn"],
        "err": refusal["err"],
    }
    assert (once["operation"], once["count"]) == ("inspect/city/screen", 1)


def test_a_torn_line_is_skipped_and_mentioned(start, capsys):
    start.next_turn()
    whole = len(rows(start, "log"))
    with run_of(start).file(FILES["log"]).open("ab") as log:
        log.write(b'{"game": "\xc3')
    data = embedded(report(start, "--name=test"))
    assert sum(turn["calls"] for turn in data["calls"].values()) == whole
    (note,) = data["notes"]
    assert f"skipped line {whole + 1}" in note
    assert note in capsys.readouterr().err


def test_a_run_is_found_by_its_id_without_its_save(start):
    start.next_turn()
    run = run_of(start)
    start.opened.close()
    shutil.rmtree(run.data / "games")
    data = embedded(report(start, "--run", run.id))
    start.restart()
    assert (data["run"], data["civ"], len(data["diary"])) == (run.id, run.civ, 1)


def test_the_retail_game_takes_its_latest_run(retail):
    retail.status()
    for civ in ("aztecs", "zulus"):
        with closing(Store(GameFiles(run_of(retail).data, f"civ5-{civ}-1").database)) as store:
            store.set(game="civ5", civ=civ, seed=1, run="old")
        log = Run(run_of(retail).data, civ, 1, "old").file(FILES["log"])
        log.touch()
        os.utime(log, (1e9, 1e9))
    data = embedded(report(retail, "--game", "civ5"))
    assert data["run"] == run_of(retail).id
    assert data["calls"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--name=other"], "the latest games there: test"),
        (["--name=../test"], "cannot name a game"),
        (["--run", "*"], "no run '*'"),
        (["--game", "civ5"], "no civ5 run"),
        (["--game", "civ5", "--name=test"], "does not apply"),
    ],
)
def test_a_run_that_is_not_there_is_told_in_a_line(start, capsys, arguments, said):
    assert main(["report", *arguments, f"--data-dir={start.files.data}"]) == 2
    assert said in capsys.readouterr().err


def test_play_ends_by_naming_its_report(tmp_path):
    command = ["play", "--turns=2", "--map-size=duel", "--seed=3", f"--data-dir={tmp_path}"]
    output = subprocess.check_output([sys.executable, "-m", "civseat", *command], encoding="utf-8")
    (page,) = tmp_path.rglob("*.html")
    assert output.endswith(f"Report: {page}\n")
    assert len(embedded(page)["diary"]) == 2


@needs_chromium
def test_the_slider_moves_the_page_and_markup_stays_text(midgame, tmp_path):
    for _ in range(4):
        midgame.next_turn()
    # The run now starts at a later turn, as a rewound one does.
    first = rows(midgame, "diary")[0]["turn"] + 40
    for kind in FILES:
        moved = [row | {"turn": row["turn"] + 40} for row in rows(midgame, kind)]
        for row in moved:
            if row["turn"] == first + 1 and row.get("is_agent"):
                row["reflections"] = DIARY | {"tactical": MARKUP}
            if row["turn"] == first + 1 and kind == "cities":
                row["city"] = CITY
            if row["turn"] == first + 1 and kind == "sight":
                threat = row["units"][0] | {"type": "Raider", "owner": "Barbarians", "shown": False}
                row["threats"] = [threat | {"looked": False}, threat | {"looked": True}]
        rewrite(midgame, kind, moved)
    steps = f"""
        const look = (turn) => (set("slider", turn), {{
          ...Object.fromEntries(["turn", "diary", "map", "threats"].map((id) => [id, text(id)])),
          picture: document.getElementById("map").toDataURL(),
          cursor: document.querySelector(".cursor").offsetLeft,
          planted: !!document.getElementById("planted"),
        }});
        set("span", "all");
        const looks = [0, {first + 1}, {first + 3}, {first + 1}].map(look);
        set("span", "off");
        return [...looks, look({first + 1}), document.querySelectorAll("#figures .trace").length];
    """
    earliest, marked, later, back, cold, lines = browse(
        report(midgame, "--name=test"), tmp_path, steps
    )
    assert (earliest["turn"], marked["turn"]) == (f"Turn {first}", f"Turn {first + 1}")
    assert MARKUP in marked["diary"] and MARKUP not in later["diary"]
    assert CITY in marked["map"] and CITY not in later["map"]
    assert not marked["planted"]
    assert marked["threats"].count("Raider (Barbarians)") == 1
    assert earliest["cursor"] < marked["cursor"] < later["cursor"]
    assert back == marked
    assert len({look["picture"] for look in (marked, later, cold)}) == 3
    assert lines == 9 * 3  # figures by civilizations


@needs_chromium
def test_a_game_without_records_has_a_page(start, tmp_path):
    shutil.rmtree(run_of(start).file(FILES["log"]).parent, ignore_errors=True)
    page = report(start, "--name=test")
    assert "default-src 'none'" in page.read_text(encoding="utf-8")
    steps = 'set("slider", 5); return [text("title"), text("notes")];'
    assert browse(page, tmp_path, steps) == [
        run_of(start).civ,
        "No turn has ended in this run yet.",
    ]
