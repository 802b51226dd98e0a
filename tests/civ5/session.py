"""A server in this process, playing the stand-in."""

from contextlib import contextmanager

from civ5.standin import StandIn
from harness import Session


class RetailSession(Session):
    def __init__(self, folder, standin=None):
        self.standin = standin or StandIn()
        super().__init__(folder, None, game="civ5", tuner="{}:{}".format(*self.standin.address))

    def lua(self, code):
        """Stage something in the stand-in, or read it there."""
        return self.standin.run(code)

    def state(self):
        return self.lua("return S.fingerprint()")

    def refused(self, *order, **args):
        sent = self.sent
        reply = super().refused(*order, **args)
        assert self.sent == sent
        return reply

    @property
    def sent(self):
        """How many orders the game has been given."""
        return self.lua("return S.sent")

    @property
    def round_trips(self):
        return self.opened.match.game.client.tuner.round_trips

    @contextmanager
    def trial(self):
        self.lua("TRIAL = S.save()")
        yield
        self.lua("S.restore(TRIAL)")

    def close(self):
        super().close()
        self.standin.close()
