"""The get_diary view: the seat's reflections and figures of past turns."""

import msgspec

from civseat.seat.views.state import ViewState
from civseat_generated import records as r

USUAL_COUNT = 5


def get_diary(
    state: ViewState,
    *,
    last_n: int | None = None,
    turn: int | None = None,
    from_turn: int | None = None,
    to_turn: int | None = None,
    detail: r.Detail | None = None,
) -> r.GetDiaryView:
    store = state.store()
    figures, written = store.figures(state.seat), store.diary_turns(state.seat)
    turns = sorted(figures.keys() | written)
    # A client that fills every parameter sends 0 for those that it does not mean.
    if turn or (turn == 0 and not (last_n or from_turn or to_turn) and 0 in turns):
        turns = [number for number in turns if number == turn]
    elif from_turn or to_turn:
        turns = [n for n in turns if (from_turn or 0) <= n <= (to_turn or n)][-(last_n or 0) :]
    else:
        turns = (written or turns)[-(last_n or USUAL_COUNT) :]
    # Whatever was written, one entry fits in a reply.
    room = state.surface.reply_limit(detail) // 6
    entries = []
    for number in turns:
        words = store.reflections(state.seat, number)
        clipped = words and {name: _clipped(text, room) for name, text in words.items()}
        entry = figures.get(number, {}) | {"turn": number, "reflections": clipped}
        entries.append(msgspec.convert(entry, r.DiaryEntry))
    return r.GetDiaryView(entries=entries)


def _clipped(text: str, room: int) -> str:
    while (size := len(msgspec.json.encode(text))) > room:
        text = text[: len(text) * room // size - 2] + "…"
    return text
