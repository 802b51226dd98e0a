# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
targets:
  city:
    doc: One of my cities.
    id: CityId
    verbs:
      produce:
        doc: Build this instead of the current item, or with append, after the queue.
        args: {item: Item, append: flag}
        offers: {kind: ItemKind, cost: optional int, turns: optional int}
        reply: ProductionQueue
        example: {id: 20, item: Scout}
      purchase:
        doc: Buy a unit or building now, with gold unless told otherwise.
        args: {item: Item, yield_type: {type: Currency, default: gold}}
        offers: {cost: int}
        reply:
          cost: int
          left: int
          unit: {type: optional Unit, doc: The unit that was bought.}
          idle: {type: flag, doc: The city has nothing to build.}
        example: {id: 20, item: Warrior}
      dequeue:
        doc: Take an item off the queue. Production already put into it is kept.
        args: {index: QueueIndex}
        offers: {item: text}
        reply: ProductionQueue
        example: {id: 20, index: 1}
      sell_building:
        doc: Sell a building for gold, and stop paying for it. One a turn in each city.
        drastic: true
        gaps: {citar: its buildings cannot be sold}
        args: {item: Item}
        offers: {gold: int, upkeep: optional int}
        reply: {gained: int, gold: int}
        example: {id: 20, item: Barracks}
      buy_plot:
        doc: Buy an unowned plot next to the city's borders.
        args: {x: X, y: Y}
        offers: {cost: int, yields: Yields, resource: optional text}
        reply: {cost: int, left: int}
        example: {id: 20, x: 12, y: 9}
      specialist:
        doc: Add or remove one specialist. They then stay as set, until governor names a focus.
        args: {item: Specialist, add: bool}
        offers: {yields: {type: Yields, doc: Of one such specialist.}}
        reply: Citizens
        example: {id: 20, item: Scientist, add: true}
      work_plot:
        doc: Lock a citizen to a plot, or with locked false, leave the plot to the governor.
        args: {x: X, y: Y, locked: {type: bool, default: true}}
        offers: {yields: Yields, resource: optional text, worked: flag}
        reply: Citizens
        example: {id: 20, x: 12, y: 9}
      governor:
        doc: Say what the city's citizens should favour, and whether it may grow.
        args: {focus: optional CityFocus, avoid_growth: optional bool}
        offers: {current: flag}
        reply: Governed
        example: {id: 20, focus: production}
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
      strike:
        doc: Bombard an enemy in range, once a turn.
        args: {x: X, y: Y}
        offers:
          target: text
          owner: text
          hp: int
          damage: {type: int, doc: Expected.}
        reply:
          target: text
          damage: int
          hp: {type: optional int, doc: What the target has left.}
          killed: flag
        example: {id: 20, x: 12, y: 9}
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
      turns: {type: optional int, doc: Until the first is finished.}
  Citizens:
    doc: Where a city's citizens work, and what comes of it.
    fields:
      yields: {type: Yields, doc: Food is the surplus.}
      grows_in: optional int
      turns: {type: optional int, doc: Until the current item is finished.}
      specialists: optional map of int
      locked: optional list of Spot
  Governed:
    doc: A governor's orders, and what comes of them.
    extends: Citizens
    fields:
      focus: text
      avoid_growth: flag
