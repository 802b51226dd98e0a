doc: The midgame at war, with an army at each side's capital.
extends: midgame
steps:
  - wars: rival1
    units:
      - {type: Longswordsman, near: rival1, distance: 1}
      - {type: Crossbowman, near: rival1, distance: 1}
      - {type: Trebuchet, near: rival1, distance: 1}
      - {type: Knight, near: rival1, distance: 1}
  - player: rival1
    units:
      - {type: Longswordsman, near: me, distance: 1}
      - {type: Crossbowman, near: me, distance: 1}
      - {type: Trebuchet, near: me, distance: 1}
      - {type: Knight, near: me, distance: 1}
