# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
objects:
  league:
    doc: The World Congress or United Nations.
    views:
      default:
        doc: Delegates, proposals and votes.
        needs: [congress]
        reply: LeagueOverview

types:
  Resolution:
    doc: A measure that is proposed or in force.
    fields:
      resolution: text
      choice: {type: optional text, doc: Its subject.}
      repeal: {type: flag, doc: The proposal is to end it.}
      by: optional text
      effect: optional text
  League:
    doc: The state of the league.
    fields:
      founded: bool
      host: optional text
      session_turn: {type: optional int, doc: The turn of the next count.}
      in_session: flag
      delegates: {type: optional map of int, doc: The votes of each member that I have met.}
      votes_left: {type: optional Natural, doc: "Mine, in this session."}
      votes_to_win: {type: optional Positive, doc: What a world leader needs.}
      last_election: {type: optional map of int, doc: The votes for each candidate that I have met.}
      proposals: optional list of Resolution
      in_force: optional list of Resolution
  LeagueOverview:
    doc: The league, and what I can do in it.
    extends: League
    fields: {actions: optional list of call of order}

facts:
  congress:
    doc: The league, and the calls that are open to me.
    reply:
      league: League
      votes: optional list of offer of league/vote
      proposals: optional list of offer of league/propose
      repeals: optional list of offer of league/repeal
