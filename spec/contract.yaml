# yaml-language-server: $schema=../codegen/civseat_codegen/schema.json
contract:
  widest: {detail: full}
  repeat: {arg: action_id, flag: replayed}
  # What an order must leave as it was, but for its effects and its touches.
  state: [empire, units, cities, civs, spies, screen/deals]
  groups:
    # The figures that follow from what my cities and units yield and cost.
    economy:
      - empire.yields
      - empire.gold_from
      - empire.happiness
      - empire.happiness_from
      - empire.research.turns
      - empire.resources
      - empire.supply
      - cities.yields
      - cities.grows_in
      - cities.turns
      - spies.spies.coup
    scores: [empire.score, civs.score]
    production: [city.producing, city.turns]
  turns:
    number: turn/status.turn
    mine: turn/status.my_turn
    over: turn/status.game_over
    finish:
      call: turn/finish
      args:
        turn: turn/status.turn
        answers: turn/status.todo.answer
        orders: turn/status.todo.call
      with:
        skip_idle: true
        diary: {tactical: A test., strategic: A test., tooling: A test., planning: A test., hypothesis: A test.}
    answer: {call: turn/play, args: {answers: turn/status.todo.answer}}
    wait: {call: turn/wait}

# What a call's id, or its x and y, stand for.
lookups:
  unit: {in: units, row: {id: args.id}, defaults: {hp: 100}}
  panel: {in: unit/actions, args: {id: args.id}}
  city: {in: cities, row: {id: args.id}}
  screen: {in: city/screen, args: {id: args.id}}
  player: {in: civs, row: {id: args.id}}
  rival: {in: civ/summary, args: {id: args.id}}
  minor: {in: city_state/full, args: {id: args.id}}
  spy: {in: spies.spies, row: {id: args.id}}
  plot: {in: map/window.plots.first, args: {x: args.x, y: args.y, radius: 0}}
  unit_plot: {in: map/window.plots.first, args: {x: unit.x, y: unit.y, radius: 0}}
  foe: {in: plot.units, row: {hostile: true}, defaults: {hp: 100}}
  my_religion: {in: screen/religion.religions, row: {religion: screen/religion.mine}}
