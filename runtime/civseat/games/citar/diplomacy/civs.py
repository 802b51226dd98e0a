"""The other players, as far as the seat has met them."""

from citar.engine import victory

from civseat.games.citar.seat import SeatBase
from civseat_generated import records as r


class Civs(SeatBase):
    def civs(self) -> list[r.Civ]:
        game = self.game
        return [
            r.Civ(
                id=player.id,
                name=player.name,
                minor=player.kind != "major",
                score=victory.score(game, player.id)["total"] if player.kind == "major" else None,
                at_war=game.at_war(self.pid, player.id),
            )
            for player in map(game.player, sorted(self.me.met))
            if player.alive
        ]
