# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
objects:
  city:
    doc: One of my cities.
    views:
      screen:
        attention: deliberate_scan
        doc: >-
          The city screen and its orders. A summary has the three richest plots to work and to buy;
          full has every plot, focus and sale, and where the yields come from.
        needs:
          - city_details
          - city/dequeue
          - city/specialist
          - city/status
          - city/governor
          - city/work_plot
          - city/buy_plot
          - city/sell_building
        args: {id: CityId, detail: optional Detail}
        reply: CityScreen
        example: {id: 20}
      production:
        doc: What the city can build and buy. With item, that item alone, even if it is out of reach.
        needs: [city_prices, city/produce, city/purchase]
        args: {id: CityId, item: optional Item, yield_type: optional Currency}
        reply:
          produce: list of ProductionRow
          purchase: {type: optional list of row of city/purchase, doc: What can be bought now.}
          prices: {type: optional list of ItemPrice, doc: The prices that no row above shows.}
        example: {id: 20}
      strikes:
        attention: deliberate_scan
        doc: The enemies that the city can bombard now.
        needs: [city/strike]
        args: {id: CityId}
        reply: {targets: list of row of city/strike}
        example: {id: 20}

facts:
  city_details:
    doc: What the city screen shows, without its orders.
    args: {id: CityId}
    reply: CityDetails
  city_prices:
    doc: >-
      The price of all that the city sells, whatever the treasury holds. With item, that item in
      each currency, and why it cannot be bought now.
    args: {id: CityId, item: optional Item}
    reply: list of ItemPrice

types:
  Progress:
    doc: A store that fills towards a threshold.
    fields:
      have: Natural
      need: Natural
  CityDetails:
    doc: A city in full.
    extends: City
    fields:
      hp: Positive
      strength: number
      food: {type: Progress, doc: Towards the next citizen.}
      borders: {type: Progress, doc: Culture towards the next plot.}
      built: {type: optional Progress, doc: Production put into the current item.}
      queue: optional list of text
      buildings: optional list of text
      focus: {type: optional text, doc: Left out when balanced.}
      avoid_growth: flag
      worked: optional list of Spot
      locked: {type: optional list of Spot, doc: The worked plots that the governor may not change.}
      specialists: optional map of int
      slots: {type: optional map of int, doc: "Specialist slots, filled or not."}
      great_people: {type: optional map of int, doc: Points a turn.}
      religion: {type: optional text, doc: That of the majority.}
      connected: {type: flag, doc: It has a route to the capital.}
      demands: {type: optional text, doc: The luxury that would start a celebration.}
      celebrating: {type: optional Positive, doc: Turns left.}
      sources: {type: optional map of Yields, doc: Where the yields come from.}
  CityScreen:
    doc: A city in full, with the orders open to it.
    extends: CityDetails
    fields:
      actions: {type: optional list of call of order, doc: "Queue, specialists, status and focus."}
      work: optional list of row of city/work_plot
      buy: optional list of row of city/buy_plot
      sell: optional list of row of city/sell_building
      more_plots: {type: optional Positive, doc: Rows of work and buy that only detail full lists.}
  ProductionRow:
    doc: Something to build, and what it would cost to buy instead.
    fields:
      call: call of order
      kind: ItemKind
      cost: {type: optional Natural, doc: In production.}
      turns: optional Natural
      gold: optional int
      faith: optional Natural
  ItemPrice:
    doc: What an item costs in one currency.
    fields:
      item: text
      yield_type: Currency
      cost: {type: optional Natural, doc: Left out if this currency does not buy it.}
      barred: {type: optional text, doc: Why it cannot be bought now.}
  CityOptions:
    doc: A city and what it can build.
    fields:
      name: text
      items: list of offer of city/produce
