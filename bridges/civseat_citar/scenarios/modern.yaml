doc: The Information era at war, with aircraft, a bomb, a paratrooper and a part of a spaceship.
extends: start
steps:
  - {player: all, era: Information, gold: 2000}
  - player: rivals
    cities: [{pop: 10}]
  - cities:
      - {pop: 12, buildings: [Apollo Program, Factory], borders: 3}
      - {pop: 3, near: rival1, distance: 5, label: base}
      - {pop: 2, near: base, distance: 4}
    plots:
      - {distance: 1, features: [], resource: Oil, amount: 9, improvement: Oil well}
      - {distance: 1, features: [], resource: Uranium, amount: 4, improvement: Mine}
    reveal: true
    wars: rival1
    units:
      - {type: SS Booster}
      - {type: SS Engine, distance: 2}
      - {type: Fighter, near: base, count: 2}
      - {type: Bomber, near: base, count: 2}
      - {type: Atomic Bomb, near: base}
      - {type: Paratrooper, near: base}
      - {type: Artillery, near: rival1, distance: 2}
    golden_age_turns: 5
  - player: rival1
    units:
      - {type: Fighter}
      - {type: Infantry, near: base, distance: 2}
