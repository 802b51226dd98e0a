# yaml-language-server: $schema=../schema.json
targets:
  empire:
    doc: My civilization as a whole.
    verbs:
      research:
        doc: Research a technology. A distant one becomes the goal.
        args: {tech: Tech}
        offers: {cost: int, turns: optional int, unlocks: optional list of text}
        reply: Research
        example: {tech: Pottery}
      policy:
        doc: Adopt a policy or open a branch.
        args: {policy: Policy}
        offers: {effects: optional list of text}
        reply: {culture: int, next_policy: int}
        example: {policy: Tradition}
