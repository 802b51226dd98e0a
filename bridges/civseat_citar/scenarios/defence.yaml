doc: A rival's army and barbarians are at my gates, and my purse is nearly empty.
extends: start
steps:
  - {player: all, era: Medieval}
  - player: rivals
    cities: [{pop: 6}]
  - techs: [Civil Service]
    cities:
      - {pop: 7, buildings: [Walls, Shrine], damage: 40}
      - {pop: 2, label: town}
    plots:
      - {distance: 1, improvement: Farm, pillaged: true, label: ruined}
    pantheon: God of War
    religion: {name: Shinto, beliefs: [Tithe, Pagodas]}
    meets: city_state1
    wars: rival1
    units:
      - {type: Composite Bowman}
      - {type: Spearman, distance: 1, hp: 45}
      - {type: Archer, near: town, spent: true}
      - {type: Worker, near: ruined}
      - {type: Settler, spent: true}
    gold: 35
    faith: 3
  - player: rival1
    units:
      - {type: Swordsman, near: me, distance: 2}
      - {type: Catapult, near: me, distance: 2, hp: 3}
      - {type: Horseman, near: me, distance: 3}
  - player: barbarians
    plots:
      - {near: town, distance: 2, improvement: Barbarian encampment, label: camp}
    units:
      - {type: Brute, near: camp}
