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
        seat_offers: true
        reply: DealResult
        example:
          id: 1
          items: [{side: give, kind: gold, amount: 100}, {side: get, kind: resource, name: Silk}]
        effects:
          - when: {reply.outcome: [accepted], args.items.count: 1, args.items.first.kind: [research_agreement]}
            games: [citar]
            let: {catalog: {in: civ/trade_catalog, args: {id: args.id}}}
            falls: {empire.gold: before.catalog.research_agreement_cost}
          - when: {reply.outcome: [accepted], args.items.count: 1, args.items.first.kind: [gold], args.items.first.side: [give]}
            falls: {empire.gold: args.items.first.amount}
          - when: {reply.outcome: [accepted]}
            let: {deals: {in: screen/deals.deals, where: {civ: args.id}}}
            each: {item: {in: args.items, where: {kind: [gold_per_turn, resource, open_borders]}}}
            holds: {deals.items.kind: item.kind, deals.items.side: item.side, deals.items.name: item.name}
          - when: {reply.outcome: [accepted], item.side: [give]}
            games: [citar]
            each: {item: {in: args.items, where: {kind: [city]}}}
            lacks: {cities.name: item.name}
          - {when: {reply.outcome: [accepted]}, touches: [everything]}
          - {when: {reply.outcome: [countered]}, shows: {reply.call.id: args.id, reply.call.action: [propose_deal]}}
          - {unless: {reply.outcome: [countered]}, shows: {reply.call: false}}
        tries:
          - each:
              other: {in: civs, where: {minor: false, at_war: false}}
              item: {in: civ/trade_catalog.items, args: {id: other.id}}
            args: {id: other.id, items: item}
            outcome: done
          - each: {other: {in: civs, where: {minor: false, at_war: false}}}
            args: {id: other.id}
            with: {items: [{side: give, kind: gold, amount: 1}, {side: give, kind: gold, amount: 1}]}
            outcome: repeated_item
          - each: {other: {in: civs, where: {minor: false, at_war: false}}}
            args: {id: other.id}
            with: {items: [{side: give, kind: gold, amount: 1000000}]}
            outcome: not_tradable
      negotiate:
        doc: Ask what would make a deal work. Nothing changes hands.
        args: {items: list of DealItem}
        offers: {}
        seat_offers: true
        reply:
          acceptable: {type: bool, doc: They would take the deal as it was put.}
          call:
            type: optional call of order
            doc: The deal, evened out so that they take it. Left out if nothing would do.
        example: {id: 1, items: [{side: get, kind: resource, name: Silk}]}
        effects:
          - {when: {reply.call: true}, shows: {reply.call.id: args.id, reply.call.action: [propose_deal]}}
          - {when: {reply.acceptable: true}, shows: {reply.call: true}}
          - when: {args.items.first.kind: [gold], args.items.first.side: [give], args.items.count: 1}
            shows: {reply.acceptable: true}
        touches: []
        tries:
          - each:
              other: {in: civs, where: {minor: false, at_war: false}}
              item: {in: civ/trade_catalog.items, args: {id: other.id}, where: {kind: [gold, resource, embassy]}}
            args: {id: other.id, items: item}
            outcome: done
      peace:
        doc: Offer peace, with further terms if you like.
        args: {items: optional list of DealItem}
        offers: {}
        reply: DealResult
        example: {id: 1}
        effects:
          - shows: {before.player.at_war: true}
          - when: {reply.outcome: [accepted]}
            shows: {player.at_war: false, rival.treaty_until: true}
            touches: [everything]
          - {unless: {reply.outcome: [accepted]}, shows: {player.at_war: true}}
          - {refused: war_too_short, shows: {refusal.turn: rival.peace_from}}
        tries:
          - each: {enemy: {in: civs, where: {minor: false, at_war: true}}}
            args: {id: enemy.id}
          - each:
              enemy: {in: civs, where: {minor: false, at_war: true}}
              item: {in: civ/trade_catalog.items, args: {id: enemy.id}, where: {kind: [gold], side: [give]}}
            args: {id: enemy.id, items: item}
            outcome: done
      demand:
        doc: Ask for items and give nothing. Each item's side is get.
        drastic: true
        args: {items: list of DealItem}
        reply: DealResult
        example: {id: 1, items: [{side: get, kind: gold, amount: 50}]}
        effects:
          - when: {reply.outcome: [accepted], args.items.count: 1, args.items.first.kind: [gold]}
            rises: {empire.gold: args.items.first.amount}
          - {when: {reply.outcome: [accepted]}, touches: [everything]}
          - shows: {reply.outcome: [accepted, declined, pending], player.at_war: false}
            lacks: {args.items.side: [give]}
        touches: []
        tries:
          - each:
              other: {in: civs, where: {minor: false, at_war: false}}
              item: {in: civ/trade_catalog.items, args: {id: other.id}, where: {side: [get], kind: [gold, resource]}}
            args: {id: other.id, items: item}
            outcome: done
          - each: {other: {in: civs, where: {minor: false, at_war: false}}}
            args: {id: other.id}
            with: {items: [{side: give, kind: gold, amount: 5}]}
            outcome: not_allowed
      friendship:
        doc: Offer a declaration of friendship.
        offers: {}
        reply: DealResult
        example: {id: 1}
        effects:
          - shows: {before.rival.friend: false}
          - {when: {reply.outcome: [accepted]}, shows: {rival.friend: true}, touches: [screen/deals, economy]}
          - {unless: {reply.outcome: [accepted]}, shows: {rival.friend: false}}
      declare_war:
        doc: Declare war. The view war tells beforehand what that would bring about.
        drastic: true
        offers: {}
        reply: WarDeclared
        example: {id: 1}
        effects:
          - shows: {player.at_war: true, before.player.at_war: false, rival.peace_from: reply.peace_from}
            holds: {reply.enemies: player.name}
          - let: {outlook: {in: civ/war, args: {id: args.id}}}
            holds: {reply.enemies: before.outlook.brings_in}
          - each: {enemy: reply.enemies}
            let: {named: {in: civs, row: {name: enemy}}}
            shows: {named.at_war: true, before.named.at_war: false}
        touches: [units, economy, screen/deals]
      denounce:
        doc: Denounce them before the world, which ends any friendship.
        drastic: true
        offers: {}
        reply: {denounced: text}
        example: {id: 1}
        effects:
          - shows: {rival.denounced: true, before.rival.denounced: false, rival.friend: false, reply.denounced: player.name}
        touches: [screen/deals, economy]
      event:
        doc: Make a statement on the leader screen.
        gaps: {citar: its leaders hear only deals}
        args:
          event: Statement
          against: {type: optional CivId, doc: The third party of a joint war or of an intrigue.}
        offers: {}
        reply: {said: {type: text, doc: The leader's reply.}}
        example: {id: 1, event: dont_settle}
        effects:
          - shows: {reply.said: true}
          - {when: {args.event: [joint_war]}, touches: [everything]}
        touches: []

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
