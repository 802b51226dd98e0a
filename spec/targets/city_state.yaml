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
        effects:
          - falls: {empire.gold: args.amount}
            shows: {minor: reply, offered: true}
          - {within: 1, rises: {minor.influence: offer.influence}}
          - {refused: cannot_afford, shows: {refusal.have: empire.gold, refusal.cost: args.amount}}
        touches: [economy]
        tries:
          - {each: {town: {in: civs, where: {minor: true}}}, args: {id: town.id}, with: {amount: 1000}}
      gift_unit:
        doc: Give a unit away. In the embedded game it must stand in the city-state's land.
        drastic: true
        args: {unit: UnitId}
        offers: {}
        reply: Favor
        example: {id: 3, unit: 2}
        effects:
          - let: {gift: {in: units, row: {id: args.unit}}}
            gone: [gift]
            shows: {minor: reply, offered: true}
          - {games: [citar], rises: {minor.influence: true}}
        touches: [economy, scores]
      gift_improvement:
        doc: Pay to improve a resource in an allied city-state's land.
        gaps: {citar: it has no such gift}
        args: {x: X, y: Y}
        offers: {cost: Natural}
        reply: {improvement: text, cost: Natural}
        example: {id: 3, x: 12, y: 9}
        effects:
          - falls: {empire.gold: reply.cost}
            shows: {plot.improvement: reply.improvement, reply.cost: offer.cost}
        touches: [economy]
      pledge:
        doc: Pledge to protect it, which raises the level at which influence rests.
        offers: {}
        reply: Favor
        example: {id: 3}
        effects:
          - shows: {minor.pledged: true, before.minor.pledged: false, minor: reply}
            holds: {minor.details.protectors: empire.name}
            rises: {minor.details.rests_at: true}
      revoke_pledge:
        doc: Take the pledge back. In the embedded game that costs influence.
        offers: {}
        reply: Favor
        example: {id: 3}
        effects:
          - shows: {minor.pledged: false, before.minor.pledged: true, minor: reply}
        touches: [economy]
      bully_gold:
        doc: Take gold as tribute, at a cost in influence.
        drastic: true
        offers: {gold: int}
        reply: Tribute
        example: {id: 3}
        effects:
          - rises: {empire.gold: reply.gold}
            falls: {minor.influence: true}
            shows: {minor: reply, reply.unit: false, offered: true}
          - shows: {reply.gold: offer.gold}
        touches: [economy]
      bully_unit:
        doc: Take a worker as tribute, at a great cost in influence.
        drastic: true
        offers: {}
        reply: Tribute
        example: {id: 3}
        effects:
          - let: {tribute: {in: units, row: {id: reply.unit.id}}}
            appears: [tribute]
            falls: {minor.influence: true}
            shows: {tribute: reply.unit, minor: reply, reply.gold: false, offered: true}
        touches: [economy]
      declare_war:
        doc: Declare war on it.
        drastic: true
        offers: {}
        reply: WarDeclared
        example: {id: 3}
        effects:
          - shows: {player.at_war: true, before.player.at_war: false, minor.status: [war]}
            holds: {reply.enemies: player.name}
        touches: [civs.at_war, units, economy, screen/deals]
      make_peace:
        doc: End the war, unless its ally is still at war with me.
        offers: {}
        reply: Favor
        example: {id: 3}
        effects:
          - shows: {player.at_war: false, before.player.at_war: true, minor: reply, offered: true}
        touches: [units, economy]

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
