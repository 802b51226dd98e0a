# yaml-language-server: $schema=../schema.json
tools:
  turn:
    position: 3
    effect: destructive
    doc: >-
      The briefing and the turn itself. For one order whose result you need first, use order
      instead. Each todo entry is an open decision with one legal call; its choices give turns to
      finish, where that applies. A batch stops at its first refusal.
    selectors: {action: unknown_action}
    params:
      action: optional text
      turn: {type: optional int, doc: The number of the turn that finish ends}
      orders: {type: optional list of call of order, doc: "Calls of order, run in sequence"}
      diary: optional Diary
      skip_idle: {type: optional bool, doc: Pass the idle units}
      action_id: optional text
      args: optional map of any
    calls:
      status:
        category: query
        doc: The briefing.
        needs: [clock, standing, decisions]
        args: {offset: optional Offset}
        reply: Briefing
      finish:
        category: turn
        doc: Run orders, write the diary, end the turn if no decision is open, return the next briefing.
        continues: turn/status
        args:
          turn: OpenTurn
          orders: optional list of call of order
          diary: {type: optional Diary, doc: Required unless the server runs with --diary optional.}
          skip_idle: flag
          action_id: optional ActionId
        reply: TurnOutcome
        example:
          turn: 1
          orders: [{to: empire, action: research, args: {tech: Pottery}}]
          diary:
            tactical: Founded the capital.
            strategic: Nobody met yet.
            tooling: Nothing was hard.
            planning: Scout the coast.
            hypothesis: A second site lies east.

types:
  OpenTurn:
    doc: The number of the turn that is open.
    type: int
    min: 0
    max: 100000
    listed_by: {read: turn/status, field: turn}
  Reflection: {doc: A few sentences of the player's own., type: text, placeholder: "(write this)"}
  Diary:
    doc: The player's reflections on one turn.
    fields:
      tactical: {type: Reflection, doc: What happened this turn}
      strategic: {type: Reflection, doc: How you stand against the rivals}
      tooling: {type: Reflection, doc: What the tools made hard}
      planning: {type: Reflection, doc: Your next turns}
      hypothesis: {type: Reflection, doc: A prediction that can be checked}
  GameOver:
    doc: How the game ended for this seat.
    fields:
      won: bool
      winner: optional text
      how: text
  Todo:
    doc: An open decision. The calls of one briefing all succeed together.
    fields:
      need: Need
      about: {type: optional text, doc: Whose decision it is.}
      call: optional call of order
      choices:
        type: optional any
        doc: >-
          Values that can replace the call's first argument: a list, or a map to the turns that
          each takes.
  Need:
    doc: A kind of decision, and the rule that picks its call.
    enum:
      research: The cheapest technology.
      policy: The first that can be adopted.
      production: The quickest building that is no wonder, or else the quickest unit.
      promotion: The first on offer.
      orders: Found a city, automate a worker, explore with a scout, or else stay put.
  Briefing:
    doc: Where the game stands, and what waits for a decision.
    fields:
      ok: bool
      turn: int
      my_turn: bool
      game_over: optional GameOver
      gold: int
      happiness: int
      yields: Yields
      todo: optional list of Todo
      news: {type: optional list of text, doc: Everything since my last finish.}
  TurnOutcome:
    doc: What a batch did, and the briefing after it.
    extends: Briefing
    fields:
      ended: {type: bool, doc: Whether this call ended the turn.}
      results: {type: optional list of any, doc: "The reply to each order that ran, in sequence."}
      skipped: {type: optional int, doc: How many orders after a refusal did not run.}
      replayed: flag

facts:
  clock:
    doc: Whose turn it is. Cheap, since every order asks.
    reply: {turn: int, my_turn: bool, game_over: optional GameOver}
  standing:
    doc: The figures at the top of the screen.
    reply: {gold: int, happiness: int, yields: Yields}
  decisions:
    doc: The legal options of each decision that keeps the turn from ending.
    reply:
      research: optional list of offer of empire/research
      policies: optional list of offer of empire/policy
      production: {type: optional list of CityOptions, doc: The cities that build nothing.}
      units: {type: optional list of UnitOptions, doc: The units that are idle or may be promoted.}
