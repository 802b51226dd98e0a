# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
tools:
  get_diary:
    position: 7
    effect: read_only
    doc: >-
      Your own earlier reflections and key figures: the last_n (5), one turn, or from_turn to
      to_turn. For the present use turn status instead.
    params:
      last_n: optional int
      turn: optional int
      from_turn: optional int
      to_turn: optional int
      args: optional map of any
    envelope:
      offset: optional Offset
    call:
      category: query
      doc: >-
        My own turns, oldest first. Without a turn or a range, last_n counts the turns that have
        reflections, if any has.
      needs: []
      args:
        last_n: optional Count
        turn: optional Turn
        from_turn: optional Turn
        to_turn: optional Turn
        detail: {type: optional Detail, doc: "With full, a very long reflection is cut later."}
      reply: {entries: list of DiaryEntry}

types:
  KeyFigures:
    doc: The seat's figures as a turn ended.
    fields:
      score: optional int
      cities: optional int
      pop: optional int
      gold: optional int
      gold_per_turn: optional number
      science: optional number
      culture: optional number
      happiness: optional int
      military: optional int
      techs_completed: optional int
  DiaryEntry:
    doc: One of my turns. The open turn has no figures yet.
    extends: KeyFigures
    fields:
      turn: int
      reflections: optional Diary
