"""Plain functions are bound to the generated protocols, and every misfit is named."""

import pytest

from civseat_generated.binding import BindingError, bind_bridge


def faults(tmp_path, monkeypatch, name, modules):
    (tmp_path / name).mkdir()
    for module, source in {"__init__": "", **modules}.items():
        (tmp_path / name / f"{module}.py").write_text(source, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(BindingError) as raised:
        bind_bridge(name, None, "citar")
    return [line.strip() for line in str(raised.value).splitlines()]


def test_every_misfit_is_named_with_the_function_to_write(tmp_path, monkeypatch):
    records = "from civseat_generated import records as r\n"
    first = """
def clock(state) -> r.Clock: ...
def units(state) -> list[r.Unit]: ...
def rival(state, *, id: str) -> r.Rival: ...
def intrigue(state) -> list[r.IntrigueReport]: ...
"""
    second = "from misfit.a import clock\ndef units(state) -> list[r.Unit]: ..."
    lines = faults(tmp_path, monkeypatch, "misfit", {"a": records + first, "b": records + second})
    assert "missing: def unit_move(state, order: r.UnitMove) -> Plan[r.UnitMoveDone]" in lines
    assert "in misfit.a, it must be: def rival(state, *, id: int) -> r.Rival" in lines
    assert "units is defined in misfit.a and misfit.b; keep one" in lines
    assert "intrigue is in misfit.a, but the spec says that citar lacks it" in lines
    assert not [line for line in lines if "clock" in line or "unit_plunder" in line]
