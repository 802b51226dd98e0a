# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
tools:
  turn:
    position: 3
    effect: destructive
    attention: peripheral
    doc: >-
      Play your civilization in Civilization V. Begin, or resume after losing your context, with
      status, detail full, get_diary and reference book playbook. A usual turn is one call: finish,
      with your orders and diary. Open decisions (todo) hold the turn; numbers in choices are turns.
      Any call in a reply is a legal order: send it unchanged, or swap in one of its choices. The
      ids in a threat's hit_by can attack it, with units attack. In orders, city id 0 is the city
      just founded. With every tool, a refusal (ok false) changed nothing, and its example works if
      copied; a long reply carries next, the read that fetches the rest.
    selectors: {action: unknown_action}
    params:
      action: optional text
      turn: {type: optional int, doc: The turn that finish ends}
      orders: {type: optional list of call of order, doc: "Calls of order, as {to, id, action, args}"}
      answers: {type: optional list of call of answer, doc: "Calls of answer, run first"}
      diary: optional Diary
      skip_idle: {type: optional bool, doc: Pass idle units and city strikes}
      quiet_turns: {type: optional int, doc: "Also end up to N more turns, until you are needed"}
      wake_on: {type: optional list of text, doc: Words in the news that end quiet turns}
      stop_on_refusal: {type: optional bool, doc: "false: skip only what depends on a refused order"}
      detail: optional text
      action_id: optional text
      args: optional map of any
    calls:
      status:
        category: query
        doc: The briefing. With detail full, it restates the empire for a model that lost its context.
        note: the briefing; detail full restates everything
        needs: [standing, decisions, questions, geometry, cities, units, sight, enemy_cities, travellers, rules]
        full_needs: [empire, civs, deals, atlas, screen/domination, screen/spaceship, culture_race, congress, turn_limit]
        args: {detail: optional Detail, offset: optional Offset}
        reply: Briefing
      play:
        category: turn
        doc: Run answers, then orders, and return the briefing. Off my turn, the orders wait for it.
        note: run answers, then orders
        continues: turn/status
        args:
          turn: {type: optional OpenTurn, doc: "If given, it must be the open turn."}
          answers: optional list of call of answer
          orders: optional list of call of order
          stop_on_refusal:
            type: optional bool
            doc: >-
              Left out or true, a refusal ends the batch. With false, the batch goes on, without the
              later orders to the same unit or player.
          action_id: optional ActionId
        reply: TurnOutcome
        example:
          orders: [{to: empire, action: research, args: {tech: Pottery}}]
      finish:
        category: turn
        doc: >-
          Run answers and orders, write the diary, end the turn if no decision is open, and return
          the next briefing. A promotion, a strike or an idle unit that the batch itself brought
          about waits for the next turn, and a city that it left with nothing to build starts the
          suggested item. Once the turn has ended, the identical call only resumes the wait.
        note: play, end the turn and return the next briefing; needs turn and diary
        continues: turn/status
        args:
          turn: OpenTurn
          answers: optional list of call of answer
          orders: optional list of call of order
          diary: {type: optional Diary, doc: Required unless the server runs with --diary optional.}
          stop_on_refusal: {type: optional bool, doc: "As for play. With false, a refusal does not keep the turn open."}
          skip_idle: {type: flag, doc: Pass the idle units and the cities that could strike.}
          quiet_turns:
            type: optional QuietTurns
            doc: >-
              End up to this many further turns. They stop, and woke says why, at a decision, an
              enemy that calls for one, a wound or a loss, war or peace, a fall in happiness, or an
              urgent alert. The units that skip_idle passed do not stop them.
          wake_on: {type: optional list of WakeWords, doc: Quiet turns also stop at news that holds one of these.}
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
      wait:
        category: turn
        doc: Return the briefing once it is my turn or I am asked something.
        note: use while my_turn is false and nothing is asked
        continues: turn/status
        reply: Briefing
      release:
        category: turn
        doc: Give up this turn's claim, so that another client of my seat can give orders.
        note: let another client of your seat act this turn
        reply: {ok: bool}

refusals:
  depends_on_refused:
    doc: With stop_on_refusal false, an earlier order of the batch to the same unit, city or player was refused.
    text: "skipped, because orders[{row}] was refused"

types:
  OpenTurn:
    doc: The number of the turn that is open.
    type: int
    min: 0
    max: 100000
    listed_by: {read: turn/status, field: turn}
  QuietTurns: {doc: A number of turns., type: int, min: 0, max: 100}
  WakeWords: {doc: "Words to look for, in any letter case.", type: text, max: 100}
  Reflection: {doc: A few sentences of the player's own., type: text, placeholder: "(write this)"}
  Diary:
    doc: The player's reflections on one turn.
    fields:
      tactical: {type: Reflection, doc: What happened}
      strategic: {type: Reflection, doc: How you stand against rivals}
      tooling: {type: Reflection, doc: What the tools made hard}
      planning: {type: Reflection, doc: Your next turns}
      hypothesis: {type: Reflection, doc: A checkable prediction}
  TurnOutcome:
    doc: What a batch did, and the briefing after it.
    extends: Briefing
    fields:
      ended:
        type: bool
        doc: Whether this call ended the turn. The retail game can hand one back, so there the next must have begun.
      results:
        type: optional list of any
        doc: >-
          The reply to each answer and order that ran, in sequence. Once the turn has ended, a
          success leaves out moves, doing, and the place at which a move arrived. In a very long
          batch, it is only {ok: true}.
      skipped: {type: optional int, doc: How many calls after a refusal did not run.}
      replayed: flag
