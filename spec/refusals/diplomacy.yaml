# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
# What deals, votes and answers are refused for.
refusals:
  not_on_offer:
    doc: The choice is not one of those open now.
    text: "{name} cannot be {got} now; the nearest is {nearest}"
  repeated_item:
    doc: A deal holds the same thing twice.
    text: "the deal holds {item} twice; list each thing once"
  not_tradable:
    doc: An item cannot be part of this deal.
    text: "{item} cannot be traded: {reason}"
  war_too_short:
    doc: The war has not lasted long enough for peace.
    text: "a war lasts at least {turns} turns; peace is possible from turn {turn}"
