"""Leaves out the open decisions' offers that another call of the same briefing would spoil."""

from civseat.seat.policy.sites import share_out
from civseat_generated import records as r
from civseat_generated.bridge import Bridge


def decisions(bridge: Bridge) -> r.Decisions:
    waiting = bridge.decisions()
    if waiting.religions:  # a religion that is founded without a pantheon chooses one
        waiting.pantheons = []
    if waiting.research:  # a question's answer may teach a technology
        granted = {asked.options[0].choice for asked in bridge.questions()}
        waiting.research = [offer for offer in waiting.research if offer.tech not in granted]
    waiting.units = share_out(bridge, waiting.units)
    return waiting
