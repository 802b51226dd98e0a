"""One seat's run as the entries that the page draws, kept up with its records as they grow."""

from collections import Counter, defaultdict
from itertools import groupby
from operator import attrgetter

from civseat.archive import Run, maps
from civseat.errors import SetupError
from civseat.surface import Json, Surface
from civseat_commands.report import frames, sent, words
from civseat_commands.report.entries import Entries
from civseat_commands.report.reading import Records
from civseat_commands.report.refusals import Refusals
from civseat_commands.report.roster import Roster
from civseat_commands.report.save import Save
from civseat_generated import records as r

_turn = attrgetter("turn")


def _only_for_show(row: r.LogRow) -> bool:
    """The first release's `play` logged the reads for its closing picture. Its rows name no run."""
    return row.run is None and (row.agent_client, row.tool) == ("civseat-play", "inspect")


class Story:
    def __init__(self, surface: Surface, run: Run, save: Save | None) -> None:
        self.run, self.entries = run, Entries()
        self._surface, self._save = surface, save
        self._records = Records(surface, run)
        self._roster, self._refusals = Roster(), Refusals()
        self._known: maps.Known = {}
        self._effort: dict[int, Counter[str]] = defaultdict(Counter)
        self._news_told: set[str] = set()
        self._trouble: list[str] = []
        self._standing: list[Json] = []
        self._not_played: set[int] = set()
        self._pid: int | None = None
        self._has_final = False
        self._head: Json = {
            "civ": run.civ,
            "seed": str(run.seed),  # JavaScript would round a long one
            "run": run.id,
            "figures": frames.FIGURES,
        }

    def notes(self) -> list[str]:
        """What could not be read."""
        return self._records.notes() + self._trouble

    def lacks_its_end(self) -> bool:
        """Whether the game is over, and its records are from before they kept the last frame."""
        return "outcome" in self._head and not self._has_final

    def catch_up(self, to_the_end: bool = False) -> None:
        records = self._records
        # What is written last is read first, so that no row comes without those before it.
        spatial, log = records.spatial.new_rows(to_the_end), records.log.new_rows(to_the_end)
        land, sights = records.map.new_rows(to_the_end), records.sight.new_rows(to_the_end)
        cities, diary = records.cities.new_rows(to_the_end), records.diary.new_rows(to_the_end)
        self._add_civs(diary, cities)
        self._add_map(land, sights)
        for row in log:
            if _only_for_show(row):
                self._not_played.add(row.seq)
            else:
                self._add_call(row)
        for turn, shown in groupby(spatial, _turn):
            played = [(row.type, row.tiles) for row in shown if row.seq not in self._not_played]
            self.entries.add("attention", turn, played)
        self._add_from_save()
        self.entries.set("refusals", None, self._refusals.recurring())
        self._set_head()

    def add_present(self) -> bool:
        """Whether the save had a later moment than the last that the page was given."""
        if self._has_final or not self._save:
            return False
        try:
            present = self._save.present(self._surface, self.run, self._known)
        except SetupError:
            return False  # catching up has noted why the file cannot be read
        if present:
            frame, clock = present
            if over := clock.game_over:
                self._head["outcome"] = {"won": over.won, "winner": over.winner, "how": over.how}
            self._add_frame(frame)
            self._set_head()
        return bool(present)

    def _set_head(self) -> None:
        self.entries.set("head", None, self._head | {"notes": self.notes()})

    def _add_frame(self, frame: r.Frame) -> None:
        self._note_shape(frame.map)
        mine = {row.pid for row in frame.players if row.is_agent}
        for city in (city for city in frame.cities if city.pid in mine):
            self._roster.city(city.city_id, city.city, (city.x, city.y))
        self.entries.set("frame", None, frames.whole(frame))

    def _note_shape(self, row: r.MapRow) -> None:
        self._head["map"] = {"width": row.width, "height": row.height, "north": row.y_grows_north}

    def _add_civs(self, diary: list[r.DiaryRow], cities: list[r.CityRecord]) -> None:
        for turn, rows in groupby(diary, _turn):
            self.entries.add("civs", turn, frames.civs(rows))
        for row in diary:
            self._roster.civ(row.pid, row.civ)
            if isinstance(row, r.AgentRow):
                self._pid, self._head["civ"] = row.pid, row.civ
                self.entries.set("seat", row.turn, frames.seat(row, row.diplo_states))
                if row.reflections:
                    self.entries.set("diary", row.turn, row.reflections)
        for turn, towns in groupby(cities, _turn):
            self.entries.add("cities", turn, frames.cities(towns))
        for city in cities:
            if city.pid == self._pid:
                self._roster.city(city.city_id, city.city, (city.x, city.y))

    def _add_map(self, land: list[r.MapRow], sights: list[r.SightRow]) -> None:
        for row in land:
            self._note_shape(row)
            self._known |= maps.known_from(row)
            self.entries.add("plots", row.turn, frames.plots(row))
        for sight in sights:
            self.entries.set("sight", sight.turn, frames.sight(sight))
            self.entries.set("gap", sight.turn, frames.gap(sight))
            for unit in sight.units:
                if unit.id is not None:
                    self._roster.unit(unit.id, unit.type, (unit.x, unit.y), sight.turn + 1)

    def _add_call(self, row: r.LogRow) -> None:
        if row.outcome:
            self._add_outcome(row.outcome)
            return
        self._head |= {"model": row.agent_model, "client": row.agent_client}
        effort = self._effort[row.turn]
        effort.update({row.category: 1, "bytes": len(row.result.encode())})
        effort["ms"] += round(row.duration_ms)
        self.entries.set("effort", row.turn, effort)
        body = sent.parsed(row.result)
        reply = body if isinstance(body, dict) else {}
        orders = list(sent.orders_of(self._surface, row, reply))
        self._refusals.add(row, reply, orders)
        lines = [words.order(self._roster, order, row.turn) for order in orders]
        if not orders and (row.code or row.category == "query"):
            lines = [words.other_call(row, reply)]
        self.entries.add("orders", row.turn, lines)
        for turn, acts in groupby(row.standing_orders, _turn):
            self.entries.add("orders", turn, [self._standing_act(act) for act in acts])
        self._roster.learn(row.operation or "", body, row.turn)
        if reply.get("ended") is False and (diary := sent.diary_of(row)):
            self.entries.set("draft", row.turn, diary)  # its row comes when the turn ends
        if "my_turn" in reply:
            self._head["turn"] = reply["turn"]
            if not self._save:
                self._add_told_news(reply)

    def _standing_act(self, act: r.StandingAct) -> Json:
        order = sent.as_order(self._surface, act.call, act.result or {})
        return words.order(self._roster, order, act.turn) | {"standing": act.order_id}

    def _add_outcome(self, outcome: r.Outcome) -> None:
        won, winner = not outcome.is_defeat, outcome.winner_civ
        self._head["outcome"] = {"won": won, "winner": winner, "how": outcome.victory_type}
        if outcome.final:
            self._has_final = True
            self._add_frame(outcome.final)

    def _add_told_news(self, briefing: Json) -> None:
        """Without the save, news is dated by the briefing that first told it."""
        news = briefing.get("news", [])
        fresh = [[text] for text in news if text not in self._news_told]
        self.entries.add("news", briefing["turn"], fresh)
        self._news_told = {*news} if briefing.get("ended") else self._news_told | {*news}

    def _add_from_save(self) -> None:
        if not self._save:
            return
        try:
            turn, news, notebook = self._save.changes()
        except SetupError as error:
            self._trouble = [f"News and notes stop here: {error}"]
            return
        self._trouble, self._head["saved"] = [], turn
        for when, items in groupby(news, _turn):
            self.entries.add("news", when, [(item.text, item.x, item.y) for item in items])
        for part, when, value in notebook:
            if part == "notes":
                self.entries.set("notes", when, value)
            elif (orders := words.standing_orders(self._roster, value)) != self._standing:
                self._standing = orders
                self.entries.set("standing", when, orders)
