# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
tools:
  inspect:
    position: 1
    effect: read_only
    attention: peripheral
    serves: objects
    doc: >-
      Read the game as your seat sees it, on or off your turn. For news and open decisions use
      turn status instead. Each object's first view is its default; ? marks optional.
    selectors: {what: unknown_object, view: unknown_view}
    params:
      what: text
      view: optional text
      id: {type: optional one or more int, doc: A whole number}
      x: optional int
      y: optional int
      radius: {type: optional int, doc: 0 to 25}
      mission: optional text
      kind: optional text
      detail: {type: optional text, doc: summary or full}
      since: optional int
      limit: optional int
      item: optional text
      yield_type: optional text
      args: {type: optional map of any, doc: A view's other arguments}
    envelope:
      detail: optional Detail
      offset: optional Offset
