# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
targets:
  city:
    doc: One of my cities.
    id: CityId
    verbs:
      produce:
        doc: Build this instead of the current item, or with append, after the queue.
        args: {item: Item, append: flag}
        offers: {kind: ItemKind, cost: optional Natural, turns: optional Natural}
        reply: ProductionQueue
        example: {id: 20, item: Scout}
        effects:
          - shows: {screen.queue: reply.queue, city.producing: reply.queue.first, city.turns: reply.turns}
          - when: {args.append: false}
            shows: {city.producing: args.item, offered: true}
            at_most: {screen.queue.count: before.screen.queue.count}
            unless: {before.screen.queue: false}
          - when: {args.append: false}
            shows: {city.producing: args.item, screen.built.need: offer.cost}
          - when: {args.append: true}
            holds: {screen.queue: args.item}
          - when: {args.append: true, before.screen.built: true}
            shows: {city.producing: before.city.producing}
            rises: {screen.queue.count: 1}
        touches: [economy]
        tries:
          - each: {town: cities, row: {in: city/production.produce, args: {id: town.id}}}
            args: {id: town.id, item: row.call.item}
            with: {append: true}
          - {each: {town: cities}, args: {id: town.id, item: town.producing}, when: {town.producing: true}, with: {append: true}}
      purchase:
        doc: Buy a unit or building now, with gold unless told otherwise.
        args: {item: Item, yield_type: {type: Currency, default: gold}}
        offers: {cost: Natural}
        reply:
          cost: Natural
          left: Natural
          unit: {type: optional Unit, doc: The unit that was bought.}
          idle: {type: flag, doc: The city has nothing to build.}
        example: {id: 20, item: Warrior}
        effects:
          - {when: {args.yield_type: [gold]}, falls: {empire.gold: reply.cost}, shows: {empire.gold: reply.left}}
          - {when: {args.yield_type: [faith]}, falls: {empire.faith: reply.cost}, shows: {empire.faith: reply.left}}
          - shows: {offered: true}
          - shows: {reply.cost: offer.cost}
          - when: {reply.unit: true}
            let: {bought: {in: units, row: {id: reply.unit.id}}}
            appears: [bought]
            shows: {bought: reply.unit, bought.type: args.item, bought.x: city.x, bought.y: city.y, screen.queue: before.screen.queue}
          - when: {reply.unit: false}
            holds: {screen.buildings: args.item}
            lacks: {before.screen.buildings: args.item}
            touches: [production, city.damage, scores]
          - {when: {reply.idle: true}, shows: {screen.queue: false}}
          - {when: {reply.idle: false}, shows: {screen.queue: true}}
          - refused: cannot_afford
            let:
              price:
                in: city/production.prices
                args: {id: args.id, item: args.item}
                row: {yield_type: args.yield_type}
            shows: {refusal.cost: price.cost, refusal.currency: args.yield_type}
          - {refused: cannot_afford, when: {args.yield_type: [gold]}, shows: {refusal.have: empire.gold}}
          - {refused: cannot_afford, when: {args.yield_type: [faith]}, shows: {refusal.have: empire.faith}}
        touches: [economy]
        tries:
          - each: {town: cities, price: {in: city/production.prices, args: {id: town.id}}}
            args: {id: town.id, item: price.item, yield_type: price.yield_type}
          - each: {town: cities, row: {in: city/production.produce, args: {id: town.id}}}
            let: {sold: {in: city/production.purchase, args: {id: town.id}}}
            when: {sold: false}
            args: {id: town.id, item: row.call.item}
      dequeue:
        doc: Take an item off the queue. Production already put into it is kept.
        args: {index: QueueIndex}
        offers: {item: text}
        reply: ProductionQueue
        example: {id: 20, index: 1}
        effects:
          - shows: {screen.queue: reply.queue, city.producing: reply.queue.first, city.turns: reply.turns}
            falls: {screen.queue.count: 1}
          - {when: {args.index: 0}, unless: {reply.queue: false}, holds: {before.screen.queue: reply.queue}}
          - {unless: {args.index: 0}, shows: {city.producing: before.city.producing}}
        touches: [economy]
        tries:
          - each: {town: cities}
            let: {queue: {in: city/screen.queue, args: {id: town.id}}}
            args: {id: town.id, index: queue.count}
            outcome: not_allowed
          - {each: {town: {in: cities, where: {producing: true, status: false}}}, args: {id: town.id, index: 0}, outcome: done}
      sell_building:
        doc: Sell a building for gold, and stop paying for it. One a turn in each city.
        drastic: true
        gaps: {citar: its buildings cannot be sold}
        args: {item: Item}
        offers: {gold: int, upkeep: optional int}
        reply: {gained: Natural, gold: int}
        example: {id: 20, item: Barracks}
        effects:
          - rises: {empire.gold: reply.gained}
            shows: {empire.gold: reply.gold}
            lacks: {screen.buildings: args.item}
          - shows: {reply.gained: offer.gold}
        touches: [economy, scores]
      buy_plot:
        doc: Buy an unowned plot next to the city's borders.
        args: {x: X, y: Y}
        offers: {cost: Natural, yields: Yields, resource: optional text}
        reply: {cost: Natural, left: Natural}
        example: {id: 20, x: 12, y: 9}
        effects:
          - {when: {reply.news: false}, falls: {empire.gold: reply.cost}}
          - shows: {empire.gold: reply.left, plot.owner: empire.name, before.plot.owner: false, offered: true}
          - shows: {reply.cost: offer.cost, plot.resource: offer.resource}
          - {refused: cannot_afford, shows: {refusal.have: empire.gold}, at_least: {refusal.cost: refusal.have}}
          - {when: {reply.news: true}, touches: [everything]}
        touches: [economy, scores]
        tries:
          - each:
              town: cities
              near: {in: map/window.plots, args: {x: town.x, y: town.y, radius: 2}, where: {owner: false}}
            let: {for_sale: {in: city/screen.buy, args: {id: town.id}}}
            when: {for_sale: false}
            args: {id: town.id, x: near.x, y: near.y}
      specialist:
        doc: Add or remove one specialist. They then stay as set, until governor names a focus.
        args: {item: Specialist, add: bool}
        offers: {yields: {type: Yields, doc: Of one such specialist.}}
        reply: Citizens
        example: {id: 20, item: Scientist, add: true}
        effects:
          - let: {seated: {in: screen.specialists, row: {key: args.item}}}
            when: {args.add: true}
            rises: {seated.value: 1}
          - let: {seated: {in: screen.specialists, row: {key: args.item}}}
            when: {args.add: false}
            falls: {seated.value: 1}
          - shows: {screen: reply, offered: true}
        touches: [economy]
      work_plot:
        doc: Lock a citizen to a plot, or with locked false, leave the plot to the governor.
        args: {x: X, y: Y, locked: {type: bool, default: true}}
        offers: {yields: Yields, resource: optional text, worked: flag}
        reply: Citizens
        example: {id: 20, x: 12, y: 9}
        effects:
          - let:
              lock: {in: screen.locked, row: {x: args.x, y: args.y}}
              work: {in: screen.worked, row: {x: args.x, y: args.y}}
            when: {args.locked: true}
            shows: {lock: true, work: true}
          - let: {lock: {in: screen.locked, row: {x: args.x, y: args.y}}}
            when: {args.locked: false}
            shows: {lock: false}
          - shows: {screen: reply}
        touches: [economy]
      governor:
        doc: Say what the city's citizens should favour, and whether it may grow.
        args: {focus: optional CityFocus, avoid_growth: optional bool}
        offers: {current: flag}
        reply: Governed
        example: {id: 20, focus: production}
        effects:
          - {when: {args.focus: [balanced]}, shows: {screen.focus: false}}
          - {when: {args.focus: true}, unless: {args.focus: [balanced]}, shows: {screen.focus: args.focus}}
          - {when: {args.focus: true}, shows: {reply.focus: args.focus}}
          - {when: {args.focus: false}, shows: {screen.focus: before.screen.focus, screen.avoid_growth: args.avoid_growth}}
          - shows: {screen.avoid_growth: reply.avoid_growth, city.yields: reply.yields, city.grows_in: reply.grows_in}
        touches: [economy]
        tries:
          - {each: {town: cities}, args: {id: town.id}, outcome: not_allowed}
      status:
        doc: Decide what becomes of a captured city.
        drastic: true
        args: {status: CityFate}
        offers: {returns_to: {type: optional text, doc: Who would get a liberated city.}}
        reply:
          owner: text
          status: optional CityCondition
          happiness: {type: int, doc: The empire's.}
        example: {id: 20, status: annex}
        effects:
          - shows: {empire.happiness: reply.happiness, city.status: reply.status, offered: true}
          - {unless: {args.status: [liberate]}, shows: {reply.owner: empire.name}}
          - {when: {args.status: [puppet]}, shows: {city.status: [puppet]}}
          - {when: {args.status: [raze]}, shows: {city.status: [razing]}}
          - {when: {args.status: [annex, stop_razing]}, lacks: {city.status: [puppet, razing]}}
          - {when: {args.status: [liberate]}, gone: [city], touches: [everything]}
        touches: [economy, production, empire.next_policy, scores]
      strike:
        doc: Bombard an enemy in range, once a turn.
        args: {x: X, y: Y}
        offers:
          target: text
          owner: text
          hp: HitPoints
          damage: {type: Natural, doc: Expected.}
          kills: {type: flag, doc: The target dies even with the worst luck.}
        reply:
          target: text
          damage: Natural
          hp: {type: optional HitPoints, doc: What the target has left.}
          killed: flag
        example: {id: 20, x: 12, y: 9}
        effects:
          - shows: {reply.target: offer.target, before.foe.hp: offer.hp, before.foe.owner: offer.owner}
          - {within: 20, shows: {reply.damage: offer.damage}}
          - when: {reply.killed: false}
            falls: {foe.hp: reply.damage}
            shows: {foe.hp: reply.hp}
          - when: {reply.killed: true}
            falls: {plot.units.count: 1}
            shows: {reply.damage: before.foe.hp, reply.hp: false}
          - let: {strikes: {in: city/strikes.targets, args: {id: args.id}}}
            gone: [strikes]
        touches: [economy, empire.culture, empire.faith]
        tries:
          - each: {town: cities, victim: {in: city/strikes.targets, args: {id: town.id}}}
            when: {victim.damage: victim.hp}
            args: {id: town.id, x: victim.call.x, y: victim.call.y}
      great_work:
        doc: Swap what two great work slots of one kind hold. The second is in this city unless to_city is given.
        gaps: {citar: it has no great works}
        args:
          building: Item
          slot: SlotNumber
          to_city: optional CityId
          to_building: Item
          to_slot: SlotNumber
        offers: {work: {type: text, doc: "What moves; each work is offered one other slot."}}
        reply: {slots: {type: list of WorkSlot, doc: The two slots afterwards.}}
        example: {id: 20, building: Palace, slot: 0, to_building: Museum, to_slot: 1}
        effects:
          - holds: {screen/culture_works.slots: reply.slots}
          - let:
              source: {in: screen/culture_works.slots, row: {city: args.id, building: args.building, slot: args.slot}}
              target: {in: reply.slots, row: {building: args.to_building, slot: args.to_slot}}
            shows: {target.work: before.source.work}
        touches: [economy]
        tries:
          - each:
              full: {in: screen/culture_works.slots, where: {work: true}}
              empty: {in: screen/culture_works.slots, where: {work: false, holds: full.holds}}
            args: {id: full.city, building: full.building, slot: full.slot, to_city: empty.city, to_building: empty.building, to_slot: empty.slot}
            outcome: done

types:
  ItemKind:
    doc: What sort of thing a city builds.
    enum: [unit, building, wonder, project, process]
  QueueIndex: {doc: "A place in the queue, where 0 is being built.", type: int, min: 0, max: 99}
  SlotNumber: {doc: "A great work slot in its building, from 0.", type: int, min: 0, max: 9}
  Specialist: {doc: A kind of specialist., type: text, names: specialist, prefixes: [SPECIALIST]}
  CityFocus:
    doc: What a city's governor favours.
    enum:
      - balanced
      - food
      - production
      - gold
      - science
      - culture
      - faith
      - great_people
      - gold_growth
      - production_growth
    lacking: {citar: [great_people]}
    prefixes: [CITY_AI_FOCUS_TYPE]
  CityFate:
    doc: What to do with a captured city.
    enum: [annex, puppet, raze, stop_razing, liberate]
  ProductionQueue:
    doc: What a city will build, in order.
    fields:
      queue: list of text
      turns: {type: optional Natural, doc: Until the first is finished.}
  Citizens:
    doc: Where a city's citizens work, and what comes of it.
    fields:
      yields: {type: Yields, doc: Food is the surplus.}
      grows_in: optional Positive
      turns: {type: optional Natural, doc: Until the current item is finished.}
      specialists: optional map of int
      locked: optional list of Spot
  Governed:
    doc: A governor's orders, and what comes of them.
    extends: Citizens
    fields:
      focus: text
      avoid_growth: flag
