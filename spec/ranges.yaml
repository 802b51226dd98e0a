# yaml-language-server: $schema=../codegen/civseat_codegen/schema.json
# Numbers in replies that have a range. The contract holds every reply to it.
types:
  Natural: {doc: A whole number that is never negative., type: int, min: 0}
  Positive: {doc: A whole number from 1., type: int, min: 1}
  HitPoints: {doc: "A living unit's hit points, of 100.", type: int, min: 1, max: 100}
  Percent: {doc: A share of 100., type: int, min: 0, max: 100}
  Measure: {doc: A figure that is never negative., type: number, min: 0}
