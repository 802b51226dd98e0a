"""The other players, and what they and the game ask of the seat."""

from civseat_citar.diplomacy.city_states import CityStates
from civseat_citar.diplomacy.civs import Civs
from civseat_citar.diplomacy.deals import Deals
from civseat_citar.diplomacy.questions import Questions
from civseat_citar.diplomacy.spies import Spies


class Diplomacy(Civs, Deals, CityStates, Spies, Questions):
    pass
