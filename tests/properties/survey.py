"""Every read of a session, and the calls that those offer."""

from civseat_commands.contract import survey as surveying
from harness import contract


def reads(session):
    return surveying.reads(contract(), session.call, session.kind)


def survey(session, calls=None):
    """(tool, call, reply) for every read."""
    return [(tool, call, session.call(tool, call)) for tool, call in calls or list(reads(session))]


def offers(surveyed):
    """The distinct offered calls, as (tool, call), by operation."""
    found = {}
    for _, _, reply in surveyed:
        for tool, call in contract().offered(reply):
            found.setdefault(contract().operation(tool, call).key, {})[repr(call)] = (tool, call)
    return {key: list(calls.values()) for key, calls in found.items()}
