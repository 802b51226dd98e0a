doc: The rival's army stands near my only city, and my own is out in the field.
steps:
  - {player: all, era: Classical, techs: [Mathematics, Construction, Iron Working]}
  - player: rival1
    cities: [{pop: 2}]
  - cities: [{pop: 6, label: prize}]
    wars: rival1
    no_peace: rival1
    units:
      - {type: Composite Bowman, near: prize, distance: 1, count: 2}
      - {type: Spearman, near: prize, distance: 1}
  - player: rival1
    units:
      - {type: Swordsman, near: prize, distance: 3, count: 3}
      - {type: Composite Bowman, near: prize, distance: 3, count: 2}
      - {type: Catapult, near: prize, distance: 3}
