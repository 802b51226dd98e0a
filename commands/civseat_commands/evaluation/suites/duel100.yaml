version: 1
doc: The first hundred turns of a duel against the game's bot, as a nation with no bonuses.
turns: 100
seeds: 24
game: {map_size: duel, map_type: continents, speed: Quick, difficulty: Prince, civ: BenchmarkCiv}
