doc: I have founded a religion, a rival has another, and my great people and preachers stand ready.
extends: start
steps:
  - {player: all, era: Renaissance}
  - player: rival1
    cities: [{pop: 6}]
    pantheon: Goddess of Love
    religion: {name: Islam, beliefs: [Church Property, Mosques]}
  - player: rival2
    cities: [{pop: 6}]
    pantheon: God of War
  - player: city_state1
    cities: [{pop: 4}]
  - cities:
      - pop: 10
        buildings: [Shrine, Temple, Library, University, Market, Workshop, Stonehenge]
        queue: [Notre Dame, Pikeman, Granary]
        borders: 2
      - {pop: 3, label: town, coastal: true, buildings: [Monument]}
    plots:
      - {distance: 1, features: [], terrain: Grassland, resource: Sugar, improvement: Plantation}
      - {distance: 1, features: [], terrain: Plains, resource: Iron, amount: 4, improvement: Mine}
      - {distance: 2, features: [], terrain: Plains, improvement: Trading post, label: field}
      - {distance: 2, features: [Forest], terrain: Plains, label: wood}
      - {distance: 4, improvement: Ancient ruins, label: ruins}
    research: Astronomy
    policies: [Organized Religion]
    pantheon: Fertility Rites
    religion: {name: Buddhism, beliefs: [Tithe, Pagodas]}
    meets: [rival1, city_state1]
    units:
      - {type: Great Prophet, near: town}
      - {type: Great Engineer}
      - {type: Great Scientist, distance: 1, count: 2}
      - {type: Great Artist, distance: 1}
      - {type: Great Merchant, near: city_state1, distance: 1}
      - {type: Missionary, near: city_state1, distance: 1}
      - {type: Inquisitor, near: town, distance: 1}
      - {type: Worker, near: field}
      - {type: Worker, near: wood}
      - {type: Scout, near: ruins, distance: 1}
      - {type: Trireme, near: town}
      - {type: Settler, distance: 5}
    gold: 1500
    faith: 1500
    culture: 300
    free_great_people: 1
