# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
targets:
  units:
    doc: Several of my units. The seat gives each its own orders, one unit after another.
    verbs:
      mission:
        doc: Give each unit the same mission on its own plot. It is refused only if none can do it.
        needs: [unit/mission]
        args: {ids: one or more UnitId, mission: Mission}
        offers: {}
        reply:
          left_out: {type: optional map of text, doc: "By id, why a unit did not do it."}
        example: {ids: [2], mission: fortify}
        effects:
          - when: {args.mission: [fortify, sleep, heal], reply.left_out: false}
            each: {member: args.ids}
            let: {row: {in: units, row: {id: member}}}
            shows: {row.doing: args.mission, row.idle: false}
          - when: {args.mission: [skip], reply.left_out: false}
            each: {member: args.ids}
            let: {row: {in: units, row: {id: member}}}
            shows: {row.idle: false}
          - {when: {args.mission: [explore, automate, found, pillage]}, touches: [everything]}
        touches: [units.doing, units.idle, units.order]
        tries:
          - {each: {mine: units}, when: {mine.idle: true}, args: {ids: mine.id}, with: {mission: fortify}}
          - {args: {ids: units.id}, with: {mission: skip}}
      attack:
        doc: >-
          Attack one plot with each unit in the order given, until its defender falls. A unit that
          is out of range first moves to the plot from which it does best. One that is expected to
          die holds back; the unit's own mission attack does not.
        note: moves into range first, stops at the kill
        needs: [unit_options, unit/move, unit/mission]
        args: {ids: one or more UnitId, x: X, y: Y}
        offers: {}
        reply:
          fight: {type: optional Fight, doc: All the blows together.}
          hp: {type: optional map of int, doc: "By id, the health of each unit that was hurt. 0 if it died."}
          moved: {type: optional map of Headline, doc: "By id, the plot of each unit that moved."}
          city: {type: optional City, doc: The city that they took.}
          left_out: {type: optional map of text, doc: "By id, why a unit did not do it."}
        example: {ids: [2], x: 12, y: 9}
        effects:
          - when: {reply.fight: true, reply.fight.outcome: false, plot.city: false}
            shows: {foe.hp: reply.fight.target_hp}
            falls: {foe.hp: reply.fight.dealt}
          - when: {reply.fight.outcome: [killed]}
            falls: {plot.units.owner.count: true}
          - when: {reply.city: true}
            let: {taken: {in: cities, row: {x: args.x, y: args.y}}}
            appears: [taken]
          - {when: {reply.fight.outcome: true}, touches: [everything]}
        touches: [units, economy, empire.culture, empire.faith, empire.gold]
        tries:
          - each: {threat: turn/status.threats}
            when: {threat.hit_by: true}
            args: {ids: threat.hit_by.id, x: threat.x, y: threat.y}
