# yaml-language-server: $schema=../codegen/civseat_codegen/schema.json
# A refusal's example keeps every argument of an order, but for these, which the game may replace.
substitutes:
  order/unit/move:
    action: An attack on the plot, or an aircraft's rebase to it.
    x: &beside A plot beside a goal that is taken, or at the edge of the map.
    y: *beside
  order/city/produce: &own_version
    item: My civilization's own version of it.
  order/city/purchase: *own_version
  order/civ/propose_deal: &peace
    items: >-
      The peace that a deal in wartime needs is added. An amount falls to what its giver has,
      unless I would then pay as much for less.
  order/civ/negotiate: *peace
  order/civ/peace: *peace
  answer:
    <<: *peace
    choice: An answer that lists items is a counter.
  order/league/vote:
    votes: All of them, in a game that casts them together.
  order/spy/move:
    diplomat: A plain spy, in a game without diplomats.
    recall: Dropped when a plot is named too.
