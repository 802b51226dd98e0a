# yaml-language-server: $schema=../schema.json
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
      peace_with: The giver makes peace with the player in name. Retail game only.
      vote: The giver's delegates vote for choice on the resolution in name. Retail game only.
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
