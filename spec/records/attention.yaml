# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
attention:
  deliberate_scan: The model chose to look there.
  deliberate_action: It acted there.
  survey: A view of the whole map showed it.
  peripheral: It came with a list or a status.
  reactive: News or an alert named it.
  discovery: It was first revealed.

rows:
  spatial:
    file: "spatial_{run}.jsonl"
    doc: For each call that showed plots, one row for each type of attention that it gave.
    type: SpatialRow
  sight:
    file: "sight_{run}.jsonl"
    doc: >-
      One row a turn, taken with the diary's: what a human would have had on screen, and how much
      of it the model was shown.
    type: SightRow
  map:
    file: "map_{run}.jsonl"
    doc: One row for each turn on which the seat's map changed. Apply them in order.
    type: MapRow

facts:
  horizon:
    doc: What the seat has revealed and has in sight. Cheap, since every order asks.
    reply:
      width: int
      plots:
        type: text
        doc: For the plot at y * width + x, 0 if unrevealed, 1 if in fog and 2 if in sight.

types:
  SpatialRow:
    doc: The plots that one call showed, in one way.
    fields:
      game: text
      run: optional text
      turn: {type: int, doc: "When the reply went out. For an order, when it ran."}
      seq: {type: int, doc: The call's row in the log.}
      tool: text
      type: {type: text, doc: The type of attention.}
      tiles: {type: list of list of int, doc: "Sorted [x, y] pairs."}
      n_tiles: int
      ts: number
      ms: {type: number, doc: How long the call took.}
  SightRow:
    doc: The seat's sight as a turn ends. A plot was shown if a reply held it, which discovery is not.
    fields:
      game: text
      run: optional text
      turn: int
      visible: {type: list of list of int, doc: "The plots in sight, as runs of [y, first x, last x]."}
      n_visible: int
      unshown: {type: number, doc: The share of them that no reply showed this turn.}
      never_shown: {type: number, doc: The share that no reply has shown in this run.}
      unlooked: {type: number, doc: The share that the model neither scanned nor acted on this turn.}
      units: {type: list of Marker, doc: My units and those in sight.}
      threats: {type: list of SeenThreat, doc: The hostile soldiers in sight.}
  Marker:
    doc: A unit on the map.
    fields:
      type: text
      x: X
      y: Y
      owner: {type: optional text, doc: Left out for my own.}
      id: {type: optional int, doc: Only for my own.}
      hp: {type: optional int, doc: Left out at full health.}
  SeenThreat:
    doc: A hostile soldier in sight.
    extends: Marker
    fields:
      shown: {type: bool, doc: A reply held its plot this turn.}
      looked: {type: bool, doc: The model scanned or acted on its plot this turn.}
  MapRow:
    doc: The plots that look different from before, to the seat.
    fields:
      game: text
      run: optional text
      turn: int
      width: int
      height: int
      y_grows_north: bool
      plots: list of MapPlot
  MapPlot:
    doc: A revealed plot, as last seen.
    fields:
      x: X
      y: Y
      terrain: text
      features: optional list of text
      owner: optional text
      city: {type: optional text, doc: The name of the city on it.}
      pop: {type: optional int, doc: That city's size.}
