# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
targets:
  spy:
    doc: One of my spies.
    id: SpyId
    verbs:
      move:
        doc: Send the spy to the city on a plot, or recall it.
        args:
          x: optional X
          y: optional Y
          diplomat: {type: flag, doc: Go to a rival's capital as a diplomat. Retail game only.}
          recall: {type: flag, doc: Come home instead.}
        offers: {city: optional text, owner: optional text}
        reply: Spy
        example: {id: 1, x: 12, y: 9}
        effects:
          - shows: {spy: reply}
          - when: {args.recall: false}
            shows: {spy.x: args.x, spy.y: args.y, spy.doing: [traveling], spy.turns: true}
          - shows: {spy.city: offer.city}
          - {when: {args.recall: true}, shows: {spy.city: false, spy.doing: [idle]}}
        touches: [spy]
        tries:
          - {games: [citar], each: {agent: spies.spies}, args: {id: agent.id}, outcome: missing_argument}
      coup:
        doc: Try to become the ally of the city-state that the spy is in. Failure kills the spy.
        offers: {chance: {type: Percent, doc: In percent.}}
        reply:
          succeeded: {type: optional bool, doc: Left out if it is decided when the turn ends.}
          chance: {type: Percent, doc: In percent.}
        example: {id: 1}
        effects:
          - shows: {reply.chance: offer.chance}
          - {gone: [spy.coup], shows: {spy.doing: [coup, dead, rigging]}}
        touches: [spy, economy]
