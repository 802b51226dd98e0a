"""The United Nations' election of a world leader."""

from citar.engine import victory

from civseat.bridge import Refusal
from civseat_citar.diplomacy.base import acquaintances, pick
from civseat_citar.viewpoint import Viewpoint
from civseat_generated import reasons
from civseat_generated import records as r
from civseat_generated import refusals as why
from civseat_generated.bridge import Plan

ABSTAIN = "abstain"
ELECTION = "World Leader"


def election_turn(pov: Viewpoint) -> int | None:
    turn: int | None = pov.game.s.un.get("next_vote")
    return turn


def polls_open(pov: Viewpoint) -> bool:
    turn = election_turn(pov)
    return turn is not None and pov.game.turn >= turn - 1


def may_vote(pov: Viewpoint) -> bool:
    return polls_open(pov) and str(pov.pid) not in pov.game.s.un.get("votes", ())


def candidates(pov: Viewpoint) -> dict[str, int | None]:
    rivals = {p.name: p.id for p in acquaintances(pov) if p.kind == "major"}
    return {ABSTAIN: None, pov.me.name: pov.pid, **rivals}


def cast_vote(pov: Viewpoint, choice: str) -> None:
    victory.cast_vote(pov.game, pov.pid, candidates(pov)[choice])


def _delegates(pov: Viewpoint, pid: int) -> int:
    return 2 if victory.un_owner(pov.game) == pid else 1


def congress(pov: Viewpoint) -> r.Congress:
    if election_turn(pov) is None:
        return r.Congress(league=r.League(founded=False))
    host, members = victory.un_owner(pov.game), [pov.me, *acquaintances(pov)]
    tally = (pov.game.s.un.get("results") or {}).get("tally", {})
    league = r.League(
        founded=True,
        host=None if host is None else pov.name_of(host),
        session_turn=election_turn(pov),
        in_session=polls_open(pov),
        delegates={member.name: _delegates(pov, member.id) for member in members},
        votes_left=_delegates(pov, pov.pid) if may_vote(pov) else None,
        votes_to_win=victory.votes_needed(pov.game),
        last_election={p.name: tally[p.name] for p in members if p.name in tally},
        proposals=[r.Resolution(resolution=ELECTION)],
    )
    return r.Congress(league=league, votes=league_vote_offers(pov))


def league_vote_offers(pov: Viewpoint) -> list[r.LeagueVoteOffer]:
    votes = _delegates(pov, pov.pid)
    names = candidates(pov) if may_vote(pov) else ()
    return [r.LeagueVoteOffer(resolution=ELECTION, choice=name, votes=votes) for name in names]


def league_vote(pov: Viewpoint, order: r.LeagueVote) -> Plan[r.LeagueVoteDone]:
    if (turn := election_turn(pov)) is None:
        pov.forbid("there are no votes until the United Nations is built")
    elif not polls_open(pov):
        pov.forbid(f"voting opens on turn {turn - 1}")
    elif not may_vote(pov):
        pov.forbid(reasons.votes_cast())
    pick("resolution", order.resolution, [ELECTION])
    choice = pick("choice", order.choice, list(candidates(pov)))
    if order.votes != (votes := _delegates(pov, pov.pid)):
        reason = why.not_allowed(reason=f"votes must be all that you have, which is {votes}")
        raise Refusal(reason, fix={"votes": votes})

    def plan() -> r.LeagueVoteDone:
        cast_vote(pov, choice)
        return r.LeagueVoteDone(choice=choice, votes_left=0)

    return plan
