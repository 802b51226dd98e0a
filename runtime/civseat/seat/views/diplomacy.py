"""Views of the other players, and of the open questions."""

from msgspec.structs import asdict

from civseat.core.refusal import Refusal
from civseat.seat.views.base import ViewBase
from civseat_generated import records as r
from civseat_generated import refusals as why


class DiplomacyViews(ViewBase):
    def question(self, *, id: int | None = None) -> r.QuestionView:
        asked = [question for question in self.bridge.questions() if id in (None, question.id)]
        if id is not None and not asked:
            raise Refusal(why.unknown_id(kind="question", id=id), arg="id")
        return r.QuestionView(questions=list(map(self._question, asked)))

    def _question(self, asked: r.Asked) -> r.Question:
        matter = asdict(asked)
        answers = list(map(self.call, matter.pop("options")))
        return r.Question(**matter, answers=answers)
