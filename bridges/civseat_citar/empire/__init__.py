"""The seat's civilization: its figures, research, policies and religion, and the world's races."""

from civseat_citar.empire.culture import Culture
from civseat_citar.empire.faith import Faith
from civseat_citar.empire.figures import Figures
from civseat_citar.empire.world import World


class Empire(Figures, Culture, Faith, World):
    pass
