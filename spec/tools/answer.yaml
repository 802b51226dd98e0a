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

types:
  Choice:
    doc: One of the options on offer, in any letter case. TECH_ or UNIT_ may come before a name.
    type: text
    max: 200
