"""The page in Chromium, live and as a file.

Playwright holds this thread's event loop, so games are played through the blocking API.
"""

import json
import re
import shutil
import subprocess
import sys
import tarfile
from contextlib import closing, contextmanager
from pathlib import Path

import httpx2
import pytest
from playwright.sync_api import expect, sync_playwright

import civseat
from civ5.standin import StandIn
from civseat_commands.cli import main
from harness import DIARY

HERE = Path(__file__).parent
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
WIDE, NARROW = {"width": 1400, "height": 900}, {"width": 390, "height": 800}
MARKUP = "</script><!--<script><img id=planted src=x onerror=\"document.title='ran'\"> & $data"
CITY = "<b id=planted>Thebes</b>"
PATIENCE_MS = 60_000
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on PATH")


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=CHROMIUM)) as chromium,
    ):
        yield chromium.new_context(viewport=WIDE, has_touch=True)


@pytest.fixture
def page(browser):
    """A tab, in which no script may fail, nothing may be blocked, and no text may become markup."""
    errors = []
    with closing(browser.new_page()) as tab:
        tab.set_default_timeout(PATIENCE_MS)
        tab.on("pageerror", lambda error: errors.append(error.stack))
        tab.on("console", lambda line: "Security Policy" in line.text and errors.append(line.text))
        yield tab
        assert errors == []


