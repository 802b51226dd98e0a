# yaml-language-server: $schema=../schema.json
objects:
  units:
    doc: All my units.
    views:
      default:
        doc: Each unit's place and state.
        reply: list of Unit

types:
  Unit:
    doc: One of my units.
    fields:
      id: UnitId
      type: text
      x: X
      y: Y
      moves: number
      hp: {type: optional int, doc: Of 100. Left out at full health.}
      doing: {type: optional text, doc: Its standing order.}
      idle: {type: flag, doc: It waits for orders.}
