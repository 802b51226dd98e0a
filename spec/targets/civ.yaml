# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
targets:
  civ:
    doc: A major civilization that I have met.
    id: CivId
    verbs:
      propose_deal:
        doc: Offer a deal. The view trade_catalog lists what can be in it.
        args: {items: list of DealItem}
        offers: {}
        reply: DealResult
        example:
          id: 1
          items: [{side: give, kind: gold, amount: 100}, {side: get, kind: resource, name: Silk}]
      negotiate:
        doc: Ask what would make a deal work. Nothing changes hands.
        args: {items: list of DealItem}
        offers: {}
        reply:
          acceptable: {type: bool, doc: They would take the deal as it was put.}
          call:
            type: optional call of order
            doc: The deal, evened out so that they take it. Left out if nothing would do.
        example: {id: 1, items: [{side: get, kind: resource, name: Silk}]}
      peace:
        doc: Offer peace, with further terms if you like.
        args: {items: optional list of DealItem}
        offers: {}
        reply: DealResult
        example: {id: 1}
      demand:
        doc: Ask for items and give nothing. Each item's side is get.
        drastic: true
        args: {items: list of DealItem}
        reply: DealResult
        example: {id: 1, items: [{side: get, kind: gold, amount: 50}]}
      friendship:
        doc: Offer a declaration of friendship.
        offers: {}
        reply: DealResult
        example: {id: 1}
      declare_war:
        doc: Declare war. The view war tells beforehand what that would bring about.
        drastic: true
        offers: {}
        reply: WarDeclared
        example: {id: 1}
      denounce:
        doc: Denounce them before the world, which ends any friendship.
        drastic: true
        offers: {}
        reply: {denounced: text}
        example: {id: 1}
      event:
        doc: Make a statement on the leader screen.
        gaps: {citar: its leaders hear only deals}
        args:
          event: Statement
          against: {type: optional CivId, doc: The third party of a joint war or of an intrigue.}
        offers: {}
        reply: {said: {type: text, doc: The leader's reply.}}
        example: {id: 1, event: dont_settle}

types:
  DealSide:
    doc: Who hands an item over.
    enum:
      give: I do.
      get: They do.
      both: Each does. Treaties always bind both.
  DealKind:
    doc: What can be traded. Whatever lasts runs for the game's usual length of a deal.
    prefixes: [TRADE_ITEM]
    lacking: {citar: [peace_with, vote]}
    enum:
      gold: A lump sum, of amount.
      gold_per_turn: The amount, each turn.
      resource: The luxury or strategic resource in name, amount (default 1) of it.
      city: The city in name.
      embassy: An embassy in the giver's capital.
      open_borders: Passage through the giver's land.
      peace: A peace treaty. Every deal in wartime needs one.
      friendship: A declaration of friendship.
      research_agreement: Both pay gold now, and gain science when it ends.
      defensive_pact: Each joins a war that is declared on the other.
      war_on: The giver declares war on the player in name.
      peace_with: The giver makes peace with the player in name.
      vote: The giver's delegates vote for choice on the resolution in name.
      tech: The technology in name. Embedded game only.
      map: The giver's map. Embedded game only.
  Amount: {doc: A sum of gold or a number of resources., type: int, min: 1, max: 1000000}
  DealItem:
    doc: One line of a deal. No deal may hold the same thing twice.
    fields:
      side: DealSide
      kind: DealKind
      name: optional Choice
      amount: optional Amount
      choice: optional Choice
  DealOutcome:
    doc: What became of an offer.
    enum:
      accepted: The deal is in force.
      declined: Nothing changed hands.
      countered: Nothing changed hands, but they name other terms.
      pending: Another seat has it as a question, and the news will tell its answer.
  DealResult:
    doc: A rival's reply to my offer.
    fields:
      outcome: DealOutcome
      call: {type: optional call of order, doc: "Their counter-offer, ready to send."}
  WarDeclared:
    doc: A war has begun.
    fields:
      enemies: {type: list of text, doc: Everyone who is newly at war with me.}
      peace_from: {type: optional int, doc: The first turn on which peace is possible.}
  Statement:
    doc: What can be said to a leader.
    prefixes: [HUMAN_DISCUSSION]
    enum:
      dont_settle: Found no more cities near me.
      stop_spying: Take your spies out of my cities.
      stop_spreading_religion: Convert no more of my cities.
      stop_digging: Dig up no more of my artifacts.
      share_intrigue: My spies say that this third party plots against you.
      joint_war: Let us declare war on this third party together.