@contextmanager
def watching(data):
    command = [sys.executable, "-m", "civseat", "watch", f"--data-dir={data}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def report(data, *arguments):
    out = data / "page.html"
    assert main(["report", *arguments, f"--data-dir={data}", f"--out={out}"]) == 0
    return out.as_uri()


def shows(page, **texts):
    for id, text in texts.items():
        expect(page.locator(f"#{id.replace('_', '-')}")).to_contain_text(text)
    assert not page.query_selector("#planted")


def picture(page):
    return page.evaluate("document.getElementById('map').toDataURL()")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def end_turn(seat, diary=DIARY):
    briefing = seat.call("turn", {})
    finish = {"action": "finish", "turn": briefing["turn"], "skip_idle": True, "diary": diary}
    while not briefing.get("ended"):
        orders = [entry["call"] for entry in briefing.get("todo", ()) if entry["need"] != "orders"]
        briefing = seat.call("turn", finish | {"orders": orders})
        assert briefing["ok"] and (briefing["ended"] or orders), briefing


def conquer(page, game):
    """Play a game of two seats to its end, and see each call arrive."""
    first, second = game.seats
    me, rival = (seat.call("inspect", {"what": "empire"}) for seat in game.seats)
    (city,) = second.call("inspect", {"what": "cities"})
    units = first.call("inspect", {"what": "units"})
    warrior = next(unit for unit in units if unit["type"] == "Warrior")
    tanks = [unit["id"] for unit in units if unit["type"] == "Tank"]
    shows(page, title=me["name"], status="Live", units=f"Tank #{tanks[0]}, 80 hp", reads="units")

    before = picture(page)
    first.call("notebook", {"action": "remember", "args": {"text": MARKUP}})
    march = {"kind": "move", "x": warrior["x"] - 2, "y": warrior["y"]}
    given = {"action": "give_order", "args": {"unit_id": warrior["id"], "steps": [march]}}
    assert first.call("notebook", given)["ok"]
    diary = DIARY | {"tactical": MARKUP}
    assert not first.call("turn", {"action": "finish", "turn": 1, "diary": diary})["ended"]
    shows(page, remembered=MARKUP, standing=f"Warrior #{warrior['id']} move", diary=MARKUP)
    shows(page, diary_turn="still open")
    end_turn(first, diary=diary)
    end_turn(second, diary=DIARY | {"planning": "the second's plan"})
    shows(page, turn="Turn 2")

    page.click("#back")
    expect(page).to_have_url(re.compile("#turn=1$"))
    expect(page.locator("#orders .standing")).to_contain_text("standing order 1")
    assert picture(page) != before
    war = {"to": "civ", "id": rival["id"], "action": "declare_war"}
    assert first.call("order", war)["ok"]
    shows(page, events=f"War with {rival['name']}", turn="Turn 1")
    page.click("#now")
    shows(page, turn="Turn 2", orders=f"{rival['name']} declare war", standings="at war")

    attack = {"ids": tanks, "x": city["x"], "y": city["y"]}
    assert first.call("order", {"to": "units", "action": "attack", "args": attack})["ok"]
    shows(page, title="Won: Domination", orders="dealt", news=f"Took Thebes from {rival['name']}")
    page.select_option("#seats", "1")
    shows(page, title=f"{rival['name']}Lost", diary="the second's plan", remembered="None")
    assert [seat.call("turn", {})["game_over"]["won"] for seat in game.seats] == [True, False]
    return me["name"], rival["name"]


def test_a_game_is_followed_live_and_then_told_as_a_file(page, tmp_path):
    data, updates = tmp_path / "not made yet", []
    with watching(data) as address:
        page.goto(address)
        shows(page, waiting="Waiting for a game")
        options = {"data_dir": data, "seats": 2, "wait": 0, "scenario": str(HERE / "conquest.yaml")}
        with civseat.open_game(name="duel", **options) as game:
            winner, loser = conquer(page, game)
            scores = {row["civ"]: row["score"] for row in game.standings()}

            with httpx2.Client(trust_env=False) as http:
                for _ in range(2):
                    held = (
                        {name: updates[-1][name] for name in ("story", "have")} if updates else {}
                    )
                    updates.append(http.get(f"{address}update", params=held).json())
                game.call("inspect", {"what": "empire"})
                held = {name: updates[-1][name] for name in ("story", "have")}
                new = http.get(f"{address}update", params=held).json()["entries"]
                assert [kind for kind, _, _ in new] == ["effort", "orders"]
                assert http.get(address, headers={"Host": "example.org"}).status_code == 400
                for wrong in (address[:-2] + "/update", address.rsplit("/", 2)[0]):
                    assert http.get(wrong).status_code == 404

        page.goto(address)
        with (
            closing(StandIn()) as standin,
            civseat.open_game(
                game="civ5", data_dir=data, tuner="{}:{}".format(*standin.address)
            ) as retail,
        ):
            end_turn(retail)
            shows(page, title="Egypt", turn="Turn 51", games="being played: civ5-", map="Thebes")
            shows(page, as_of="As turn 50 ended", diary="noted")
    shows(page, status="has stopped")

    shutil.move(data / "games", tmp_path / "games")  # the records alone have the end
    for path in data.glob("records/*.jsonl"):
        path.write_bytes(path.read_bytes().replace(b"Thebes", CITY.encode()))
    (log, *_) = (path for path in data.glob("records/log_*") if "egypt_4242" not in path.name)
    run = log.stem.rpartition("_")[2]
    page.goto(report(data, "--run", run, "--civ", winner))
    shows(page, title="Won: Domination", map=f"{CITY} ({winner})", lead=f"{winner}, since turn 2")
    shows(page, standings=f"{winner}{scores[winner]}")
    page.set_viewport_size(NARROW)
    page.goto(report(data, "--run", run, "--civ", loser))
    shows(page, title=f"Lost: Domination, to {winner}", events=f"Lost {CITY} to {winner}")
    expect(page.locator("#map")).not_to_contain_text(f"{CITY} ({loser})")
    assert fits(page)
    page.click("#back")
    shows(page, map=f"{CITY} ({loser})", lead=f"{loser}, since turn 1")

    shutil.move(tmp_path / "games", data / "games")
    assert main(["games", "rewind", "duel", "2", f"--data-dir={data}"]) == 0
    page.goto(report(data, "--name=duel"))
    shows(page, subtitle="turn 2", turn="Turn 2", notes="It begins at turn 2")


@pytest.fixture
def won(tmp_path):
    """A duel of format 1 that a model won. Its save keeps only the last snapshot."""
    with tarfile.open(HERE.parent / "fixtures" / "format-1-won.tar.xz") as archive:
        archive.extractall(tmp_path)
    return tmp_path


def test_a_game_of_format_1_tells_its_story_by_mouse_keyboard_and_touch(page, won):
    save = (won / "games" / "won.sqlite").read_bytes()
    page.goto(report(won, "--name=won"))
    assert (won / "games" / "won.sqlite").read_bytes() == save
    shows(page, title="Won: Domination", turn="Turn 110", map="Babylon (The Ottomans)")
    shows(page, news="Took Babylon from Babylon", lead="The Ottomans, since turn 105")
    shows(page, events="Borsippa was razed")
    assert page.locator("#figures polyline").count() == 12 * 2

    page.get_by_label("War with Babylon").click()
    shows(page, turn="Turn 99")
    expect(page).to_have_url(re.compile("#turn=99$"))
    cursor = page.locator(".cursor").first
    earlier = cursor.bounding_box()["x"]
    page.evaluate("location.hash = 'turn=108'")
    expect(page.locator("#slider")).to_have_value("108")
    assert cursor.bounding_box()["x"] > earlier
    shows(page, threat_count="3 of 3 threats", diary="siege", map="Babylon (Babylon)")

    page.get_by_role("button", name="Crossbowman #85 attack (35,18)").click()
    shows(page, orders="dealt 40 to Spearman: 60 hp left", plot="(35,18) · Knight")
    whole = picture(page)
    page.locator("#slider").press("ArrowLeft")
    shows(page, turn="Turn 107", plot="(35,18)")
    expect(page.locator("#plot")).not_to_contain_text("Knight")
    page.click("#forward")
    page.locator("#map").press("ArrowLeft")
    shows(page, plot="(34,18) · Grassland · land of Babylon")
    page.locator("#map").press("ArrowRight")
    plain = picture(page)
    page.select_option("#attention", "reactive")
    shows(page, meaning="unasked")
    mentions = picture(page)
    for _ in range(3):
        page.locator("#map").press("+")
    assert len({whole, plain, mentions, picture(page)}) == 4

    page.set_viewport_size(NARROW)
    page.locator("#map").press("Escape")
    expect(page.locator("#plot")).to_be_empty()
    page.locator("#map").tap()
    shows(page, plot="(35,18) · Knight")
    assert fits(page)


def test_a_crowded_game_keeps_its_colours_its_leaders_and_its_width(page, won):
    (diary,) = (path for path in won.glob("records/diary_*") if "cities" not in path.name)
    rows = [json.loads(line) for line in diary.read_text(encoding="utf-8").splitlines()[-4:]]
    more = [
        row | {"pid": n, "civ": f"Rival {n}", "score": 1000 + n}
        for row in rows[1::2]
        for n in range(2, 24)
    ]
    crowd = sorted(rows + more, key=lambda row: row["turn"])
    diary.write_text("".join(json.dumps(row) + "\n" for row in crowd), encoding="utf-8")
    (log,) = won.glob("records/log_*")
    log.write_bytes(log.read_bytes().replace(b"Stone Works cannot", b"x" * 300))
    shutil.rmtree(won / "games")
    page.set_viewport_size(NARROW)
    page.goto(report(won, "--run", log.stem.rpartition("_")[2]))
    shows(page, refusals="x" * 300)
    assert fits(page)
    colours = "(all) => all.map((swatch) => getComputedStyle(swatch).backgroundColor)"
    assert len(set(page.locator("#key i").evaluate_all(colours))) == 24
    chart = page.locator(".chart").first
    # A scroll hides the values, and its event comes a frame late.
    chart.scroll_into_view_if_needed()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    chart.hover(position={"x": chart.bounding_box()["width"] * 108 / 109, "y": 5})
    values = page.locator("#values p")
    expect(values).to_have_count(24)
    expect(values.first).to_contain_text("Rival 23")
    expect(page.locator("#values")).to_be_in_viewport(ratio=0.99)

    shutil.rmtree(won / "records")
    log.parent.mkdir()
    log.touch()
    page.goto(report(won, "--run", log.stem.rpartition("_")[2]))
    shows(page, notes="No turn has ended in this run yet.")
