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
      empire: {type: optional EmpireView, doc: Only with detail full.}
      todo: optional list of Todo
      threats: {type: optional list of Threat, attention: reactive}
      news: {type: optional list of Headline, attention: reactive, doc: Everything since my last finish.}
      cities: {type: optional list of City, doc: Only with detail full.}
      units: {type: optional list of Unit, doc: Only with detail full.}
      civs: {type: optional list of Civ, doc: Only with detail full.}
  Headline: {doc: "A line of news. It writes a plot as (x,y).", type: text, names_places: true}
  GameOver:
    doc: How the game ended for this seat.
    fields:
      won: bool
      winner: optional text
      how: text
  Threat:
    doc: A hostile unit in sight that is at most a plot short of striking a city or unit of mine.
    fields:
      type: text
      owner: text
      x: X
      y: Y
      hp: optional int
      strength: optional int
      ranged: optional int
      near: {type: text, doc: "What of mine it is closest to, with its health if wounded."}
      hit_by: {type: optional list of Blow, doc: "My resting units that could attack it now."}
  Blow:
    doc: An attack by one of my units, and the damage to expect.
    fields: {id: UnitId, type: text, deals: optional int, takes: optional int}
  Todo:
    doc: An open decision. The calls of one briefing all succeed together, in their order.
    fields:
      need: Need
      about: {type: optional Headline, doc: Whose decision it is.}
      items: {type: optional list of DealItem, doc: The deal that a question is about.}
      call: optional call of order
      answer: optional call of answer
      choices:
        type: optional any
        doc: >-
          Values that can replace the first of the call's args, or the answer's choice: a list, or
          a map to the turns that each takes, or to what each does.
      missions: {type: optional list of Mission, doc: "The unit's missions, when the call is a move."}
      builds: {type: optional map of int, doc: "For mission build here: each build and its turns."}
      attacks: {type: optional list of Aim, doc: "For mission attack, or a city's strike."}
  Aim:
    doc: A plot that can be attacked now, and the damage to expect.
    fields:
      x: X
      y: Y
      target: optional text
      target_hp: {type: optional int, doc: Left out at 100.}
      deals: optional int
      takes: optional int
      captures: flag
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
      strike: The most damage, on a target that no other city has taken.
      promotion: The first on offer.
      orders: >-
        A unit with a place to be goes there. Otherwise a settler founds, a worker is automated, a
        scout explores, a soldier fortifies and any other sleeps. It never attacks.
  Holding:
    doc: Where one of my cities or units is.
    fields: {name: text, x: X, y: Y, city: flag, hp: {type: optional int, doc: Of a wounded unit.}}

facts:
  clock:
    doc: Whose turn it is. Cheap, since every order asks.
    reply: {turn: int, my_turn: bool, game_over: optional GameOver}
  standing:
    doc: The figures at the top of the screen.
    reply: {gold: int, happiness: int, yields: Yields}
  holdings:
    doc: My cities, then my units.
    reply: list of Holding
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
      units: {type: optional list of UnitOptions, doc: "The units that are idle, may be promoted, or could attack."}
