doc: Two cities, some units, and gold enough for some buildings but not for all.
extends: midgame
steps:
  - {gold: 290}
