# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
targets:
  city_state:
    doc: A city-state that I have met.
    id: CityStateId
    verbs:
      gift_gold:
        doc: Give 250, 500 or 1000 gold for influence.
        args: {amount: Amount}
        offers: {influence: {type: int, doc: The influence that it gains.}}
        reply: Favor
        example: {id: 3, amount: 250}
      gift_unit:
        doc: Give a unit away. In the embedded game it must stand in the city-state's land.
        drastic: true
        args: {unit: UnitId}
        offers: {}
        reply: Favor
        example: {id: 3, unit: 2}
      gift_improvement:
        doc: Pay to improve a resource in an allied city-state's land.
        gaps: {citar: it has no such gift}
        args: {x: X, y: Y}
        offers: {cost: int}
        reply: {improvement: text, cost: int}
        example: {id: 3, x: 12, y: 9}
      pledge:
        doc: Pledge to protect it, which raises the level at which influence rests.
        offers: {}
        reply: Favor
        example: {id: 3}
      revoke_pledge:
        doc: Take the pledge back. In the embedded game that costs influence.
        offers: {}
        reply: Favor
        example: {id: 3}
      bully_gold:
        doc: Take gold as tribute, at a cost in influence.
        drastic: true
        offers: {gold: int}
        reply: Tribute
        example: {id: 3}
      bully_unit:
        doc: Take a worker as tribute, at a great cost in influence.
        drastic: true
        offers: {}
        reply: Tribute
        example: {id: 3}
      declare_war:
        doc: Declare war on it.
        drastic: true
        offers: {}
        reply: WarDeclared
        example: {id: 3}
      make_peace:
        doc: End the war, unless its ally is still at war with me.
        offers: {}
        reply: Favor
        example: {id: 3}

types:
  CityStateStatus:
    doc: How a city-state regards me.
    enum: [war, angry, neutral, friend, ally]
  Favor:
    doc: Where I stand with a city-state.
    fields:
      influence: int
      status: CityStateStatus
      pledged: {type: flag, doc: I have pledged to protect it.}
  Tribute:
    doc: What a city-state handed over, and where I now stand with it.
    extends: Favor
    fields:
      gold: optional int
      unit: optional Unit
