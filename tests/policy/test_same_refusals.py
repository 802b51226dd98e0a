"""The same mistake earns the same refusal on both games, but for names and figures."""

import re
from pathlib import Path
from types import SimpleNamespace

from civseat_generated import reasons

BRIDGES = Path(__file__).parents[2] / "bridges"
PEACE = {"side": "both", "kind": "peace"}
EMBASSY = {"side": "get", "kind": "embassy"}


def cast(game):
    """A city, a healthy idle soldier, and a rival and a city-state at peace."""
    friendly = [civ for civ in game.inspect("civs") if not civ.get("at_war")]
    soldiers = [u for u in game.inspect("units") if u["type"] in ("Warrior", "Archer", "Spearman")]
    return SimpleNamespace(
        city=game.inspect("cities")[0],
        unit=next(unit for unit in soldiers if unit.get("idle")),
        civ=next(civ for civ in friendly if not civ["minor"]),
        minor=next(civ for civ in friendly if civ["minor"]),
    )


def mistakes(city, unit, civ, minor):
    centre, here = ({"x": thing["x"], "y": thing["y"]} for thing in (city, unit))
    city, unit, civ, minor = (thing["id"] for thing in (city, unit, civ, minor))
    return [
        ("city", "status", city, {"status": "annex"}),
        ("city", "status", city, {"status": "stop_razing"}),
        ("city", "status", city, {"status": "raze"}),
        ("city", "dequeue", city, {"index": 4}),
        ("city", "governor", city, {}),
        ("city", "work_plot", city, centre),
        ("city", "buy_plot", city, centre),
        ("city", "strike", city, centre),
        ("civ", "peace", civ, {}),
        ("civ", "demand", civ, {"items": [PEACE]}),
        ("civ", "propose_deal", civ, {"items": [EMBASSY, EMBASSY]}),
        ("civ", "propose_deal", civ, {"items": [EMBASSY | {"amount": 2}]}),
        ("city_state", "make_peace", minor, {}),
        ("city_state", "revoke_pledge", minor, {}),
        ("city_state", "gift_gold", minor, {"amount": 400}),
        ("empire", "research", None, {"tech": "Agriculture"}),
        ("empire", "enhance_religion", None, {"beliefs": ["Mosques", "Reliquary"]}),
        ("unit", "move", unit, here),
        ("unit", "mission", unit, {"mission": "wake"}),
        ("unit", "mission", unit, {"mission": "fortify", "build": "Farm"}),
        ("unit", "promote", unit, {"promotion": "Shock I"}),
    ]


def wartime_mistakes(city, unit, civ, minor):
    return [
        *(("civ", verb, civ["id"], {}) for verb in ("declare_war", "friendship", "denounce")),
        *(("city_state", verb, minor["id"], {}) for verb in ("pledge", "bully_gold")),
    ]


def refusals(game):
    roles = vars(cast(game))
    found = {}

    def play(orders):
        for to, action, id, args in orders:
            reply = game.refused(to, action, id, **args)
            words = reply["err"]
            for role, thing in roles.items():
                words = words.replace(thing.get("name") or thing["type"], role.upper())
            form = [key for key in ("choices", "accepts", "hint") if key in reply]
            sums = reply["choices"] if action == "gift_gold" else None
            found[f"{len(found)} {to} {action}"] = (
                reply["code"],
                re.sub(r"\d+", "N", words),
                form,
                sums,
            )

    assert game.order("city", "produce", roles["city"]["id"], item="Worker")["ok"]
    play(mistakes(**roles))
    assert game.order("civ", "declare_war", roles["civ"]["id"])["ok"]
    assert game.order("city_state", "declare_war", roles["minor"]["id"])["ok"]
    play(wartime_mistakes(**roles))
    return found


def test_the_same_mistakes_earn_the_same_words_and_choices(midgame, retail):
    # Choices list what is legal, so neither game may have a foe to strike.
    retail.lua("for id, p in pairs(S.world.players) do p.units = id == S.ME and p.units or {} end")
    assert refusals(midgame) == refusals(retail)


def test_every_shared_reason_is_used_by_both_bridges():
    names = {name for name in vars(reasons) if not name.startswith("_")}
    for pattern in ("civseat_citar/**/*.py", "civseat_civ5/lua/**/*.lua"):
        source = "".join(path.read_text(encoding="utf-8") for path in BRIDGES.glob(pattern))
        assert set(re.findall(r"\breasons\.(\w+)", source)) == names
