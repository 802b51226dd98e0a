# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
objects:
  notifications:
    doc: The news of the whole game.
    views:
      default:
        attention: reactive
        doc: The latest news, oldest first.
        needs: []
        args:
          since: {type: optional Turn, doc: Only later turns.}
          limit: {type: Count, default: 30}
        reply: {news: list of News}

types:
  News:
    doc: Something that happened.
    fields:
      turn: int
      text: Headline
      x: optional X
      y: optional Y
      echo: {type: flag, doc: "Between bridge and seat only: the order's own reply says as much."}
