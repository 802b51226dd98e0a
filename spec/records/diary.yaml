# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
rows:
  diary:
    file: "diary_{run}.jsonl"
    doc: >-
      One row for each living major civilization and turn, taken just before the seat's turn ends.
      The rivals' rows hold what the seat cannot see, and no tool returns them. A field is null
      where the game lacks the thing, and a name that is not set is NONE. Only the seat's row has
      the fields from diplo_states on.
    type: AgentRow
    leaner: DiaryRow
  cities:
    file: "diary_{run}_cities.jsonl"
    doc: One row for each major civilization's city and turn, taken with the diary's.
    type: CityRecord

facts:
  statistics:
    doc: Every major civilization's figures, through the fog. Only the records may use it.
    reply:
      players: list of PlayerFigures
      cities: list of CityFigures
      seat: SeatFigures

types:
  PlayerFigures:
    doc: One major civilization, as its game tells it.
    fields:
      pid: {type: int, doc: The player's id.}
      civ: text
      leader: text
      era: text
      score: int
      score_cities: {type: optional int, doc: The part of the score that cities give.}
      score_pop: optional int
      score_land: optional int
      score_techs: optional int
      score_wonders: optional int
      gold: {type: int, doc: In the treasury.}
      gold_per_turn: number
      unit_upkeep: {type: optional number, doc: Gold a turn.}
      building_upkeep: optional number
      route_upkeep: optional number
      deal_gold: {type: optional number, doc: Net gold a turn from deals.}
      science: {type: number, doc: A turn.}
      culture: {type: number, doc: A turn.}
      culture_stored: int
      policy_cost: {type: int, doc: Of the next policy.}
      faith: {type: int, doc: Stored.}
      faith_per_turn: number
      tourism: {type: optional int, doc: A turn.}
      happiness: {type: int, doc: Net.}
      happy_luxuries: {type: optional number, doc: Happiness from luxuries.}
      unhappy_cities: {type: optional number, doc: Unhappiness from the number of cities.}
      unhappy_pop: {type: optional number, doc: Unhappiness from population.}
      golden_age_turns: {type: int, doc: Left.}
      golden_age_points: int
      golden_age_cost: int
      golden_ages: {type: int, doc: Earned so far.}
      military: {type: int, doc: The game's own measure of might.}
      units_military: int
      units_civilian: int
      units_naval: int
      units_air: int
      units_wounded: int
      unit_supply: {type: optional int, doc: How many units it can keep without a penalty.}
      unit_composition: {type: map of int, doc: How many of each type.}
      techs: list of text
      current_research: {type: text, default: NONE}
      research_progress: int
      research_cost: optional int
      policies: {type: list of text, doc: Social policies and opened branches.}
      branches_open: int
      branches_done: int
      ideology: {type: text, default: NONE}
      tenets: optional int
      wonders: {type: int, doc: World wonders owned.}
      great_works: optional int
      great_people: {type: optional int, doc: Born so far.}
      natural_wonders: {type: optional int, doc: Found so far.}
      territory: {type: int, doc: Plots owned.}
      improvements: {type: int, doc: Improved plots owned.}
      roads: {type: int, doc: Plots owned with a road or a railroad.}
      exploration_pct: {type: int, doc: The share of the map revealed.}
      pantheon: {type: text, default: NONE}
      religion: {type: text, default: NONE, doc: The one that it founded.}
      religion_beliefs: list of text
      religion_cities: {type: int, doc: Cities anywhere that follow it.}
      civs_met: int
      minors_met: int
      wars: {type: int, doc: Major civilizations that it is at war with.}
      friendships: int
      minor_allies: int
      spy_count: int
      caravans: {type: optional int, doc: Trade routes running.}
      delegates: {type: optional int, doc: Its votes in the league.}
      sci_vp: {type: int, doc: Spaceship parts in place.}
      capitals_held: {type: int, doc: "Major civilizations' original capitals, its own included."}
      influential_over: {type: optional int, doc: Civilizations that its tourism has won over.}
      stockpiles: {type: map of int, doc: Strategic resources to spare.}
      luxuries: {type: map of int, doc: Copies of each.}
  DiaryRow:
    doc: One civilization on one turn.
    extends: PlayerFigures
    fields:
      v: {type: int, doc: The row's format.}
      turn: int
      game: {type: text, doc: "The seat's civilization and the seed, as egypt_42."}
      run: {type: optional text, doc: "The run's id, which ends its files' names."}
      settings: optional GameSettings
      timestamp: {type: text, doc: "ISO 8601, UTC."}
      is_agent: {type: bool, doc: It is the seat's own.}
      cities: int
      pop: int
      food: {type: number, doc: The cities' surplus a turn.}
      production: {type: number, doc: A turn.}
      buildings: int
      specialists: int
      puppets: int
      largest_city: {type: int, doc: Its population.}
      cities_starving: int
      best_defense: {type: int, doc: The strength of its strongest city.}
      luxury_types: int
      units_total: int
      techs_completed: int
      policies_adopted: int
      score_rank: {type: int, doc: 1 is the best.}
      military_rank: int
      science_rank: int
      pop_rank: int
  SeatFigures:
    doc: What only the seat's row has, as its game tells it.
    fields:
      diplo_states: {type: map of Relation, doc: "By name, each major civilization met."}
      influence: {type: map of int, doc: "By name, with each city-state met."}
      gp_points: {type: map of int, doc: "By great person, the most in any one pool."}
      trade_routes: optional RouteCounts
      spies: list of Spy
  Relation:
    doc: How the seat stands with a rival.
    fields:
      state: {type: text, doc: "WAR, DENOUNCED, FRIENDSHIP or PEACE."}
      embassy: flag
      open_borders: flag
      defensive_pact: flag
      research_agreement: flag
  RouteCounts:
    doc: The seat's trade routes.
    fields: {capacity: int, active: int, domestic: int, international: int}
  AgentRow:
    doc: The seat's own civilization on one turn.
    extends: DiaryRow
    fields:
      diplo_states: {type: map of Relation, doc: "By name, each major civilization met."}
      influence: {type: map of int, doc: "By name, with each city-state met."}
      suzerainties: {type: int, doc: City-state allies.}
      gp_points: {type: map of int, doc: "By great person, the most in any one pool."}
      trade_routes: optional RouteCounts
      spies: list of Spy
      reflections:
        type: optional Diary
        doc: 'Null on a quiet turn. If finish was retried in other words, they are joined by " | ".'
      agent_client: optional text
      agent_client_ver: optional text
      agent_model: {type: optional text, doc: As given by --model.}
      mcp_version: {type: text, doc: The version of civseat.}
  CityFigures:
    doc: One city, as its game tells it.
    fields:
      pid: {type: int, doc: Its owner.}
      city_id: int
      city: text
      x: X
      y: Y
      pop: int
      food: {type: number, doc: "The surplus a turn. The other yields are a turn, too."}
      production: number
      gold: number
      science: number
      culture: number
      faith: number
      producing: {type: text, default: NONE}
      grows_in: {type: optional int, doc: Turns.}
      defense: {type: int, doc: Its strength.}
      hp: int
      specialists: int
      puppet: bool
      buildings:
        type: optional list of text
        doc: In the file, null may stand for the same as in the city's previous row.
  CityRecord:
    doc: One city on one turn.
    extends: CityFigures
    fields: {v: int, turn: int, game: text, run: optional text}
