# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
rows:
  log:
    file: "log_{run}.jsonl"
    doc: One row for each tool call, refusals too, and one when the game ends.
    type: LogRow

types:
  LogType:
    doc: What a row of the log is.
    enum:
      tool_call: A call that was done.
      error: "A call that was refused, went unconfirmed, or was cancelled before its reply."
      game_over: The end of the game.
  Category:
    doc: What a call is for.
    enum: [query, action, turn]
  LogRow:
    doc: One call.
    fields:
      game: text
      civ: text
      seed: int
      session: {type: text, doc: The run's id.}
      run: {type: optional text, doc: "The same, as the other files name it."}
      settings: optional GameSettings
      ts: {type: number, doc: Seconds since 1970 when the call came.}
      turn: {type: int, doc: When the call came.}
      seq: {type: int, doc: From 0.}
      type: LogType
      tool: text
      operation: {type: optional text, doc: "The view or verb meant, as order/unit/move."}
      category: Category
      params: {type: any, doc: "The arguments as they were sent, with their keys in lower case."}
      result_summary: {type: text, doc: The first 200 characters of the result.}
      result: {type: text, doc: "The reply, whole. Empty if the call was cancelled."}
      duration_ms: number
      success: bool
      code: {type: optional text, doc: A refusal's.}
      orders: {type: optional list of LoggedOrder, doc: "Each order or answer that ran, alone or in a batch."}
      standing_orders:
        type: optional list of StandingAct
        doc: What standing orders did while this call ended turns. The model gave none of these itself.
      agent_client: optional text
      agent_model: optional text
      outcome: {type: optional Outcome, doc: Only when the game is over.}
  GameSettings:
    doc: What the game was started with. One that the game does not tell is left out.
    fields:
      game: {type: text, doc: The kind of game.}
      seed: int
      map_size: optional text
      map_type: optional text
      speed: optional text
      difficulty: optional text
      era: {type: optional text, doc: At the start.}
      civs: optional int
      seats: optional int
      scenario: optional text
      engine: {type: optional text, doc: Its version.}
  LoggedOrder:
    doc: One order or answer. A batch's are in the sequence of its answers and then its orders.
    fields:
      operation: text
      success: bool
      code: optional text
      suggested: {type: bool, doc: It is a copy of a call in the latest todo.}
  Outcome:
    doc: How the game ended.
    fields:
      is_defeat: bool
      winner_civ: optional text
      victory_type: text
      final: {type: optional Frame, doc: The game as it stood at its end.}
  Frame:
    doc: The game at one moment, in the terms of the rows that the end of a turn writes.
    fields:
      players: {type: list of DiaryRow, doc: The living major civilizations.}
      cities: list of CityFigures
      diplo_states: map of Relation
      sight: SightRow
      map: {type: MapRow, doc: What has changed since the map file's last row.}
