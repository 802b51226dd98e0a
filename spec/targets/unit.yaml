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
          turns: {type: optional int, doc: "Turns that a site is away, counting this one."}
          score: {type: optional int, doc: A city site's worth. Only the order of scores has meaning.}
          exposed: {type: optional int, doc: How many foes in sight could strike there next turn.}
        reply:
          x: X
          y: Y
          arrived: bool
          moves: number
          turns: {type: optional int, doc: "Further turns that it needs, by the known map."}
          stopped: {type: optional text, doc: Why it gave up short of the plot.}
        example: {id: 2, x: 12, y: 9}
      mission:
        doc: >-
          Do something from the unit's panel. A mission on the unit's own plot may name that plot,
          and is then refused if the unit stands elsewhere. No mission starts a war.
        args: {mission: Mission, x: optional X, y: optional Y, build: optional Build}
        offers:
          target: {type: optional text, doc: The unit or city aimed at.}
          target_hp: optional int
          deals: {type: optional int, doc: Expected damage to the target.}
          takes: {type: optional int, doc: "Expected damage to the unit, interception aside."}
          captures: {type: flag, doc: It is expected to take the city or the civilian.}
          turns: {type: optional int, doc: Turns of work. Left out when it is done at once.}
          replaces: {type: optional text, doc: The improvement that a build would replace.}
          score: {type: optional int, doc: A city site's worth.}
        reply:
          doing: {type: optional text, doc: The unit's standing order now.}
          at: {type: optional Spot, doc: "Where the unit is, if the mission moved it."}
          moves: {type: optional number, doc: "Moves left, if the mission used any."}
          hp: {type: optional int, doc: "The unit's health, if the mission changed it."}
          gone: {type: flag, doc: The unit was used up or killed.}
          city: {type: optional City, doc: The city that it founded or took.}
          fight: optional Fight
          built: {type: optional text, doc: What it made at once.}
          turns: {type: optional int, doc: Turns of work left.}
          gained: {type: optional map of int, doc: "Science, production, gold, culture, tourism, influence or golden age turns."}
          stopped: {type: optional text, doc: "What the unit found, on trying, that kept it from the mission."}
        example: {id: 2, mission: fortify}
      promote:
        doc: Take a promotion that the unit has earned.
        args: {promotion: Promotion}
        offers: {}
        reply: {promotions: list of text, hp: {type: optional int, doc: Its health if that changed.}}
        example: {id: 2, promotion: Shock I}
      upgrade:
        doc: Pay gold to turn the unit into its successor, inside my borders. It ends the unit's turn.
        offers: {into: text, cost: int}
        reply:
          unit: {type: Unit, doc: The unit now. The retail game gives it a new id.}
          cost: int
          gold: {type: int, doc: Gold left.}
        example: {id: 2}
      disband:
        doc: Dismiss the unit for good, with any aircraft that it carries.
        drastic: true
        reply: {refund: {type: int, doc: Gold gained.}}
        example: {id: 2}
      trade_route:
        doc: Send a caravan or a cargo ship on a route to the city on a plot.
        args: {x: X, y: Y, kind: optional RouteCargo}
        offers:
          city: text
          owner: text
          yields: {type: Yields, doc: What I gain a turn.}
          theirs: {type: optional Yields, doc: What the other side gains a turn.}
        reply: {city: text, kind: RouteCargo, yields: Yields, turns: {type: int, doc: Until the route ends.}}
        gaps: {citar: it has no caravans or cargo ships}
        example: {id: 2, x: 12, y: 9}
      plunder:
        doc: Plunder the enemy trade route whose caravan or cargo ship is on the unit's plot.
        offers: {}
        reply: {loot: {type: int, doc: Gold gained.}}
        gaps: {citar: it has no caravans or cargo ships}
        example: {id: 2}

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
      dealt: int
      took: int
      target_hp: {type: optional int, doc: "What it has left, if it still stands."}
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
