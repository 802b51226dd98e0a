# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
objects:
  units:
    doc: All my units.
    views:
      default:
        doc: Each unit's place and state.
        reply: list of Unit
      actions:
        doc: What each of the units named can do now; without ids, each unit that needs orders.
        needs: [unit_panels, travellers, geometry]
        args: {id: optional one or more UnitId}
        reply: list of UnitActions

types:
  Unit:
    doc: One of my units.
    fields:
      id: UnitId
      type: text
      x: X
      y: Y
      moves: Measure
      hp: {type: optional HitPoints, doc: Of 100. Left out at full health.}
      doing: {type: optional text, doc: Its standing order.}
      idle: {type: flag, doc: It waits for orders.}
      order: {type: optional Headline, doc: "The notebook's order that it is under, and its step."}

facts:
  unit_panels:
    doc: The panels of the units named; without ids, of those that are idle or may be promoted.
    args: {id: optional one or more UnitId}
    reply: list of UnitOptions
