"""Views of the other players."""

from civseat.seat.views.base import ViewBase


class DiplomacyViews(ViewBase):
    pass
