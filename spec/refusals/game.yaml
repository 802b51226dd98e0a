# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
# What the seat and the games refuse.
refusals:
  not_allowed:
    doc: A rule of the game forbids it now.
    text: "{reason}"
  cannot_afford:
    doc: It costs more than you have.
    text: "{thing} needs {cost} {currency}; you have {have}"
  no_moves:
    doc: The unit has used up this turn's moves.
    text: "{unit} has no moves left this turn"
  off_map:
    doc: The plot is outside the map.
    text: "({x},{y}) is off the map: x runs from 0 to {last_x}, y from 0 to {last_y}"
  no_path:
    doc: The unit knows no way to the plot.
    text: "{unit} cannot get to ({x},{y}): {reason}"
  wrong_plot:
    doc: The mission named a plot on which the unit does not stand.
    text: "{unit} stands at ({at_x},{at_y}), not ({x},{y})"
  not_my_turn:
    doc: The rivals are moving.
    text: "it is not your turn; turn wait returns when it is"
  claim_held:
    doc: Another client of this seat changed something first this turn.
    text: >-
      another client of this seat holds this turn's claim, until it ends the turn, releases it or
      is idle for {seconds} more seconds; you can still read
  wrong_turn:
    doc: The turn named is not the open one.
    text: "turn {named} is not open; {instead}"
  game_over:
    doc: The game has ended. Reads still work.
    text: "the game is over; turn status tells who won"
  action_id_used:
    doc: The action_id was used with other arguments, or more than a turn ago.
    text: "this action_id was used on turn {turn} {how}; send a fresh one"
  game_unavailable:
    doc: The game cannot be opened or reached. The text says what its operator should do.
    text: "{reason}"
