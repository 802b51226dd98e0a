# yaml-language-server: $schema=../schema.json
objects:
  empire:
    doc: My civilization as a whole.
    views:
      default:
        doc: Treasury, yields, research, policies, resources and score.
        reply:
          id: int
          name: text
          leader: text
          era: text
          score: int
          gold: int
          culture: int
          next_policy: {type: int, doc: The culture that the next policy costs.}
          faith: int
          happiness: int
          golden_age: {type: optional int, doc: Turns left.}
          yields: Yields
          research: Research
          policies: optional list of text
          resources: {type: optional map of int, doc: Strategic and luxury resources to spare.}

types:
  Research:
    doc: What is being researched. Empty when nothing is.
    fields:
      tech: optional text
      turns: optional int
      then: {type: optional list of text, doc: The rest of the way to the goal.}
