"""The news: every item, and the short form that a briefing has."""

import re

from civseat.seat.views.state import ViewState
from civseat.seat.views.threats import BARBARIANS
from civseat_generated import records as r

TOPIC = re.compile(r"(.+?(?::| hit)) (.+)", re.DOTALL)
SIGHTED = "Sighted "


def headline(news: r.News) -> str:
    place = f"({news.x},{news.y})"
    return news.text if news.x is None or place in news.text else f"{news.text} {place}"


def summary(items: list[r.News], turn: int) -> list[str]:
    """One line for each topic, where its latest item stood.

    Old sightings are left out, as are those of barbarians: the threats have any that matter.
    """
    topics: dict[str, list[str]] = {}
    for item in items:
        line = headline(item)
        if line.startswith(SIGHTED) and (item.turn < turn - 1 or BARBARIANS in line):
            continue
        split = TOPIC.fullmatch(line)
        topic, detail = split.groups() if split else (item.text, line[len(item.text) + 1 :])
        topics[topic] = [*topics.pop(topic, ()), *filter(None, [detail])]
    return [f"{topic} {'; '.join(details)}".rstrip() for topic, details in topics.items()]


def notifications(
    state: ViewState, *, since: int | None = None, limit: int = 30
) -> r.NotificationsView:
    after = -1 if since is None else since
    return r.NotificationsView(news=state.store().news(state.seat, 0, after, limit))
