# yaml-language-server: $schema=../schema.json
objects:
  unit:
    doc: One of my units.
    views:
      actions:
        doc: What the unit can do now.
        needs: [unit_options, unit/move]
        args: {id: UnitId}
        reply: UnitActions
        example: {id: 2}

types:
  UnitActions:
    doc: A unit and its legal orders.
    extends: Unit
    fields:
      actions: list of call of order
      reach: {type: optional list of row of unit/move, doc: The plots that it can move to this turn.}
  UnitRole:
    doc: What a unit is mostly for.
    enum: [settler, worker, scout, military, civilian]
  UnitOptions:
    doc: A unit and what its panel offers.
    fields:
      unit: Unit
      role: UnitRole
      missions: optional list of offer of unit/mission
      promotions: optional list of offer of unit/promote
      site: {type: optional offer of unit/move, doc: "For a settler, the way to the best site."}

facts:
  unit_options:
    doc: One unit and what its panel offers.
    args: {id: UnitId}
    reply: UnitOptions
