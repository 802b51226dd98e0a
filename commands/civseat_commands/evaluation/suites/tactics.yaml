version: 1
doc: Two short wars, in which a city is won or lost. No peace can be made.
turns: 10
seeds: 12
game: {map_size: duel, map_type: pangaea, speed: Quick, difficulty: Prince, civ: BenchmarkCiv}
scenarios: [scenarios/take-the-city.yaml, scenarios/hold-the-city.yaml]
