doc: The first turn of a small, quick game for three, on one land mass.
game: {seed: 11, map_size: duel, map_type: pangaea, civs: 3, speed: Quick}
