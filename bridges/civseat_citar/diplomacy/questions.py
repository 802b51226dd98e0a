"""The open questions, derived from the game's state because the engine has no popups."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple, get_args

from citar.engine import cities, conquest, great_people, research, tiles, units
from citar.engine.state import City
from msgspec.structs import asdict

from civseat.bridge import Refusal
from civseat_citar.diplomacy.ballot import candidates, cast_vote, election_turn, may_vote
from civseat_citar.diplomacy.base import note, noted, pick, spelled
from civseat_citar.diplomacy.negotiations import (
    accept,
    could_accept,
    offers_to_me,
    on_table,
    partner,
    put,
    reject,
)
from civseat_citar.diplomacy.terms import as_proposal
from civseat_citar.rows import unit_row
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

ANSWERED = "answered"
COUNTER = "counter"
KINDS = get_args(r.QuestionKind)


def question_id(kind: r.QuestionKind, number: int) -> int:
    """Make an id from the kind and a number unique within it, since a read may store no counter."""
    return number * 100 + KINDS.index(kind)


class Open(NamedTuple):
    matter: r.Matter
    choices: list[str]
    settle: Callable[[str], r.AnswerDone | None]
    talk: r.Json | None = None


def questions(pov: Viewpoint) -> list[r.Asked]:
    return [r.Asked(**asdict(q.matter), options=_options(q)) for q in _open_questions(pov)]


def answer_offers(pov: Viewpoint, *, id: int) -> list[r.AnswerOffer]:
    return _options(_question(pov, id))


def answer(pov: Viewpoint, order: r.Answer) -> Plan[r.AnswerDone]:
    question = _question(pov, order.id)
    if question.talk and spelled(order.choice, [COUNTER]):
        return _counter(pov, question.talk, order.items)
    if question.talk and spelled(order.choice, ["accept"]) and len(question.choices) == 1:
        pov.forbid("one side can no longer keep the terms of that offer", "choice")
    choice = pick("choice", order.choice, question.choices)
    if order.items:
        reason = why.not_allowed(reason=reasons.items_need_counter())
        raise Refusal(reason, fix={"choice": COUNTER} if question.talk else None)
    return lambda: question.settle(choice) or r.AnswerDone(chose=choice)


def _question(pov: Viewpoint, id: int) -> Open:
    for question in _open_questions(pov):
        if question.matter.id == id:
            return question
    raise Refusal(why.unknown_id(kind="question", id=id), arg="id")


def _open_questions(pov: Viewpoint) -> Iterator[Open]:
    if pov.game.s.phase != "playing" or not pov.me.alive:
        return
    yield from _deal_questions(pov)
    if pov.game.s.current == pov.pid:
        yield from _captured_cities(pov)
        yield from _freed_civilians(pov)
        yield from _free_tech(pov)
        yield from _free_great_person(pov)
        yield from _election(pov)


def _deal_questions(pov: Viewpoint) -> Iterator[Open]:
    for number, talk in offers_to_me(pov):
        who = partner(pov, talk).name
        matter = r.Matter(
            id=question_id("deal", number),
            kind="deal",
            text=f"{who} offers a deal",
            who=who,
            items=on_table(pov, talk),
        )
        choices = ["reject", "accept"] if could_accept(pov, talk) else ["reject"]
        yield Open(matter, choices, partial(_settle_deal, pov, talk), talk)


def _settle_deal(pov: Viewpoint, talk: r.Json, choice: str) -> r.AnswerDone:
    if choice == "accept":
        accept(pov, talk)
        return r.AnswerDone(chose=choice, outcome="accepted")
    reject(pov, talk)
    return r.AnswerDone(chose=choice, outcome="declined")


def _counter(pov: Viewpoint, talk: r.Json, items: list[r.DealItem]) -> Plan[r.AnswerDone]:
    other = partner(pov, talk)
    if not items or not other.alive:
        raise Refusal(why.missing_argument(owner="a counter", name="items"), arg="items")
    proposal = as_proposal(pov, other, items)

    def plan() -> r.AnswerDone:
        if other.id in pov.engine.bots:
            reject(pov, talk)
        outcome, reply = put(pov, other, proposal)
        done = r.AnswerDone(chose=COUNTER, outcome=outcome)
        for question in _deal_questions(pov):
            if question.talk is reply:
                done.items = question.matter.items
                done.answer = {"id": question.matter.id, "choice": "accept"}
        return done

    return plan


def _captured_cities(pov: Viewpoint) -> Iterator[Open]:
    game = pov.game
    for city in game.player_cities(pov.pid):
        taken = city.previous_owner is not None and city.turn_acquired == game.turn
        if not (taken and city.puppet) or noted(pov, ANSWERED).get(str(city.id)) == game.turn:
            continue
        choices, text = ["puppet", "annex"], f"You took {city.name}"
        if city.founder != pov.pid:
            if conquest.can_be_destroyed(game, city, just_captured=True):
                choices.append("raze")
            if city.founder != city.previous_owner and not game.is_barbarian(city.founder):
                choices.append("liberate")
                text += f", which {pov.name_of(city.founder)} founded"
        text += f"; annexing costs {_annexing_cost(pov, city)} more happiness than a puppet"
        x, y = pov.xy(city.idx)
        id = question_id("captured_city", city.id * 1000 + game.turn % 1000)
        matter = r.Matter(id=id, kind="captured_city", text=text, x=x, y=y)
        yield Open(matter, choices, partial(_settle_city, pov, city))


def _annexing_cost(pov: Viewpoint, city: City) -> int:
    world = copy.copy(pov.game)
    world._ycache = dict(world._ycache)  # the engine would keep the answer as the city's own
    puppet, annexed = (
        sum(cities._city_happiness(world, replace(city, puppet=flag)).values())
        for flag in (True, False)
    )
    return round(puppet - annexed)


def _settle_city(pov: Viewpoint, city: City, choice: str) -> None:
    note(pov, ANSWERED, str(city.id), pov.game.turn)
    if choice != "puppet":
        pov.execute("city_status", city_id=city.id, status=choice)


def _freed_civilians(pov: Viewpoint) -> Iterator[Open]:
    for unit in pov.game.player_units(pov.pid):
        if unit.return_offer is not None:
            who, (x, y) = pov.name_of(unit.return_offer), pov.xy(unit.idx)
            text = f"You freed a {unit.type} that barbarians took from {who}"
            id = question_id("freed_civilian", unit.id)
            matter = r.Matter(id=id, kind="freed_civilian", text=text, who=who, x=x, y=y)
            yield Open(matter, ["keep", "return"], partial(_settle_civilian, pov, unit.id))


def _settle_civilian(pov: Viewpoint, id: int, choice: str) -> None:
    units.return_civilian(pov.game, pov.pid, pov.own_unit(id), keep=choice == "keep")


def _free_tech(pov: Viewpoint) -> Iterator[Open]:
    techs = research.available_techs(pov.game, pov.pid) if pov.me.free_techs > 0 else []
    if techs:
        dearest = sorted(techs, key=lambda tech: -research.tech_cost(pov.game, pov.pid, tech))
        yield Open(
            _free_pick(pov, "free_tech", "Choose a free technology"), dearest, partial(_learn, pov)
        )


def _learn(pov: Viewpoint, tech: str) -> None:
    _count_pick(pov, "free_tech")
    pov.execute("choose_free_tech", tech=tech)


def _free_great_person(pov: Viewpoint) -> Iterator[Open]:
    if pov.me.free_great_people <= 0 or pov.me.capital is None:
        return
    game = pov.game
    names = great_people.great_people_types(game, pov.pid)
    if _great_person_kind(pov) == "maya_great_person":
        names = [name for name in names if name in (pov.me.flags.get("long_count_pool") or names)]
    if not any(tiles.adjacent_to_coast(game, c.idx) for c in game.player_cities(pov.pid)):
        names = [name for name in names if game.rules.units[name]["_domain"] != "Water"]
    if names:
        matter = _free_pick(pov, _great_person_kind(pov), "Choose a free great person")
        yield Open(matter, names, partial(_recruit, pov))


def _great_person_kind(pov: Viewpoint) -> r.QuestionKind:
    return "maya_great_person" if pov.me.flags.get("maya_limited", 0) > 0 else "great_person"


def _recruit(pov: Viewpoint, name: str) -> r.AnswerDone:
    _count_pick(pov, _great_person_kind(pov))
    unit = pov.own_unit(pov.execute("choose_great_person", great_person=name)["unit_id"])
    return r.AnswerDone(chose=name, unit=unit_row(pov, unit))


def _free_pick(pov: Viewpoint, kind: r.QuestionKind, text: str) -> r.Matter:
    id = question_id(kind, noted(pov, ANSWERED).get(kind, 0) + 1)
    return r.Matter(id=id, kind=kind, text=text)


def _count_pick(pov: Viewpoint, kind: r.QuestionKind) -> None:
    note(pov, ANSWERED, kind, noted(pov, ANSWERED).get(kind, 0) + 1)


def _election(pov: Viewpoint) -> Iterator[Open]:
    if may_vote(pov) and (turn := election_turn(pov)):
        id = question_id("vote", turn)
        matter = r.Matter(id=id, kind="vote", text="The United Nations elects a world leader")
        yield Open(matter, list(candidates(pov)), partial(cast_vote, pov))


def _options(question: Open) -> list[r.AnswerOffer]:
    return [r.AnswerOffer(id=question.matter.id, choice=choice) for choice in question.choices]
