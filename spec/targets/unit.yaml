# yaml-language-server: $schema=../schema.json
targets:
  unit:
    doc: One of my units.
    id: UnitId
    verbs:
      move:
        doc: Go to a plot, over several turns if need be. It never starts a fight or a war.
        args: {x: X, y: Y}
        offers: {}
        reply:
          x: X
          y: Y
          arrived: bool
          moves: number
          stopped: {type: optional text, doc: Why it gave up short of the plot.}
        example: {id: 2, x: 12, y: 9}
      mission:
        doc: >-
          Do something from the unit's panel. A mission on the unit's own plot may name that plot,
          and is then refused if the unit stands elsewhere.
        args: {mission: Mission, x: optional X, y: optional Y}
        offers: {}
        reply:
          doing: {type: optional text, doc: The unit's standing order now.}
          city: {type: optional City, doc: The city that it founded.}
        example: {id: 2, mission: fortify}
      promote:
        doc: Take a promotion that the unit has earned.
        args: {promotion: Promotion}
        offers: {}
        reply: {promotions: list of text}
        example: {id: 2, promotion: Shock I}

types:
  Mission:
    doc: What a unit's panel offers.
    prefixes: [MISSION]
    enum:
      found: Found a city here.
      fortify: Dig in until woken.
      sleep: Wait until woken, or until an enemy comes near.
      wake: Drop the standing order.
      skip: Do nothing more this turn.
      heal: Rest until healed.
      explore: Explore without further orders.
      automate: Improve land without further orders.
