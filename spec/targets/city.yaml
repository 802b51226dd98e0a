# yaml-language-server: $schema=../schema.json
targets:
  city:
    doc: One of my cities.
    id: CityId
    verbs:
      produce:
        doc: Build this instead of the current item, or with append, after the queue.
        args: {item: Item, append: flag}
        offers: {kind: ItemKind, cost: optional int, turns: optional int}
        reply: {queue: list of text, turns: {type: optional int, doc: Until the first is finished.}}
        example: {id: 20, item: Scout}
      purchase:
        doc: Buy a unit or building now, with gold unless told otherwise.
        args: {item: Item, yield_type: {type: Currency, default: gold}}
        offers: {cost: int}
        reply:
          cost: int
          left: int
          unit: {type: optional Unit, doc: The unit that was bought.}
        example: {id: 20, item: Warrior}

types:
  ItemKind:
    doc: What sort of thing a city builds.
    enum: [unit, building, wonder, project, process]
