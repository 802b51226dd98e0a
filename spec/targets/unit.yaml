# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
targets:
  unit:
    doc: One of my units.
    id: UnitId
    verbs:
      move:
        doc: >-
          Go to a plot, over several turns if need be; a unit with no moves left sets out next turn.
          It never starts a fight or a war, though a soldier takes an unguarded enemy civilian on
          its way. It halts when an enemy comes into sight.
        args: {x: X, y: Y}
        offers:
          turns: {type: optional Natural, doc: "Turns that a site is away, counting this one."}
          score: {type: optional int, doc: A city site's worth. Only the order of scores has meaning.}
          exposed: {type: optional int, doc: How many foes in sight could strike there next turn.}
        reply:
          x: X
          y: Y
          arrived: bool
          moves: Measure
          turns: {type: optional Natural, doc: "Further turns that it needs, by the known map."}
          stopped: {type: optional text, doc: Why it gave up short of the plot.}
        example: {id: 2, x: 12, y: 9}
        effects:
          - shows: {unit.x: reply.x, unit.y: reply.y, unit.moves: reply.moves}
            holds: {unit_plot.units.id: args.id}
          - when: {reply.arrived: true}
            shows: {unit.x: args.x, unit.y: args.y, unit.doing: false, reply.turns: false, reply.stopped: false}
            falls: {unit.moves: true}
          - {when: {unit.x: args.x, unit.y: args.y}, shows: {reply.arrived: true}}
          - when: {reply.arrived: false, reply.stopped: false}
            shows: {reply.turns: true, unit.idle: false}
            holds: {unit.doing: [move to]}
          - {when: {reply.news: true}, touches: [everything]}
        touches: [unit.idle, unit.doing, unit.order, economy]
        tries:
          - each: {mine: units, edge: {in: map/frontier.edges, where: {water: false}}}
            args: {id: mine.id, x: edge.x, y: edge.y}
          - each: {mine: {in: units, where: {idle: true}}}
            args: {id: mine.id, x: mine.x, y: mine.y}
            outcome: no_path
          - each: {mine: units, other: units}
            args: {id: mine.id, x: other.x, y: other.y}
      mission:
        doc: >-
          Do something from the unit's panel. A mission on the unit's own plot may name that plot,
          and is then refused if the unit stands elsewhere. No mission starts a war.
        args: {mission: Mission, x: optional X, y: optional Y, build: optional Build}
        offers:
          target: {type: optional text, doc: The unit or city aimed at.}
          target_hp: optional Natural
          deals: {type: optional Natural, doc: Expected damage to the target.}
          takes: {type: optional Natural, doc: "Expected damage to the unit, interception aside."}
          kills: {type: flag, doc: The target dies even with the worst luck.}
          captures: {type: flag, doc: It is expected to take the city or the civilian.}
          turns: {type: optional Natural, doc: Turns of work. Left out when it is done at once.}
          replaces: {type: optional text, doc: The improvement that a build would replace.}
          score: {type: optional int, doc: A city site's worth.}
        reply:
          doing: {type: optional text, doc: The unit's standing order now.}
          at: {type: optional Spot, doc: "Where the unit is, if the mission moved it."}
          moves: {type: optional Measure, doc: "Moves left, if the mission used any."}
          hp: {type: optional HitPoints, doc: "The unit's health, if the mission changed it."}
          gone: {type: flag, doc: The unit was used up or killed.}
          city: {type: optional City, doc: The city that it founded or took.}
          fight: optional Fight
          built: {type: optional text, doc: What it made at once.}
          turns: {type: optional Natural, doc: Turns of work left.}
          gained: {type: optional map of int, doc: "Science, production, gold, culture, tourism, influence or golden age turns."}
          stopped: {type: optional text, doc: "What the unit found, on trying, that kept it from the mission."}
        example: {id: 2, mission: fortify}
        effects:
          - {when: {reply.gone: true}, gone: [unit], touches: [economy]}
          - when: {reply.gone: false}
            shows: {unit.doing: reply.doing, unit.type: before.unit.type}
          - {when: {reply.at: true}, shows: {unit.x: reply.at.x, unit.y: reply.at.y}, touches: [economy]}
          - {when: {reply.moves: true}, shows: {unit.moves: reply.moves}, falls: {unit.moves: true}}
          - {when: {reply.hp: true}, shows: {unit.hp: reply.hp}}
          - when: {args.mission: [fortify, sleep, heal, intercept]}
            shows: {unit.doing: args.mission, unit.idle: false, unit.moves: before.unit.moves}
          - {when: {args.mission: [skip]}, shows: {unit.idle: false, unit.moves: before.unit.moves}}
          - {when: {args.mission: [wake]}, shows: {unit.doing: false, before.unit.doing: true}}
          - {when: {args.mission: [heal]}, at_most: {unit.hp: 99}}
          - when: {args.mission: [explore, automate], reply.stopped: false}
            shows: {unit.idle: false}
            touches: [economy]
          - when: {args.mission: [found], reply.stopped: false}
            let: {founded: {in: cities, row: {x: before.unit.x, y: before.unit.y}}}
            appears: [founded]
            shows: {founded: reply.city, reply.gone: true}
            touches: [economy, scores, empire.next_policy, empire.next_golden_age, empire.research]
          - when: {args.mission: [build], reply.built: false, reply.doing: true}
            holds: {unit.doing: args.build}
            shows: {reply.turns: offer.turns}
          - when: {args.mission: [build], reply.turns: false, reply.doing: false}
            let: {site: {in: map/window.plots.first, args: {x: before.unit.x, y: before.unit.y, radius: 0}}}
            shows: {reply.built: args.build, site.improvement: args.build, reply.gone: true}
            touches: [scores]
          - when: {args.mission: [build], offer.replaces: true}
            shows: {before.unit_plot.improvement: offer.replaces}
          - when: {args.mission: [pillage]}
            shows: {unit_plot.pillaged: true}
            touches: [economy]
          - when: {args.mission: [pillage, trade_mission]}
            let: {loot: {in: reply.gained, row: {key: [gold]}}}
            rises: {empire.gold: loot.value}
          - {when: {args.mission: [set_up]}, falls: {unit.moves: 1}}
          - when: {args.mission: [attack], reply.stopped: false}
            shows: {reply.fight.target: offer.target}
            touches: [economy, empire.culture, empire.faith, empire.gold]
          - doc: Luck aside. A fight that one side does not outlast is cut short.
            when: {args.mission: [attack], reply.fight.outcome: false, reply.gone: false}
            unless: {reply.fight.target_hp: 1}
            within: 20
            shows: {reply.fight.dealt: offer.deals, reply.fight.took: offer.takes}
          - when: {args.mission: [attack, air_sweep], reply.gone: false, reply.fight.outcome: false}
            falls: {unit.hp: reply.fight.took}
          - when: {args.mission: [attack], reply.fight.outcome: false, plot.city: false, plot.fog: false}
            shows: {foe.hp: reply.fight.target_hp, before.foe.hp: offer.target_hp}
            falls: {foe.hp: reply.fight.dealt}
          - when: {args.mission: [attack], reply.fight.outcome: [killed]}
            falls: {plot.units.owner.count: true}
            shows: {reply.fight.target_hp: false}
          - when: {args.mission: [attack], reply.fight.outcome: [captured]}
            shows: {offer.captures: true, foe: false}
            touches: [everything]
          - when: {args.mission: [attack], reply.city: true}
            let: {taken: {in: cities, row: {x: args.x, y: args.y}}}
            appears: [taken]
            shows: {taken.id: reply.city.id, reply.fight.outcome: [captured]}
          - when: {args.mission: [rebase, paradrop], reply.gone: false}
            shows: {unit.x: args.x, unit.y: args.y}
          - {when: {args.mission: [air_sweep], reply.gone: false}, falls: {unit.moves: true}}
          - {when: {args.mission: [nuke], reply.stopped: false}, shows: {reply.gone: true}, touches: [everything]}
          - when: {args.mission: [spaceship]}
            let: {ship: {in: screen/spaceship.ships, row: {civ: empire.name}}}
            rises: {ship.parts.value.sum: 1}
            holds: {screen/spaceship.needed.key: ship.parts.key}
          - when: {args.mission: [discover]}
            shows: {reply.gone: true}
            holds: {reply.gained.key: [science]}
            touches: [empire.research, empire.era, spies, scores]
          - when: {args.mission: [hurry]}
            let:
              town: {in: cities, row: {x: before.unit.x, y: before.unit.y}}
              works: {in: city/screen, args: {id: town.id}}
            rises: {works.built.have: reply.gained.value.sum}
          - when: {args.mission: [golden_age]}
            rises: {empire.golden_age: reply.gained.value.sum}
            touches: [empire.next_golden_age]
          - when: {args.mission: [spread_religion, remove_heresy], reply.gone: false, reply.stopped: false}
            falls: {unit.moves: true}
            touches: [economy]
          - {when: {reply.news: true}, touches: [everything]}
          - {refused: no_moves, shows: {unit.moves: 0, refusal.unit: unit.type}}
          - refused: wrong_plot
            shows: {refusal.at_x: unit.x, refusal.at_y: unit.y, refusal.x: args.x, refusal.y: args.y}
        touches: [unit.idle, unit.order]
        tries:
          - each: {mine: {in: units, where: {idle: true}}, edge: map/frontier.edges}
            unless: {mine.x: edge.x}
            args: {id: mine.id, x: edge.x, y: edge.y}
            with: {mission: sleep}
            outcome: wrong_plot
          - each: {mine: {in: units, where: {moves: 0, type: [Settler]}}}
            games: [citar]
            args: {id: mine.id}
            with: {mission: found}
            outcome: no_moves
          - each: {mine: units, edge: map/frontier.edges}
            args: {id: mine.id, x: edge.x, y: edge.y}
            with: {mission: attack}
      promote:
        doc: Take a promotion that the unit has earned.
        args: {promotion: Promotion}
        offers: {}
        reply: {promotions: list of text, hp: {type: optional HitPoints, doc: Its health if that changed.}}
        example: {id: 2, promotion: Shock I}
        effects:
          - shows: {panel.sheet.promotions: reply.promotions, offered: true}
          - {when: {reply.hp: true}, shows: {unit.hp: reply.hp}, rises: {unit.hp: true}}
          - when: {reply.hp: false}
            holds: {panel.sheet.promotions: args.promotion}
            lacks: {before.panel.sheet.promotions: args.promotion}
        touches: [unit.moves, unit.idle, unit.order]
        tries:
          - each:
              mine: units
              cure: {in: unit/actions.actions, args: {id: mine.id}, where: {promotion: [Heal Instantly]}}
            args: {id: mine.id, promotion: cure.promotion}
            outcome: done
      upgrade:
        doc: Pay gold to turn the unit into its successor, inside my borders. It ends the unit's turn.
        offers: {into: text, cost: Natural}
        reply:
          unit: {type: Unit, doc: The unit now. The retail game gives it a new id.}
          cost: Natural
          gold: {type: int, doc: Gold left.}
        example: {id: 2}
        effects:
          - let: {successor: {in: units, row: {id: reply.unit.id}}}
            shows: {successor: reply.unit, successor.moves: 0, empire.gold: reply.gold, offered: true}
            falls: {empire.gold: reply.cost}
          - shows: {reply.unit.type: offer.into, reply.cost: offer.cost}
          - {refused: cannot_afford, shows: {refusal.have: empire.gold}, at_least: {refusal.cost: refusal.have}}
        touches: [unit, economy]
        tries:
          - {each: {mine: {in: units, where: {type: [Warrior, Spearman]}}}, args: {id: mine.id}}
      disband:
        doc: Dismiss the unit for good, with any aircraft that it carries.
        drastic: true
        reply: {refund: {type: Natural, doc: Gold gained.}}
        example: {id: 2}
        effects:
          - gone: [unit]
            rises: {empire.gold: reply.refund}
        touches: [economy, scores]
      trade_route:
        doc: Send a caravan or a cargo ship on a route to the city on a plot.
        args: {x: X, y: Y, kind: optional RouteCargo}
        offers:
          city: text
          owner: text
          yields: {type: Yields, doc: What I gain a turn.}
          theirs: {type: optional Yields, doc: What the other side gains a turn.}
        reply: {city: text, kind: RouteCargo, yields: Yields, turns: {type: Natural, doc: Until the route ends.}}
        gaps: {citar: it has no caravans or cargo ships}
        example: {id: 2, x: 12, y: 9}
        effects:
          - rises: {screen/trade_routes.routes.count: 1}
            holds: {screen/trade_routes.routes.destination: reply.city}
            shows: {reply.city: offer.city, reply.yields: offer.yields}
        touches: [units, economy]
      plunder:
        doc: Plunder the enemy trade route whose caravan or cargo ship is on the unit's plot.
        offers: {}
        reply: {loot: {type: Natural, doc: Gold gained.}}
        gaps: {citar: it has no caravans or cargo ships}
        example: {id: 2}
        effects:
          - rises: {empire.gold: reply.loot}
            at_least: {reply.loot: 1}
        touches: [unit, economy]

types:
  Build:
    doc: An improvement, a route, the removal of a feature, or Repair.
    type: text
    names: build
    prefixes: [BUILD, IMPROVEMENT]
  RouteCargo:
    doc: What a trade route carries. Without it, gold abroad and food at home.
    enum: [gold, food, production]
  Fight:
    doc: How a fight went.
    fields:
      target: text
      dealt: Natural
      took: Natural
      target_hp: {type: optional Natural, doc: "What it has left, if it still stands."}
      outcome: {type: optional text, doc: "killed, captured or withdrew."}
  Mission:
    doc: What a unit's panel offers.
    prefixes: [MISSION]
    lacking: {citar: [great_work, treatise, concert_tour, repair_fleet, buy_city_state, sell_goods]}
    enum:
      found: Found a city here.
      attack: Attack the enemy on a plot, in melee, at range or from the air.
      build: Make what `build` names here. Great people and work boats do so at once, and are used up.
      fortify: Dig in until woken.
      sleep: Wait until woken.
      wake: Drop the standing order.
      skip: Wait out this turn. The unit keeps its moves and heals as if it rested.
      heal: Rest until healed.
      explore: Explore without further orders.
      automate: Improve land without further orders.
      pillage: Wreck the improvement or the route here.
      set_up: Ready a siege unit to fire. An attack does this by itself.
      air_sweep: Draw out an interceptor over a plot.
      intercept: Stand guard against air strikes until woken.
      rebase: Move an aircraft, an admiral or a trade unit to the base on a plot.
      paradrop: Jump to a plot in sight.
      nuke: Detonate over a plot. Everyone else in the blast must be at war with me already.
      spaceship: Add this part to the spaceship, in the capital.
      discover: Use up a scientist for science.
      hurry: Use up an engineer to speed this city's building or wonder.
      trade_mission: Use up a merchant, in a city-state's land, for gold and influence.
      golden_age: Use up an artist to start a golden age.
      spread_religion: Preach in the city here.
      remove_heresy: Drive other religions out of my city here.
      great_work: Use up a writer, an artist or a musician for a great work.
      treatise: Use up a writer for culture.
      concert_tour: Use up a musician, in a rival's land, for tourism.
      repair_fleet: Use up an admiral to heal the ships around it.
      buy_city_state: Use up a Merchant of Venice to make a puppet of this city-state.
      sell_goods: Sell a Nau's cargo beside foreign land.
