"""A long reply comes whole, in pages that are under the limit and nearly full."""

import json

import pytest

from civseat.core.paging import encode

NAMES = {"at": "tools", "how": "names"}


def pages(shed, read):
    for _ in range(200):
        text = shed.send("look", read).text
        page = json.loads(text)
        if isinstance(page, dict):
            read = page.pop("next", None)
        else:
            read = page.pop()["next"] if page and isinstance(page[-1], dict) else None
        yield len(text.encode()), page
        if not read:
            return
    raise AssertionError("the pages never end")


@pytest.mark.parametrize("limit", range(150, 162))
def test_a_list_is_cut_under_any_limit(shed, limit):
    names = ["é"] * 150
    shed.surface.limits["reply_bytes"] = limit
    shed.bridge.tools_names = lambda: names
    sizes, read = zip(*pages(shed, NAMES), strict=True)
    assert [name for page in read for name in page] == names
    assert limit - 30 < min(sizes[:-1]) <= max(sizes) < limit


def test_the_lists_of_an_object_are_paged_one_after_another(shed):
    whole = {"kept": 3, "rows": [{"id": n} for n in range(30)], "notes": list("abcdefgh" * 9)}
    shed.surface.limits["reply_bytes"] = 200
    shed.bridge.tools = lambda: whole
    sizes, read = zip(*pages(shed, {"at": "tools"}), strict=True)
    assert max(sizes) < 200
    assert {page["kept"] for page in read} == {3}
    rows = [(name, row) for page in read for name in ("rows", "notes") for row in page[name]]
    assert rows == [(name, row) for name in ("rows", "notes") for row in whole[name]]


@pytest.mark.parametrize(("spare", "count"), [(1, 1), (0, 2)])
@pytest.mark.parametrize(
    ("detail", "limit"), [("brief", "reply_bytes"), ("full", "full_reply_bytes")]
)
def test_a_reply_is_cut_once_it_reaches_its_limit(shed, detail, limit, spare, count):
    names = ["hammer"] * 60
    shed.surface.limits[limit] = len(encode(names)) + spare
    shed.bridge.tools_names = lambda: names
    assert len(list(pages(shed, NAMES | {"args": {"detail": detail}}))) == count


@pytest.mark.parametrize("before", [0, 300])
def test_a_row_over_the_limit_goes_out_alone(shed, before):
    names = ["a"] * before + ["b" * 9000, "c" * 9000]
    shed.bridge.tools_names = lambda: names
    assert [page for _, page in pages(shed, NAMES)][-2:] == [[name] for name in names[-2:]]


@pytest.mark.parametrize(("offset", "ids"), [(1, [1, 2, 9]), (3, [9]), (4, []), (99, [])])
def test_an_offset_skips_rows_of_a_short_reply_too(shed, offset, ids):
    reply = shed.ask("look", {"at": "tools", "args": {"offset": offset}})
    assert reply == {"kept": 3, "rows": [{"id": id} for id in ids]}


def test_a_reply_that_no_read_continues_is_never_cut(shed):
    shed.surface.limits["reply_bytes"] = 5
    assert shed.ask("work", {"thing": "tool", "id": 1, "do": "scrap"}) == {"ok": True, "n": 1}
