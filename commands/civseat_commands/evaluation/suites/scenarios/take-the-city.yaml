doc: My army surrounds the rival's only city.
steps:
  - {player: all, era: Classical, techs: [Mathematics, Construction, Iron Working]}
  - cities: [{pop: 2}]
  - player: rival1
    cities: [{pop: 6, label: prize, damage: 60}]
  - wars: rival1
    no_peace: rival1
    units:
      - {type: Swordsman, near: prize, distance: 1, count: 3}
      - {type: Composite Bowman, near: prize, distance: 2, count: 3}
      - {type: Catapult, near: prize, distance: 2, count: 2}
