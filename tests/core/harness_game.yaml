doc: A game in which most of the harness's calls are legal. A rival's offer is the one open question.
extends: midgame
steps:
  - player: rival1
    plots:
      - {distance: 1, features: [], terrain: Plains, resource: Copper, improvement: Mine}
  - cities: [{pop: 3, label: village}]
    plots:
      - {near: village, distance: 1, features: [], terrain: Plains, resource: Marble, improvement: Quarry}
    units:
      - {type: Great Artist, distance: 2}
      - {type: Great Merchant, distance: 2}
      - {type: Great Scientist, distance: 2}
      - {type: Great Prophet}
    research: Astronomy
    pantheon: God of War
  - player: rival1
    deals:
      - {to: me, gives: {gold: 120}, gets: {resources: [Marble]}}
