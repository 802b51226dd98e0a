# yaml-language-server: $schema=../codegen/civseat_codegen/schema.json
types:
  ForeignUnit:
    doc: Another player's unit, or an enemy's city, that is in sight.
    fields:
      type: {type: text, doc: Or a city's name.}
      owner: text
      x: X
      y: Y
      city: flag
      hp: {type: optional Positive, doc: Left out for a unit at full health.}
      strength: {type: optional Natural, doc: Left out for a civilian.}
      ranged: {type: optional Natural, doc: Its ranged strength.}
      reach: {type: optional Positive, doc: "How far it could strike next turn, over open ground."}
      hostile: flag

facts:
  sight:
    doc: The other players' units that are in sight.
    reply: list of ForeignUnit
