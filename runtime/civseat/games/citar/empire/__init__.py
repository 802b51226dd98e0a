"""The seat's civilization: its figures, research, policies and religion, and the world's races."""

from civseat.games.citar.empire.culture import Culture
from civseat.games.citar.empire.faith import Faith
from civseat.games.citar.empire.figures import Figures
from civseat.games.citar.empire.world import World


class Empire(Figures, Culture, Faith, World):
    pass
