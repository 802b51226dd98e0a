# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
objects:
  compare:
    doc: Things of one kind, side by side.
    views:
      default:
        doc: >-
          One table. kind is my cities, my units, civs (the players met), or any kind that reference
          lists, such as units, buildings or techs.
        needs: [rules, cities, units, civs]
        args:
          kind: text
          names: {type: optional list of text, doc: The rows; all by default. Ids work too.}
          fields: {type: optional list of text, doc: The columns; by default the commonly filled ones.}
        reply:
          fields: {type: text, doc: "The columns, separated by commas. Every page has them."}
          other_fields: {type: optional text, doc: "What else there is, if fields was left out."}
          rows: {type: list of list of any, doc: A cell is null where the row has no such figure.}
        example: {kind: units, names: [Warrior, Archer], fields: [cost, strength]}
