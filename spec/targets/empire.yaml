# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
targets:
  empire:
    doc: My civilization as a whole.
    verbs:
      research:
        doc: Research a technology. A distant one becomes the goal.
        args: {tech: Tech}
        offers: {cost: Natural, turns: optional Natural, unlocks: optional list of text}
        reply: Research
        example: {tech: Pottery}
        effects:
          - shows: {empire.research: reply}
          - {when: {reply.then: false}, shows: {empire.research.tech: args.tech}}
          - {when: {reply.then: true}, shows: {empire.research.then.last: args.tech}}
          - shows: {reply.turns: offer.turns}
        tries:
          - {each: {far: {in: screen/tech_tree.techs, where: {needs: true}}}, args: {tech: far.tech}, outcome: done}
          - {args: {tech: screen/tech_tree.known.first}, when: {screen/tech_tree.known: true}, outcome: not_allowed}
      policy:
        doc: Adopt a policy or open a branch.
        args: {policy: Policy}
        offers: {branch: optional text, effects: optional list of text}
        reply: Adopted
        example: {policy: Tradition}
        effects:
          - holds: {empire.policies: args.policy}
            lacks: {before.empire.policies: args.policy}
            shows: {empire: reply, options/policies.free: reply.free, offered: true}
          - {when: {before.options/policies.free: false}, falls: {empire.culture: before.empire.next_policy}}
          - {when: {before.options/policies.free: true}, shows: {empire.culture: before.empire.culture}}
          - {refused: cannot_afford, shows: {refusal.have: empire.culture, refusal.cost: empire.next_policy}}
        touches: [everything]
        tries:
          - {each: {later: options/policies.later}, args: {policy: later.policy}, outcome: cannot_afford}
      ideology:
        doc: Take up an ideology, which shuts out the others. Where it is a plain branch, it costs a policy.
        args: {ideology: Policy}
        offers: {effects: optional list of text}
        reply: Adopted
        example: {ideology: Freedom}
        effects:
          - shows: {screen/culture.ideology: args.ideology, before.screen/culture.ideology: false, empire: reply}
        touches: [economy, spies]
      switch_ideology:
        doc: Change to the ideology that my people prefer, at the price of anarchy and some tenets.
        drastic: true
        gaps: {citar: it has no public opinion}
        offers: {ideology: text, unhappiness: {type: int, doc: What public opinion costs now.}}
        reply: {ideology: text, anarchy: {type: int, doc: Turns.}, free: optional Natural}
        effects:
          - shows: {screen/culture.ideology: reply.ideology, before.screen/culture.preferred_ideology: reply.ideology}
        touches: [empire.policies, economy]
      pantheon:
        doc: Found a pantheon with faith.
        args: {belief: Belief}
        offers: {effects: optional list of text}
        reply: Creed
        example: {belief: God of War}
        effects:
          - holds: {my_religion.beliefs: args.belief}
            falls: {empire.faith: before.screen/religion.pantheon_cost}
            shows: {empire.religion: reply.religion, empire.faith: reply.faith, my_religion: reply, my_religion.pantheon: true}
          - refused: cannot_afford
            shows: {refusal.have: empire.faith, refusal.cost: screen/religion.pantheon_cost}
        touches: [economy]
        tries:
          - {each: {free: {in: options/beliefs.beliefs, where: {kind: [pantheon, founder]}}}, args: {belief: free.belief}}
      religion:
        doc: >-
          Found a religion with a Great Prophet who stands in one of my cities. The view options
          beliefs says how many beliefs of each kind it takes.
        args: {religion: Religion, beliefs: list of Belief, name: optional ReligionName}
        offers: {holy_city: text}
        reply: Creed
        example: {religion: Buddhism, beliefs: [Tithe, Pagodas]}
        effects:
          - shows: {empire.religion: args.religion, my_religion: reply, my_religion.pantheon: false, reply.name: args.name}
            holds: {my_religion.beliefs: args.beliefs}
            falls: {screen/religion.religions_left: 1}
          - holds: {cities.name: reply.holy_city}
        touches: [units, economy, scores]
        tries:
          - each: {founding: {in: options/beliefs.actions, where: {action: [religion]}}}
            args: {religion: founding.religion, beliefs: founding.beliefs}
            with: {name: The Way}
            outcome: done
          - each: {founding: {in: options/beliefs.actions, where: {action: [religion]}}}
            args: {religion: founding.religion, beliefs: founding.beliefs.first}
            outcome: not_allowed
      enhance_religion:
        doc: Add beliefs to my religion with a Great Prophet who stands in one of my cities.
        args: {beliefs: list of Belief}
        offers: {religion: text}
        reply: Creed
        example: {beliefs: [Reliquary, Mosques]}
        effects:
          - holds: {my_religion.beliefs: args.beliefs}
            lacks: {before.my_religion.beliefs: args.beliefs}
            shows: {my_religion: reply}
        touches: [units, economy, scores]
      reformation:
        doc: Add the reformation belief that a policy has earned.
        gaps: {citar: it has no reformation beliefs}
        args: {belief: Belief}
        offers: {effects: optional list of text}
        reply: Creed
        example: {belief: Jesuit Education}
        effects:
          - holds: {my_religion.beliefs: args.belief}
            lacks: {before.my_religion.beliefs: args.belief}
        touches: [economy]
      faith_purchase:
        doc: >-
          Name what faith buys by itself whenever there is enough; without item, nothing. To buy
          now, use a city's purchase.
        gaps: {citar: its faith buys nothing automatically but prophets}
        args: {item: optional Item}
        offers: {cost: optional Natural}
        reply: {buying: optional text, cost: optional Natural, faith: Natural}
        example: {item: Missionary}
        effects:
          - shows: {screen/religion.buying: args.item, reply.buying: args.item, empire.faith: reply.faith}
        tries:
          - {when: {empire.religion: true}, with: {item: Missionary}}

types:
  Belief: {doc: A religious belief., type: text, names: belief, prefixes: [BELIEF]}
  Religion: {doc: One of the game's religions., type: text, names: religion, prefixes: [RELIGION]}
  ReligionName: {doc: A name of my own for the religion., type: text, max: 40}
  Adopted:
    doc: Where my policies stand after an adoption.
    fields:
      culture: Natural
      next_policy: Positive
      free: {type: optional Natural, doc: Policies that can still be had for nothing.}
  Creed:
    doc: My pantheon or religion.
    fields:
      religion: text
      name: {type: optional text, doc: My own name for it.}
      holy_city: optional text
      beliefs: list of text
      faith: {type: Natural, doc: What is left.}
