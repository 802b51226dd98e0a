"""`civseat serve` on a staged stand-in for the retail game.

python tests/serve_stand_in.py SCENARIO [the options of serve]
"""

import sys

from civ5.staging import staged_stand_in
from civseat_commands.cli import main

if __name__ == "__main__":
    tuner = "--tuner={}:{}".format(*staged_stand_in(sys.argv[1]).address)
    sys.exit(main(["serve", "--game=civ5", tuner, *sys.argv[2:]]))
