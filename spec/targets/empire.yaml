# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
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
        offers: {branch: optional text, effects: optional list of text}
        reply: Adopted
        example: {policy: Tradition}
      ideology:
        doc: Take up an ideology, which shuts out the others. Where it is a plain branch, it costs a policy.
        args: {ideology: Policy}
        offers: {effects: optional list of text}
        reply: Adopted
        example: {ideology: Freedom}
      switch_ideology:
        doc: Change to the ideology that my people prefer, at the price of anarchy and some tenets.
        drastic: true
        gaps: {citar: it has no public opinion}
        offers: {ideology: text, unhappiness: {type: int, doc: What public opinion costs now.}}
        reply: {ideology: text, anarchy: {type: int, doc: Turns.}, free: optional int}
      pantheon:
        doc: Found a pantheon with faith.
        args: {belief: Belief}
        offers: {effects: optional list of text}
        reply: Creed
        example: {belief: God of War}
      religion:
        doc: >-
          Found a religion with a Great Prophet who stands in one of my cities. The view options
          beliefs says how many beliefs of each kind it takes.
        args: {religion: Religion, beliefs: list of Belief, name: optional ReligionName}
        offers: {holy_city: text}
        reply: Creed
        example: {religion: Buddhism, beliefs: [Tithe, Pagodas]}
      enhance_religion:
        doc: Add beliefs to my religion with a Great Prophet who stands in one of my cities.
        args: {beliefs: list of Belief}
        offers: {religion: text}
        reply: Creed
        example: {beliefs: [Reliquary, Mosques]}
      reformation:
        doc: Add the reformation belief that a policy has earned.
        gaps: {citar: it has no reformation beliefs}
        args: {belief: Belief}
        offers: {effects: optional list of text}
        reply: Creed
        example: {belief: Jesuit Education}
      faith_purchase:
        doc: >-
          Name what faith buys by itself whenever there is enough; without item, nothing. To buy
          now, use a city's purchase.
        gaps: {citar: its faith buys nothing automatically but prophets}
        args: {item: optional Item}
        offers: {cost: optional int}
        reply: {buying: optional text, cost: optional int, faith: int}
        example: {item: Missionary}

types:
  Belief: {doc: A religious belief., type: text, names: belief, prefixes: [BELIEF]}
  Religion: {doc: One of the game's religions., type: text, names: religion, prefixes: [RELIGION]}
  ReligionName: {doc: A name of my own for the religion., type: text, max: 40}
  Adopted:
    doc: Where my policies stand after an adoption.
    fields:
      culture: int
      next_policy: int
      free: {type: optional int, doc: Policies that can still be had for nothing.}
  Creed:
    doc: My pantheon or religion.
    fields:
      religion: text
      name: {type: optional text, doc: My own name for it.}
      holy_city: optional text
      beliefs: list of text
      faith: {type: int, doc: What is left.}
