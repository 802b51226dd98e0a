"""The other players, and what they and the game ask of the seat."""

from civseat.games.citar.diplomacy.city_states import CityStates
from civseat.games.citar.diplomacy.civs import Civs
from civseat.games.citar.diplomacy.deals import Deals
from civseat.games.citar.diplomacy.questions import Questions
from civseat.games.citar.diplomacy.spies import Spies


class Diplomacy(Civs, Deals, CityStates, Spies, Questions):
    pass
