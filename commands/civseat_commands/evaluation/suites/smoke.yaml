version: 1
doc: Two short duels, which show that everything is set up.
turns: 10
seeds: 2
game: {map_size: duel, map_type: continents, speed: Quick, difficulty: Prince, civ: BenchmarkCiv}
