version: 1
doc: Each pair of players shares a duel, and then plays it again with the seats swapped.
turns: 100
seeds: 12
seats: 2
game: {map_size: duel, map_type: pangaea, speed: Quick, difficulty: Prince}
