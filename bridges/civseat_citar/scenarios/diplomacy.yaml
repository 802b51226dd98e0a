doc: The Modern era. Everyone has met, offers and an election wait, and an old war can be ended.
extends: start
game: {civs: 4}
steps:
  - {player: all, era: Modern}
  - player: all
    cities: [{pop: 8, buildings: [Market, Bank]}]
    gold: 5000
  - {player: city_states, cities: [{pop: 5}]}
  - player: rival1
    cities: [{pop: 3, label: prize}, {pop: 2}]
  - {wars: [rival1, city_state2], turn: 40}
  - player: rival2
    cities: [{pop: 3, label: neighbour}]
    units: [{type: Infantry, near: me, distance: 2}]
    plots:
      - {distance: 1, features: [], terrain: Plains, resource: Silk, improvement: Plantation}
    influence: {city_state1: 90}
    protects: city_state1
    friends: rival3
    pacts: rival3
  - player: rival3
    denounces: me
  - cities: [{pop: 4}]
    plots:
      - {distance: 1, features: [], terrain: Plains, resource: Gems, improvement: Mine}
      - {distance: 1, features: [], terrain: Plains, resource: Horses, amount: 4, improvement: Pasture}
    meets: [rivals, city_states]
    reveal: true
    embassies: rival2
    friends: rival2
    influence: {city_state1: 20, city_state3: 40, city_state4: 100}
    protects: city_state3
    units:
      - {type: Artillery, near: city_state1, distance: 1, count: 8}
      - {type: Artillery, near: city_state3, distance: 1, count: 6}
      - {type: Great Prophet}
      - {type: Worker, distance: 1, freed_from: rival2}
    captures: [prize]
    spies: [{city: city_state1}, {city: neighbour}, {}]
    gold: 20000
    faith: 100
    free_policies: 3
    free_techs: 1
    deals:
      - {to: rival2, gives: {resources: [Horses], open_borders: true}, gets: {gold_per_turn: 1}, accepted: true}
    election: 1
  - player: rival2
    deals:
      - {to: me, gives: {gold: 120}, gets: {resources: [Gems]}}
