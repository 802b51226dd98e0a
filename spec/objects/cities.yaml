# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
objects:
  cities:
    doc: All my cities.
    views:
      default:
        doc: Each city's size, yields and production.
        reply: list of City

types:
  City:
    doc: One of my cities.
    fields:
      id: CityId
      name: text
      x: X
      y: Y
      pop: Positive
      capital: flag
      yields: {type: Yields, doc: Food is the surplus.}
      grows_in: {type: optional Positive, doc: Turns.}
      producing: optional text
      turns: {type: optional Natural, doc: Until that is finished.}
      damage: {type: optional Natural, doc: Hit points lost.}
      status: optional CityCondition
      resistance: {type: optional Positive, doc: Turns until it yields anything.}
  CityCondition:
    doc: How a captured city is held.
    enum: [puppet, occupied, razing]
