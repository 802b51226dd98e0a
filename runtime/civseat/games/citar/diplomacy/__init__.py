"""The other players, and what they and the game ask of the seat."""

from civseat.games.citar.diplomacy.civs import Civs
from civseat.games.citar.diplomacy.questions import Questions


class Diplomacy(Civs, Questions):
    pass
