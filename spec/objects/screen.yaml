# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
objects:
  screen:
    doc: The game's overview screens.
    views:
      tech_tree:
        doc: The technologies known and still to come. Full adds what each unlocks.
        args: {detail: optional Detail}
        reply:
          research: Research
          known: list of text
          techs: list of TreeTech
      religion:
        doc: My faith, the world's religions and pantheons, and what my cities believe.
        reply:
          faith: Natural
          per_turn: number
          mine: {type: optional text, doc: My religion or pantheon.}
          pantheon_cost: {type: optional Positive, doc: Left out once I have one.}
          prophet_cost: {type: optional Positive, doc: The faith from which a Great Prophet may appear.}
          religions_left: {type: Natural, doc: How many more can be founded.}
          buying: {type: optional text, doc: What faith buys automatically.}
          religions: list of WorldReligion
          cities: list of CityFaith
      culture:
        doc: Culture, policy branches, and the way to a cultural victory.
        reply:
          culture: Natural
          per_turn: number
          next_policy: Positive
          turns: {type: optional Natural, doc: Until the next policy.}
          ideology: optional text
          branches: list of BranchProgress
          to_win: {type: optional list of text, doc: The steps to a cultural victory not yet taken.}
          tourism: {type: optional number, doc: A turn.}
          public_opinion: optional text
          unhappiness: {type: optional int, doc: From public opinion.}
          preferred_ideology: {type: optional text, doc: Where switch_ideology would lead.}
          influence: optional list of CulturalInfluence
      culture_works:
        doc: My great work slots, filled and empty.
        gaps: {citar: it has no great works}
        reply: {slots: list of WorkSlot}
      great_people:
        doc: Progress towards each kind of great person.
        reply:
          free: {type: optional Natural, doc: Great people waiting to be picked.}
          people: list of GreatPersonProgress
      domination:
        doc: Who holds the original capital of each civilization that I have met.
        reply:
          unmet: {type: optional Positive, doc: Civilizations not listed.}
          capitals: list of OriginalCapital
      spaceship:
        doc: The parts of a spaceship, and the known civilizations that have the Apollo Program.
        reply:
          needed: map of int
          ships: list of Spaceship
      wonders:
        doc: The world wonders that have been built.
        needs: [built_wonders]
        reply:
          owners: {type: optional map of int, doc: How many each known civilization holds.}
          wonders: list of BuiltWonder
      intrigue:
        doc: What my spies have learned of the rivals' plans, oldest first.
        gaps: {citar: its spies uncover no plots}
        needs: [intrigue]
        reply: {reports: list of IntrigueReport}
      trade_routes:
        doc: My caravans' and cargo ships' routes, and the rivals' routes to my cities.
        gaps: {citar: it has no trade units}
        reply:
          used: Natural
          available: Natural
          routes: list of RunningRoute
          incoming: optional list of RunningRoute
      deals:
        doc: My deals that are still running.
        needs: [deals]
        reply: {deals: list of ActiveDeal}

facts:
  built_wonders:
    doc: Every world wonder built, with its owner if met and its city if found.
    reply: list of BuiltWonder

types:
  TreeTech:
    doc: A technology still to be researched.
    fields:
      tech: text
      era: text
      cost: Natural
      progress: optional Natural
      turns: {type: optional Natural, doc: Only if it can be researched next.}
      needs: {type: optional list of text, doc: Its prerequisites that I lack.}
      unlocks: optional list of text
  WorldReligion:
    doc: A religion, or a pantheon under its belief's name.
    fields:
      religion: text
      name: {type: optional text, doc: "What its founder chose to call it: a player's own words."}
      pantheon: flag
      founder: {type: optional text, doc: Left out unless met.}
      holy_city: {type: optional text, doc: Left out unless found.}
      beliefs: list of text
      cities: {type: optional int, doc: How many follow it.}
  CityFaith:
    doc: What one of my cities believes.
    fields:
      id: CityId
      name: text
      majority: optional text
      followers: map of int
  BranchProgress:
    doc: A policy branch that I have opened.
    fields:
      branch: text
      adopted: optional list of text
      left: {type: optional list of text, doc: Left out once the branch is complete.}
  CulturalInfluence:
    doc: My tourism against the culture of a civilization that I have met.
    fields:
      civ: text
      level: text
      percent: number
      turns: {type: optional Natural, doc: Until I am influential.}
  WorkSlot:
    doc: A place for a great work.
    fields:
      city: CityId
      building: text
      slot: SlotNumber
      holds: {type: text, doc: "Writing, art or music."}
      work: {type: optional text, doc: Left out if empty.}
      era: optional text
      civ: {type: optional text, doc: Where the work comes from.}
      theming: {type: optional int, doc: The building's bonus.}
  GreatPersonProgress:
    doc: Points towards one great person.
    fields:
      unit: text
      city: {type: optional text, doc: Only where each city counts for itself.}
      points: Natural
      need: Positive
      per_turn: optional int
      turns: optional Natural
  OriginalCapital:
    doc: A civilization's first capital.
    fields:
      civ: text
      eliminated: flag
      held_by: {type: optional text, doc: Left out until it is founded.}
      city: {type: optional text, doc: "Left out, as is its place, unless found."}
      x: optional X
      y: optional Y
  Spaceship:
    doc: A civilization's spaceship.
    fields:
      civ: text
      parts: {type: optional map of int, doc: Those added so far.}
  BuiltWonder:
    doc: A world wonder.
    fields:
      wonder: text
      owner: {type: optional text, doc: Left out unless met.}
      city: {type: optional text, doc: "Left out, as is its place, unless found."}
      x: optional X
      y: optional Y
  RunningRoute:
    doc: A trade route in use.
    fields:
      origin: text
      destination: text
      civ: {type: optional text, doc: "The other party, if foreign."}
      by_sea: flag
      turns: {type: optional Natural, doc: Until it ends.}
      mine: {type: Yields, doc: What I get.}
      theirs: optional Yields
