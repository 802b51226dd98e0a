"""The engine's events as one seat's news."""

from civseat.games.citar.seat import SeatBase
from civseat_generated import records as r

NOISE = {"turn_start", "turn_end", "game_start", "research_needed", "city_idle"}


class Newsdesk(SeatBase):
    def fresh(self) -> list[r.News]:
        return [
            self._item(event)
            for event in self.game.s.events
            if event["type"] not in NOISE
            if event["players"] is None or self.pid in event["players"]
        ]

    def _item(self, event: r.Json) -> r.News:
        event = self.game.event_view(event, self.pid)
        news = r.News(turn=event["turn"], text=self.masked(event["text"]).rstrip("."))
        if event["idx"] is not None and self.me.explored[event["idx"]]:
            news.x, news.y = self.xy(event["idx"])
        return news
