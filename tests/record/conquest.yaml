doc: Two civilizations, and the first can take the second's only city whenever it likes.
game: {seed: 11, map_size: duel, map_type: pangaea, civs: 2, speed: Quick}
steps:
  - cities: [{pop: 2, queue: [Monument]}]
    research: Pottery
  - player: rival1
    cities: [{pop: 4, name: Thebes, damage: 199, queue: [Monument]}]
    research: Pottery
  - meets: rival1
    units:
      - {type: Tank, near: rival1, distance: 2, hp: 80, count: 3}
