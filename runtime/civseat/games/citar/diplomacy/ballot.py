"""The United Nations' election of a world leader."""

from citar.engine import victory

from civseat.games.citar.diplomacy.base import DiplomacyBase

ABSTAIN = "abstain"


class Ballot(DiplomacyBase):
    @property
    def election_turn(self) -> int | None:
        turn: int | None = self.game.s.un.get("next_vote")
        return turn

    @property
    def polls_open(self) -> bool:
        return self.election_turn is not None and self.game.turn >= self.election_turn - 1

    @property
    def may_vote(self) -> bool:
        return self.polls_open and str(self.pid) not in self.game.s.un.get("votes", ())

    def candidates(self) -> dict[str, int | None]:
        rivals = {p.name: p.id for p in self.acquaintances() if p.kind == "major"}
        return {ABSTAIN: None, self.me.name: self.pid, **rivals}

    def cast_vote(self, choice: str) -> None:
        victory.cast_vote(self.game, self.pid, self.candidates()[choice])
