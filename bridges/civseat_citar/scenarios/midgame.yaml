doc: The Renaissance, at peace. Everyone has two cities and a full purse.
extends: start
steps:
  - {player: [all, city_states], era: Renaissance}
  - player: all
    cities:
      - {pop: 8, buildings: [Library, Market, University, Shrine]}
      - {pop: 3}
  - {player: [all, city_states], gold: 3000, faith: 600, culture: 300}
  - meets: [rival1, city_state1, city_state2]
    units:
      - {type: Settler, distance: 1}
      - {type: Worker, distance: 1}
      - {type: Scout, distance: 1}
      - {type: Archer, distance: 1}
      - {type: Pikeman, distance: 1, xp: 15, hp: 60}
