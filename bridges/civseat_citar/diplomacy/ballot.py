"""The United Nations' election of a world leader."""

from citar.engine import victory

from civseat.bridge import Refusal
from civseat_citar.diplomacy.base import DiplomacyBase, pick
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

ABSTAIN = "abstain"
ELECTION = "World Leader"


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

    def _delegates(self, pid: int) -> int:
        return 2 if victory.un_owner(self.game) == pid else 1

    def congress(self) -> r.Congress:
        if self.election_turn is None:
            return r.Congress(league=r.League(founded=False))
        host, members = victory.un_owner(self.game), [self.me, *self.acquaintances()]
        tally = (self.game.s.un.get("results") or {}).get("tally", {})
        league = r.League(
            founded=True,
            host=None if host is None else self.name_of(host),
            session_turn=self.election_turn,
            in_session=self.polls_open,
            delegates={member.name: self._delegates(member.id) for member in members},
            votes_left=self._delegates(self.pid) if self.may_vote else None,
            votes_to_win=victory.votes_needed(self.game),
            last_election={p.name: tally[p.name] for p in members if p.name in tally},
            proposals=[r.Resolution(resolution=ELECTION)],
        )
        return r.Congress(league=league, votes=self.league_vote_offers())

    def league_vote_offers(self) -> list[r.LeagueVoteOffer]:
        votes = self._delegates(self.pid)
        names = self.candidates() if self.may_vote else ()
        return [r.LeagueVoteOffer(resolution=ELECTION, choice=name, votes=votes) for name in names]

    def league_vote(self, order: r.LeagueVote) -> Plan[r.LeagueVoteDone]:
        if self.election_turn is None:
            self.forbid("there are no votes until the United Nations is built")
        elif not self.polls_open:
            self.forbid(f"voting opens on turn {self.election_turn - 1}")
        elif not self.may_vote:
            self.forbid("you have voted in this session")
        pick("resolution", order.resolution, [ELECTION])
        choice = pick("choice", order.choice, list(self.candidates()))
        if order.votes != (votes := self._delegates(self.pid)):
            reason = why.not_allowed(reason=f"votes must be all that you have, which is {votes}")
            raise Refusal(reason, fix={"votes": votes})

        def plan() -> r.LeagueVoteDone:
            self.cast_vote(choice)
            return r.LeagueVoteDone(choice=choice, votes_left=0)

        return plan
