# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
targets:
  league:
    doc: The World Congress or United Nations.
    verbs:
      propose:
        doc: Put a resolution before the next session.
        gaps: {citar: its United Nations only elects a world leader}
        args:
          resolution: Choice
          choice: {type: optional Choice, doc: "Its subject, such as the luxury to ban."}
        offers: {}
        reply: {proposals: list of Resolution}
        example: {resolution: Ban Luxury, choice: Silk}
        effects:
          - holds: {league.proposals.resolution: args.resolution}
            rises: {league.proposals.count: 1}
            shows: {league.proposals: reply.proposals}
      repeal:
        doc: Propose to end a resolution that is in force.
        gaps: {citar: its United Nations only elects a world leader}
        args: {resolution: Choice}
        offers: {}
        reply: {proposals: list of Resolution}
        example: {resolution: Standing Army Tax}
        effects:
          - let: {repeals: {in: league.proposals, where: {repeal: true}}}
            holds: {repeals.resolution: args.resolution}
            shows: {league.proposals: reply.proposals}
      vote:
        doc: >-
          Cast votes on a proposal: yes, no, a candidate, or abstain. The embedded game casts all
          of a player's votes together.
        args: {resolution: Choice, choice: Choice, votes: Count}
        offers: {}
        reply: {choice: text, votes_left: Natural}
        example: {resolution: World Leader, choice: abstain, votes: 1}
        effects:
          - falls: {league.votes_left: args.votes}
            shows: {league.votes_left: reply.votes_left, reply.choice: args.choice}
