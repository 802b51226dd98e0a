"""The briefing: news, and each open decision with one legal call. The spec words the rules."""

from collections.abc import Iterator

from civseat.seat.views.base import ViewBase
from civseat_generated import records as r

USUAL_MISSIONS: dict[r.UnitRole, r.Mission] = {
    "settler": "found",
    "worker": "automate",
    "scout": "explore",
    "military": "fortify",
    "civilian": "sleep",
}


def headline(news: r.News) -> str:
    place = f"({news.x},{news.y})"
    return news.text if news.x is None or place in news.text else f"{news.text} {place}"


class BriefingViews(ViewBase):
    def notifications(self, *, since: int | None = None, limit: int = 30) -> r.NotificationsView:
        after = -1 if since is None else since
        return r.NotificationsView(news=self.table.store.news(self.seat, 0, after, limit))

    def turn_status(self, *, offset: int | None = None) -> r.Briefing:
        clock, standing, store = self.bridge.clock(), self.bridge.standing(), self.table.store
        finish = store.last_finish(self.seat)
        return r.Briefing(
            ok=True,
            turn=clock.turn,
            my_turn=clock.my_turn,
            game_over=clock.game_over,
            gold=standing.gold,
            happiness=standing.happiness,
            yields=standing.yields,
            todo=list(self._todo(self.bridge.decisions())) if clock.my_turn else [],
            news=list(map(headline, store.news(self.seat, finish.last_news if finish else 0))),
        )

    def _todo(self, decisions: r.Decisions) -> Iterator[r.Todo]:
        if techs := decisions.research:
            cheapest = min(techs, key=lambda offer: offer.cost)
            turns = {offer.tech: offer.turns for offer in techs}
            yield r.Todo(need="research", call=self.call(cheapest), choices=turns)
        if policies := decisions.policies:
            names = [offer.policy for offer in policies]
            yield r.Todo(need="policy", call=self.call(policies[0]), choices=names)
        for city in decisions.production:
            first = min(
                city.items, key=lambda o: (o.kind != "building", o.kind != "unit", o.turns or 0)
            )
            turns = {offer.item: offer.turns for offer in city.items}
            yield r.Todo(need="production", about=city.name, call=self.call(first), choices=turns)
        for options in decisions.units:
            unit = options.unit
            about = f"{unit.type} ({unit.x},{unit.y})"
            if promotions := options.promotions:
                names = [offer.promotion for offer in promotions]
                yield r.Todo(
                    need="promotion", about=about, call=self.call(promotions[0]), choices=names
                )
            if unit.idle:
                missions = {offer.mission: offer for offer in options.missions}
                usual = missions.get(USUAL_MISSIONS[options.role])
                first_city = usual and not self.bridge.cities()
                pick = usual if first_city else options.site or usual or missions["skip"]
                yield r.Todo(
                    need="orders",
                    about=about,
                    call=self.call(pick or missions["skip"]),
                    choices=list(missions),
                )
