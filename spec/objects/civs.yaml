# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
objects:
  civs:
    doc: Every player that I have met.
    views:
      default:
        doc: Rivals and city-states.
        reply: list of Civ

types:
  Civ:
    doc: A player that I have met.
    fields:
      id: int
      name: text
      minor: {type: bool, doc: It is a city-state.}
      score: optional Natural
      at_war: flag
