# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
objects:
  city_state:
    doc: A city-state that I have met.
    views:
      summary:
        doc: My influence, its ally and quests, and the friendly things that I can do.
        needs: [minor, city_state/gift_gold, city_state/pledge, city_state/make_peace]
        args: {id: CityStateId}
        reply: CityStateSummary
        example: {id: 3}
      full:
        doc: The same, with its bonuses and protectors, and everything that I can do.
        needs:
          - minor
          - city_state/gift_gold
          - city_state/pledge
          - city_state/make_peace
          - city_state/gift_unit
          - city_state/revoke_pledge
          - city_state/bully_gold
          - city_state/bully_unit
          - city_state/declare_war
        args: {id: CityStateId}
        reply: CityStateFull
        example: {id: 3}

types:
  Quest:
    doc: Something that a city-state asks of me.
    fields:
      text: text
      influence: {type: optional int, doc: The reward.}
      turns_left: optional Natural
      x: optional X
      y: optional Y
  CityStateBanner:
    doc: A city-state at a glance.
    extends: Favor
    fields:
      id: int
      name: text
      trait: text
      for_250_gold: {type: int, doc: The influence that such a gift buys.}
      ally: optional text
      x: optional X
      y: optional Y
      quests: optional list of Quest
  CityStateDetails:
    doc: The rest of a city-state's screen.
    fields:
      personality: text
      rests_at: {type: int, doc: The level that my influence drifts towards.}
      friend_at: int
      ally_at: {type: int, doc: The least that an ally needs. It must also lead all rivals.}
      friend_bonus: optional list of text
      ally_bonus: optional list of text
      protectors: {type: optional list of text, doc: Those that I have met.}
  CityStateSummary:
    doc: A city-state, and the friendly things that I can do.
    extends: CityStateBanner
    fields:
      gifts: optional list of row of city_state/gift_gold
      actions: optional list of call of order
  CityStateFull:
    doc: All that I know of a city-state, and all that I can do.
    extends: CityStateSummary
    fields:
      details: CityStateDetails
      tribute: optional row of city_state/bully_gold
      improvements: optional list of row of city_state/gift_improvement

facts:
  minor:
    doc: A city-state's screen.
    args: {id: CityStateId}
    reply:
      banner: CityStateBanner
      details: CityStateDetails
      improvements: optional list of offer of city_state/gift_improvement
