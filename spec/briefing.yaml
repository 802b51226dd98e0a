# yaml-language-server: $schema=../codegen/civseat_codegen/schema.json
types:
  Briefing:
    doc: Where the game stands, and what waits for a decision.
    fields:
      ok: bool
      turn: int
      my_turn: bool
      game_over: optional GameOver
      gold: int
      happiness: int
      yields: Yields
      woke: {type: optional list of text, doc: Why quiet turns stopped early.}
      empire: {type: optional EmpireView, doc: Only with detail full.}
      todo: optional list of Todo
      threats: {type: optional list of Threat, attention: reactive}
      news: {type: optional list of Headline, attention: reactive, doc: "What happened since my last finish, with like items in one line."}
      cities: {type: optional list of City, doc: Only with detail full.}
      units: {type: optional list of Unit, doc: Only with detail full.}
      civs: {type: optional list of Civ, doc: Only with detail full.}
      city_states: {type: optional list of CityStateBanner, doc: Only with detail full.}
      deals: {type: optional list of ActiveDeal, doc: Only with detail full.}
      foreign_cities: {type: optional list of Site, attention: survey, doc: "With detail full, as last seen."}
      victory: {type: optional list of Headline, doc: "With detail full, where each race stands."}
      alerts: {type: optional list of text, doc: "With detail full, all that still hold. The news tells each once."}
      notes: {type: optional list of Note, doc: Only with detail full.}
      orders: {type: optional list of StandingOrder, doc: Only with detail full.}
  Headline: {doc: "A line of news. It writes a plot as (x,y).", type: text, names_places: true}
  GameOver:
    doc: How the game ended for this seat.
    fields:
      won: bool
      winner: optional text
      how: text
  Threat:
    doc: >-
      An enemy unit or city in sight that I can attack this turn, or that is at most a plot short of
      striking something of mine. Left out are barbarians that only an explorer has met, and
      civilians that I cannot capture, unless one is a rival's and within 3 plots of a soldier of mine.
    fields:
      type: {type: text, doc: Or a city's name.}
      owner: text
      x: X
      y: Y
      city: flag
      hp: {type: optional int, doc: Left out for a unit at full health.}
      strength: optional int
      ranged: optional int
      near: {type: optional text, doc: "What of mine it is closest to, with its health if wounded."}
      hit_by: {type: optional list of Blow, doc: "My units that can attack it this turn, best first."}
  Blow:
    doc: An attack by one of my units, and what to expect with average luck. The verb units attack makes it.
    fields:
      id: UnitId
      at: {type: Headline, doc: Where the unit stands.}
      hp: {type: optional int, doc: "The unit's, if it is wounded."}
      deals: optional int
      takes: optional int
      kills: {type: flag, doc: The target dies even with the worst luck.}
      dies: flag
      captures: flag
      via: {type: optional Spot, doc: The plot that it moves to first.}
  Todo:
    doc: An open decision. The calls of one briefing all succeed together, in their order.
    fields:
      need: Need
      about: {type: optional Headline, doc: Whose decision it is.}
      items: {type: optional list of DealItem, doc: The deal that a question is about.}
      call: optional call of order
      units:
        type: optional map of Headline
        doc: >-
          By id, the idle soldiers, scouts or workers that the call covers: each one's plot, moves
          and health, and after a semicolon its unusual missions, and its builds with their turns.
      answer: optional call of answer
      choices:
        type: optional any
        doc: >-
          Values that can replace the first of the call's args, or the answer's choice: a list, or
          a map to the turns that each takes, or to what each does.
      missions: {type: optional list of Mission, doc: "The unit's missions, when the call is a move."}
      builds: {type: optional map of int, doc: "For mission build here: each build and its turns."}
      attacks: {type: optional list of Aim, doc: What a city can strike.}
      beliefs: {type: optional map of any, doc: "For a religion, by kind: each free belief and what it does."}
      sites: {type: optional list of Headline, doc: "A settler's best sites, with what lies round each."}
  Aim:
    doc: A plot that can be attacked now, and the damage to expect.
    fields:
      x: X
      y: Y
      target: optional text
      target_hp: {type: optional int, doc: Left out at 100.}
      deals: optional int
      kills: flag
  Need:
    doc: A kind of decision, and the rule that picks its call.
    enum:
      question: The safest answer, which declines.
      production: The quickest building that is no wonder, or else the quickest unit.
      research: The cheapest technology.
      policy: The first that can be adopted.
      ideology: The first on offer.
      belief: The first pantheon, religion, enhancement or reformation on offer.
      league: The first proposal or vote on offer.
      strike: A kill, or else the most damage, on a soldier that no other city has taken. A civilian is never suggested.
      promotion: The first on offer that lasts, so never an instant heal.
      orders: >-
        A unit with a place to be goes there. Otherwise a settler founds, a worker is automated, a
        scout explores, a soldier fortifies and any other sleeps. The only attack that is
        suggested is one that is expected to take a city.
  CultureStep:
    doc: One civilization's progress, as the victory screen shows it.
    fields: {civ: text, have: int, need: int, of: {type: text, doc: What is counted.}}
  Approach:
    doc: An attack that a unit can make this turn after a move, on a plot that it cannot attack from its own.
    fields:
      x: X
      y: Y
      via: Spot
      target: text
      target_hp: int
      deals: optional int
      takes: optional int
      kills: flag
      captures: flag

facts:
  clock:
    doc: Whose turn it is. Cheap, since every order asks.
    reply: {turn: int, my_turn: bool, game_over: optional GameOver}
  standing:
    doc: The figures at the top of the screen.
    reply: {gold: int, happiness: int, yields: Yields}
  turn_limit:
    doc: The turn on which the highest score wins, if there is one.
    reply: {last_turn: optional int}
  enemy_cities:
    doc: The cities in sight that I am at war with, as their banners show them.
    reply: list of ForeignUnit
  culture_race:
    doc: How far I and the civilizations that I have met are towards a cultural victory.
    reply: list of CultureStep
  decisions:
    doc: The legal options of each decision that keeps my turn from ending. None off my turn.
    reply:
      production: {type: optional list of CityOptions, doc: The cities that build nothing.}
      research: optional list of offer of empire/research
      policies: optional list of offer of empire/policy
      culture: {type: optional int, doc: "With policies, the culture in hand."}
      policy_cost: {type: optional int, doc: "With policies, what the next costs."}
      ideologies: optional list of offer of empire/ideology
      pantheons: optional list of offer of empire/pantheon
      religions: optional list of offer of empire/religion
      enhancements: optional list of offer of empire/enhance_religion
      reformations: optional list of offer of empire/reformation
      proposals: optional list of offer of league/propose
      votes: optional list of offer of league/vote
      strikes: optional list of offer of city/strike
      units: {type: optional list of UnitOptions, doc: "The units that are idle, may be promoted, or are near enough to an enemy to attack it."}
