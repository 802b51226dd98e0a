doc: My army stands before a rival's damaged town, and its capital lies beyond.
extends: start
steps:
  - {player: all, era: Renaissance, gold: 400}
  - cities: [{pop: 8, buildings: [Library, Barracks], queue: [Pikeman, Walls]}]
  - player: rival1
    cities:
      - {pop: 8, buildings: [Walls]}
      - {pop: 4, label: town, damage: 195}
    plots:
      - {near: town, distance: 1, improvement: Farm, route: Road, label: farm}
    units:
      - {type: Pikeman, distance: 1}
      - {type: Spearman, near: town, distance: 2, hp: 5, label: straggler}
      - {type: Worker, near: town, distance: 3, label: worker}
  - wars: rival1
    units:
      - {type: Longswordsman, near: farm, hp: 70, xp: 15}
      - {type: Knight, near: town, distance: 1}
      - {type: Knight, near: worker, distance: 1}
      - {type: Pikeman, near: straggler, distance: 1}
      - {type: Crossbowman, near: town, distance: 1, count: 2}
      - {type: Trebuchet, near: town, distance: 2, count: 2}
      - {type: Great General, near: town, distance: 1}
