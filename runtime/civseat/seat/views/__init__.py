"""The reads that are derived from a bridge's facts."""

from civseat.seat.views.briefing import BriefingViews
from civseat.seat.views.maps import MapViews
from civseat.seat.views.options import OptionViews


class SeatViews(BriefingViews, MapViews, OptionViews):
    pass
