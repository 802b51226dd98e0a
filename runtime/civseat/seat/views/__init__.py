"""The reads that are derived from a bridge's facts."""

from civseat.seat.views.briefing import BriefingViews
from civseat.seat.views.cities import CityViews
from civseat.seat.views.diary import DiaryViews
from civseat.seat.views.diplomacy import DiplomacyViews
from civseat.seat.views.empire import EmpireViews
from civseat.seat.views.maps import MapViews
from civseat.seat.views.reference import ReferenceViews
from civseat.seat.views.units import UnitViews


class SeatViews(
    BriefingViews,
    CityViews,
    DiaryViews,
    DiplomacyViews,
    EmpireViews,
    MapViews,
    ReferenceViews,
    UnitViews,
):
    pass
