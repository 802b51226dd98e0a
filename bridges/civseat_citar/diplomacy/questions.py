"""The engine has no popups, so each question is read from the state that calls for it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple, get_args

from citar.engine import conquest, great_people, research, tiles, units
from citar.engine.state import City
from msgspec.structs import asdict

from civseat.bridge import Refusal
from civseat_citar.diplomacy.ballot import Ballot
from civseat_citar.diplomacy.base import pick, spelled
from civseat_citar.diplomacy.negotiations import Negotiations
from civseat_citar.rows import unit_row
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

ANSWERED = "answered"
COUNTER = "counter"
KINDS = get_args(r.QuestionKind)


def question_id(kind: r.QuestionKind, number: int) -> int:
    """Reads may store nothing, so an id is made of the kind and a number unique within it."""
    return number * 100 + KINDS.index(kind)


class Open(NamedTuple):
    matter: r.Matter
    choices: list[str]
    settle: Callable[[str], r.AnswerDone | None]
    talk: r.Json | None = None


class Questions(Negotiations, Ballot):
    def questions(self) -> list[r.Asked]:
        return [r.Asked(**asdict(q.matter), options=_options(q)) for q in self._open_questions()]

    def answer_offers(self, *, id: int) -> list[r.AnswerOffer]:
        return _options(self._question(id))

    def answer(self, order: r.Answer) -> Plan[r.AnswerDone]:
        question = self._question(order.id)
        if question.talk and spelled(order.choice, [COUNTER]):
            return self._counter(question.talk, order.items)
        if question.talk and spelled(order.choice, ["accept"]) and len(question.choices) == 1:
            self.forbid("one side can no longer keep the terms of that offer", "choice")
        choice = pick("choice", order.choice, question.choices)
        if order.items:
            reason = why.not_allowed(reason="items go only with the choice counter, on a deal")
            raise Refusal(reason, fix={"choice": COUNTER} if question.talk else {"items": []})
        return lambda: question.settle(choice) or r.AnswerDone(chose=choice)

    def _question(self, id: int) -> Open:
        for question in self._open_questions():
            if question.matter.id == id:
                return question
        raise Refusal(why.unknown_id(kind="question", id=id), arg="id")

    def _open_questions(self) -> Iterator[Open]:
        if self.game.s.phase != "playing" or not self.me.alive:
            return
        yield from self._deal_questions()
        if self.game.s.current == self.pid:
            yield from self._captured_cities()
            yield from self._freed_civilians()
            yield from self._free_tech()
            yield from self._free_great_person()
            yield from self._election()

    def _deal_questions(self) -> Iterator[Open]:
        for number, talk in self.offers_to_me():
            who = self.partner(talk).name
            matter = r.Matter(
                id=question_id("deal", number),
                kind="deal",
                text=f"{who} offers a deal",
                who=who,
                items=self.on_table(talk),
            )
            choices = ["reject", "accept"] if self.could_accept(talk) else ["reject"]
            yield Open(matter, choices, partial(self._settle_deal, talk), talk)

    def _settle_deal(self, talk: r.Json, choice: str) -> r.AnswerDone:
        if choice == "accept":
            self.accept(talk)
            return r.AnswerDone(chose=choice, outcome="accepted")
        self.reject(talk)
        return r.AnswerDone(chose=choice, outcome="declined")

    def _counter(self, talk: r.Json, items: list[r.DealItem]) -> Plan[r.AnswerDone]:
        other = self.partner(talk)
        if not items or not other.alive:
            raise Refusal(why.missing_argument(owner="a counter", name="items"), arg="items")
        proposal = self.proposal(other, items)

        def plan() -> r.AnswerDone:
            if other.id in self.engine.bots:
                self.reject(talk)
            outcome, reply = self.put(other, proposal)
            done = r.AnswerDone(chose=COUNTER, outcome=outcome)
            for question in self._deal_questions():
                if question.talk is reply:
                    done.items = question.matter.items
                    done.answer = {"id": question.matter.id, "choice": "accept"}
            return done

        return plan

    def _captured_cities(self) -> Iterator[Open]:
        game = self.game
        for city in game.player_cities(self.pid):
            taken = city.previous_owner is not None and city.turn_acquired == game.turn
            if not (taken and city.puppet) or self.noted(ANSWERED).get(str(city.id)) == game.turn:
                continue
            choices, text = ["puppet", "annex"], f"You took {city.name}"
            if city.founder != self.pid:
                if conquest.can_be_destroyed(game, city, just_captured=True):
                    choices.append("raze")
                if city.founder != city.previous_owner and not game.is_barbarian(city.founder):
                    choices.append("liberate")
                    text += f", which {self.name_of(city.founder)} founded"
            x, y = self.xy(city.idx)
            id = question_id("captured_city", city.id * 1000 + game.turn % 1000)
            matter = r.Matter(id=id, kind="captured_city", text=text, x=x, y=y)
            yield Open(matter, choices, partial(self._settle_city, city))

    def _settle_city(self, city: City, choice: str) -> None:
        self.note(ANSWERED, str(city.id), self.game.turn)
        if choice != "puppet":
            self.execute("city_status", city_id=city.id, status=choice)

    def _freed_civilians(self) -> Iterator[Open]:
        for unit in self.game.player_units(self.pid):
            if unit.return_offer is not None:
                who, (x, y) = self.name_of(unit.return_offer), self.xy(unit.idx)
                text = f"You freed a {unit.type} that barbarians took from {who}"
                id = question_id("freed_civilian", unit.id)
                matter = r.Matter(id=id, kind="freed_civilian", text=text, who=who, x=x, y=y)
                yield Open(matter, ["keep", "return"], partial(self._settle_civilian, unit.id))

    def _settle_civilian(self, id: int, choice: str) -> None:
        units.return_civilian(self.game, self.pid, self.own_unit(id), keep=choice == "keep")

    def _free_tech(self) -> Iterator[Open]:
        techs = research.available_techs(self.game, self.pid) if self.me.free_techs > 0 else []
        if techs:
            dearest = sorted(techs, key=lambda tech: -research.tech_cost(self.game, self.pid, tech))
            yield Open(
                self._free_pick("free_tech", "Choose a free technology"), dearest, self._learn
            )

    def _learn(self, tech: str) -> None:
        self._count_pick("free_tech")
        self.execute("choose_free_tech", tech=tech)

    def _free_great_person(self) -> Iterator[Open]:
        if self.me.free_great_people <= 0 or self.me.capital is None:
            return
        game = self.game
        names = great_people.great_people_types(game, self.pid)
        if self._great_person_kind() == "maya_great_person":
            names = [
                name for name in names if name in (self.me.flags.get("long_count_pool") or names)
            ]
        if not any(tiles.adjacent_to_coast(game, c.idx) for c in game.player_cities(self.pid)):
            names = [name for name in names if game.rules.units[name]["_domain"] != "Water"]
        if names:
            matter = self._free_pick(self._great_person_kind(), "Choose a free great person")
            yield Open(matter, names, self._recruit)

    def _great_person_kind(self) -> r.QuestionKind:
        return "maya_great_person" if self.me.flags.get("maya_limited", 0) > 0 else "great_person"

    def _recruit(self, name: str) -> r.AnswerDone:
        self._count_pick(self._great_person_kind())
        unit = self.own_unit(self.execute("choose_great_person", great_person=name)["unit_id"])
        return r.AnswerDone(chose=name, unit=unit_row(self, unit))

    def _free_pick(self, kind: r.QuestionKind, text: str) -> r.Matter:
        id = question_id(kind, self.noted(ANSWERED).get(kind, 0) + 1)
        return r.Matter(id=id, kind=kind, text=text)

    def _count_pick(self, kind: r.QuestionKind) -> None:
        self.note(ANSWERED, kind, self.noted(ANSWERED).get(kind, 0) + 1)

    def _election(self) -> Iterator[Open]:
        if self.may_vote and self.election_turn:
            id = question_id("vote", self.election_turn)
            matter = r.Matter(id=id, kind="vote", text="The United Nations elects a world leader")
            yield Open(matter, list(self.candidates()), self.cast_vote)


def _options(question: Open) -> list[r.AnswerOffer]:
    return [r.AnswerOffer(id=question.matter.id, choice=choice) for choice in question.choices]
