# yaml-language-server: $schema=../codegen/civseat_codegen/schema.json
types:
  X: {doc: A plot's column., type: int, min: 0, max: 999, goes_with: y}
  Y: {doc: A plot's row., type: int, min: 0, max: 999, goes_with: x}
  Radius: {doc: A distance in plots., type: int, min: 0, max: 25}
  Count: {doc: How many., type: int, min: 1, max: 1000}
  Offset: {doc: How many rows to skip., type: int, min: 0, max: 1000000}
  Turn: {doc: A turn's number., type: int, min: 0, max: 100000}
  ActionId:
    doc: Any text of the caller's that makes a repeated call replay its reply instead of acting again.
    type: text
    max: 200
  Detail:
    doc: How much to tell. With full, a reply may also be longer before it is cut.
    enum: [summary, full]

  UnitId: {doc: One of my units., type: int, listed_by: {read: units}}
  CityId: {doc: One of my cities., type: int, listed_by: {read: cities}}
  CivId: {doc: A major civilization that I have met., type: int, listed_by: {read: civs, where: {minor: false}}}
  CityStateId: {doc: A city-state that I have met., type: int, listed_by: {read: civs, where: {minor: true}}}

  Tech: {doc: A technology., type: text, names: tech, prefixes: [TECH]}
  Policy:
    doc: A social policy, or a branch to open.
    type: text
    names: policy
    prefixes: [POLICY, POLICY_BRANCH]
  Promotion: {doc: A unit's promotion., type: text, names: promotion, prefixes: [PROMOTION]}
  Item:
    doc: A unit, building, wonder, project or process.
    type: text
    names: item
    prefixes: [UNIT, BUILDING, PROJECT, PROCESS]
  Currency: {doc: What a purchase is paid with., enum: [gold, faith], prefixes: [YIELD]}

  Spot:
    doc: A plot's place.
    fields: {x: X, y: Y}
  Yields:
    doc: Amounts a turn. One that is left out is zero.
    fields:
      food: optional number
      production: optional number
      gold: optional number
      science: optional number
      culture: optional number
      faith: optional number
