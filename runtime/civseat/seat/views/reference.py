"""What things do, from the running game's rules."""

from civseat.seat.views.base import ViewBase


class ReferenceViews(ViewBase):
    pass
