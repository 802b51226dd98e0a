# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
tools:
  answer:
    position: 5
    effect: destructive
    attention: peripheral
    doc: >-
      Settle one question, on or off your turn; for anything else use order. Off turn, it returns the next briefing. A rival's deal also
      takes choice counter, with args.items.
    params:
      id: int
      choice: text
      args: optional map of any
      action_id: optional text
    envelope:
      action_id: optional ActionId
    may_add: Briefing
    adds:
      ok: bool
      replayed: {type: flag, doc: This is the stored reply to an earlier call.}
    call:
      category: action
      off_turn: true
      continues: turn/status
      doc: Settle one question. Off my turn, it then waits for the rivals and adds the briefing.
      args:
        id: QuestionId
        choice: Choice
        items: {type: optional list of DealItem, doc: The whole deal that a counter proposes.}
      offers: {}
      reply:
        chose: text
        outcome: {type: optional DealOutcome, doc: "What became of a deal. If countered, it is a new question."}
        items: {type: optional list of DealItem, doc: The rival's counter-offer.}
        answer: {type: optional call of answer, doc: Accepts the counter-offer.}
        unit: {type: optional Unit, doc: The unit that the answer brought.}
      example: {id: 10, choice: reject}
      effects:
        - let: {open: {in: question.questions, row: {id: args.id}}}
          gone: [open]
          shows: {reply.chose: args.choice}
        - let: {open: {in: question.questions, row: {id: args.id}}}
          when: {before.open.kind: [deal], args.choice: [reject]}
          shows: {reply.outcome: [declined], empire.gold: before.empire.gold, screen/deals: before.screen/deals}
        - let: {open: {in: question.questions, row: {id: args.id}}}
          each: {item: {in: before.open.items, where: {kind: [gold], side: [get]}}}
          when: {args.choice: [accept]}
          rises: {empire.gold: item.amount}
          shows: {reply.outcome: [accepted]}
        - {when: {reply.outcome: [countered]}, holds: {question.questions.id: reply.answer.id}}
        - let:
            open: {in: question.questions, row: {id: args.id}}
            town: {in: cities, row: {x: before.open.x, y: before.open.y}}
          when: {args.choice: [annex]}
          lacks: {town.status: [puppet, razing]}
        - let:
            open: {in: question.questions, row: {id: args.id}}
            town: {in: cities, row: {x: before.open.x, y: before.open.y}}
          when: {args.choice: [raze]}
          shows: {town.status: [razing]}
        - {when: {args.choice: [puppet]}, holds: {cities.status: [puppet]}}
        - let: {open: {in: question.questions, row: {id: args.id}}}
          when: {before.open.kind: [free_tech, steal_tech]}
          holds: {screen/tech_tree.known: args.choice}
        - let: {open: {in: question.questions, row: {id: args.id}}}
          when: {before.open.kind: [vote]}
          games: [citar]
          gone: [league.votes_left]
        - {when: {args.choice: [keep]}, shows: {units.count: before.units.count}}
        - {when: {args.choice: [return]}, falls: {units.count: 1}}
        - when: {reply.unit: true}
          let: {person: {in: units, row: {id: reply.unit.id}}}
          appears: [person]
          shows: {person: reply.unit, person.type: args.choice}
        - {unless: {args.choice: [reject, keep]}, touches: [everything]}
      touches: [economy]
      tries:
        - each: {open: {in: question.questions, where: {kind: [deal]}}}
          args: {id: open.id}
          with: {choice: counter, items: [{side: get, kind: open_borders}]}

types:
  Choice:
    doc: One of the options on offer, in any letter case. TECH_ or UNIT_ may come before a name.
    type: text
    max: 200
