version: 1
doc: A whole duel against the game's bot, to a victory or the last turn.
turns: 330
seeds: 12
game: {map_size: duel, map_type: continents, speed: Quick, difficulty: Prince, civ: BenchmarkCiv}
