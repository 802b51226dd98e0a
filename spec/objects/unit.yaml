# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
objects:
  unit:
    doc: One of my units.
    views:
      actions:
        doc: What the unit can do now.
        needs: [unit_options, unit/move, travellers, geometry]
        args: {id: UnitId}
        reply: UnitActions
        example: {id: 2}
      targets:
        attention: deliberate_scan
        doc: >-
          The legal plots for a mission, with expected damage for attacks and ranked sites for
          found. Without a mission: found for a settler, nuke for a nuclear weapon, else attack.
        needs: [unit_aims]
        args: {id: UnitId, mission: optional Mission}
        reply:
          mission: Mission
          plots: {type: list of row of unit/mission, doc: Where it can be done now.}
          sites: {type: optional list of row of unit/move, doc: "Where to go to found, best first."}
          why: {type: optional text, doc: Why there are no plots.}
        example: {id: 2, mission: attack}
        tries:
          - each: {mine: units, aimed: {in: unit/actions.aimed, args: {id: mine.id}}}
            args: {id: mine.id, mission: aimed}
            outcome: done
      tactical:
        attention: deliberate_scan
        doc: Friends, foes, terrain, attacks and reach within a radius of the unit, or of a plot.
        needs: [geometry, units, sight, enemy_cities, atlas, unit/move, unit_options, travellers]
        args: {id: UnitId, x: optional X, y: optional Y, radius: {type: Radius, default: 3}}
        reply:
          unit: Unit
          foes: {type: list of ForeignUnit, doc: "Hostile units and cities, nearest first."}
          friends: {type: list of Unit, doc: "My other units, nearest first."}
          neutrals: optional list of ForeignUnit
          attacks: optional list of row of unit/mission
          firing_plots:
            type: optional list of Approach
            doc: Where to move for the targets that are out of range, best first. units attack picks a target's first.
          terrain:
            type: optional map of Headline
            doc: Each kind of ground within the radius, and its plots. Flat, open land is left out, as is the unexplored.
          reach: {type: optional list of row of unit/move, doc: Where it can move this turn.}
        example: {id: 2}
      home:
        doc: The bases to which an aircraft, an admiral or a trade unit may rebase now.
        needs: [unit/mission]
        args: {id: UnitId}
        reply: {bases: list of row of unit/mission}
        example: {id: 2}

types:
  UnitSheet:
    doc: What a unit fights or preaches with.
    fields:
      strength: optional Natural
      ranged: {type: optional Natural, doc: Its ranged strength.}
      range: optional Positive
      xp: optional Natural
      promotions: {type: optional list of text, doc: Those that it has.}
      religion: {type: optional text, doc: The religion that it carries.}
  UnitActions:
    doc: A unit and its legal orders. Disbanding is never listed.
    extends: Unit
    fields:
      sheet: optional UnitSheet
      actions: list of call of order
      missions: {type: optional list of row of unit/mission, doc: "Attacks, builds and the like, with their figures."}
      aimed: {type: optional list of Mission, doc: Further missions. The targets view lists their plots.}
      upgrade: optional row of unit/upgrade
      site: {type: optional row of unit/move, doc: The way to where it is of most use.}
      reach: {type: optional list of row of unit/move, doc: The plots that it can move to this turn.}
  UnitRole:
    doc: What a unit is mostly for.
    enum: [settler, worker, scout, military, civilian]
  UnitOptions:
    doc: A unit and what its panel offers.
    fields:
      unit: Unit
      role: UnitRole
      sheet: optional UnitSheet
      missions:
        type: optional list of offer of unit/mission
        doc: Of idle settlers too close together for all to found, the seat leaves found to the first by id.
      aimed: {type: optional list of Mission, doc: Missions with too many plots to list here.}
      approaches: optional list of Approach
      promotions: optional list of offer of unit/promote
      upgrade: optional offer of unit/upgrade
      site:
        type: optional offer of unit/move
        doc: >-
          The way to a settler's best site, a work boat's nearest job, the nearest own city for a
          prophet or an engineer, or the capital for a spaceship part. Left out when it is there.
  Traveller:
    doc: A settler, or a civilian whose job lies on certain plots.
    fields:
      id: UnitId
      x: X
      y: Y
      idle: flag
      goal: {type: optional Spot, doc: Where it is under way to.}
      spacing: {type: optional int, doc: "Of a settler: no two cities stand within this many plots."}
      can_found: {type: flag, doc: It could found a city here and now.}

facts:
  travellers:
    doc: My units that can have a site.
    reply: list of Traveller
  unit_site:
    doc: The site of a unit's panel, if other units have taken these plots. A settler keeps its spacing from them.
    args: {id: UnitId, avoid: optional list of Spot}
    reply: {site: optional offer of unit/move}
  unit_options:
    doc: One unit and what its panel offers.
    args: {id: UnitId}
    reply: UnitOptions
  unit_aims:
    doc: Where a unit can do a mission, as the targets view has it.
    args: {id: UnitId, mission: optional Mission}
    reply:
      mission: Mission
      plots: optional list of offer of unit/mission
      sites: optional list of offer of unit/move
      why: optional text
