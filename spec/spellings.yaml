# yaml-language-server: $schema=../codegen/civseat_codegen/schema.json
# What prompts written for the civ-v-linux-mcp harness send, and what it means here.
spellings:
  tools:
    names: {state: inspect, batch: turn/play}
    ignored:
      choose: A row may say which of its arguments was left to choose.
    refused:
      session: >-
        no tool saves, loads or changes seats, so that no turn can be undone; the game is open
        already, and turn status tells where it stands

  inspect:
    names: {city_states: civs}
  inspect/compare/default:
    names: {candidates: names}
    phrases:
      - {said: {kind: research}, means: {kind: tech}}
      - {said: {kind: production}, means: {kind: building}}
      - {said: {kind: trade}, refused: inspect options trade_routes lists a trade unit's routes}
    refused:
      city_id: tables come from the rules; inspect city production has a city's costs and turns
      unit_id: tables come from the rules; inspect unit actions has a unit's builds and turns
  inspect/map/frontier:
    refused:
      id: give the unit's x and y
  inspect/options/trade_routes:
    ignored:
      limit: A long reply is cut, and carries next.
  question:
    phrases:
      - {said: {id: 0}, means: {}}
  reference:
    names: {section: kind, find: search}

  turn:
    names: {briefing: status, end: finish}
    ignored:
      timeout_seconds: The server sets how long a call waits.
      briefing: Every reply is a briefing.
      autosave: The server decides when to save.
    phrases:
      - {said: {notes: [new, all]}, means: {}}
      - {said: {force: false}, means: {}}
    refused:
      force: a claim ends when its holder ends the turn, releases it or goes idle
  turn/status:
    ignored:
      since: The news is always that since the last finish.
      limit: A long reply is cut, and carries next.
    phrases:
      - {said: {detail: [compact, digest]}, means: {}}
  turn/play:
    names: {actions: orders}
  turn/finish:
    names: {actions: orders, skip_quiet_turns: quiet_turns}

  answer:
    implied: [id]
    phrases:
      - {said: {choice: [refuse, leave, decline]}, means: {choice: reject}}

  notebook/give_order:
    refused:
      start: standing orders act when the turn is finished; to act now, give the unit a direct order

  order/unit/move:
    refused:
      then: send notebook give_order, with the steps move and hold

  order/unit/mission:
    phrases:
      - {said: {mission: MISSION_MOVE_TO}, means: {action: move}}
      - said: {mission: MISSION_ROUTE_TO}
        refused: a road is built a plot at a time, by move and then mission build with build Road
      - said: {mission: MISSION_FOUND_RELIGION}
        refused: order empire religion founds one, and inspect options beliefs lists what it needs
      - said: {mission: MISSION_ENHANCE_RELIGION}
        refused: order empire enhance_religion does that, and inspect options beliefs lists what it needs
  Mission:
    names:
      AUTOMATE_BUILD: automate
      AUTOMATE_EXPLORE: explore
      COMMAND_CANCEL: wake
      COMMAND_STOP_AUTOMATION: wake
      COMMAND_WAKE: wake
      MISSION_AIRPATROL: intercept
      MISSION_ALERT: fortify
      MISSION_CREATE_GREAT_WORK: great_work
      MISSION_GIVE_POLICIES: treatise
      MISSION_ONE_SHOT_TOURISM: concert_tour
      MISSION_RANGE_ATTACK: attack
      MISSION_SELL_EXOTIC_GOODS: sell_goods
      MISSION_SET_UP_FOR_RANGED_ATTACK: set_up
      MISSION_TRADE: trade_mission
      found_city: found
      ranged_attack: attack
  order/unit/trade_route:
    names: {dest_x: x, dest_y: y}
    phrases:
      - {said: {trade_type: -1}, means: {}}
      - {said: {trade_type: 0}, means: {kind: gold}}
      - {said: {trade_type: 1}, means: {kind: food}}
      - {said: {trade_type: 2}, means: {kind: production}}
  RouteCargo:
    names: {international: gold}

  order/city/dequeue:
    phrases:
      - {said: {position: 1}, means: {index: 0}}
      - {said: {position: 2}, means: {index: 1}}
      - {said: {position: 3}, means: {index: 2}}
      - {said: {position: 4}, means: {index: 3}}
      - {said: {position: 5}, means: {index: 4}}
      - {said: {position: 6}, means: {index: 5}}
    refused:
      position: send index, which counts from 0
  order/city/specialist:
    names: {building: item}
  order/city/sell_building:
    names: {building: item}
  order/city/governor:
    names: {avoid: avoid_growth}
    refused:
      automatic: naming a focus hands the specialists to the governor, and specialist takes them back
  order/city/status:
    names: {action: status}
  CityFate:
    names: {unraze: stop_razing}

  order/empire/policy:
    names: {branch: policy}
  order/empire/ideology:
    names: {branch: ideology}
  order/empire/religion:
    names: {custom_name: name}
    ignored: &where_the_prophet_stands
      city: The city is the one in which the prophet stands.
      city_x: As city.
      city_y: As city.
  order/empire/enhance_religion:
    names: {belief4: beliefs, belief5: beliefs}
    ignored:
      <<: *where_the_prophet_stands
      religion: It is always my own.
      custom_name: A religion keeps its name.
  order/empire/faith_purchase:
    phrases:
      - {said: {kind: nothing}, means: {}}
    refused:
      kind: name what to buy in item

  order/city_state/gift_unit:
    names: {unit_id: unit}
  order/civ/propose_deal:
    ignored:
      ask_counter: A counter-offer is always told.
  order/civ/negotiate:
    ignored:
      mode: The rival evens out whichever side is short.
  DealItem:
    names: {type: kind, resource: name, city_id: name, other: name}
    phrases:
      - {said: {type: DEFENSIVE_PACT, from_us: [true, false]}, means: {side: both, kind: defensive_pact}}
      - {said: {type: RESEARCH_AGREEMENT, from_us: [true, false]}, means: {side: both, kind: research_agreement}}
      - {said: {type: PEACE_TREATY, from_us: [true, false]}, means: {side: both, kind: peace}}
      - {said: {from_us: true}, means: {side: give}}
      - {said: {from_us: false}, means: {side: get}}
  DealKind:
    names:
      ALLOW_EMBASSY: embassy
      CITIES: city
      PEACE_TREATY: peace
      RESOURCES: resource
      THIRD_PARTY_PEACE: peace_with
      THIRD_PARTY_WAR: war_on
      VOTE_COMMITMENT: vote

  order/league/propose:
    names: {resolution_type: resolution}
    phrases:
      - {said: {choice: -1}, means: {}}
  order/league/repeal:
    refused:
      resolution_id: name the resolution, as inspect league does
  order/spy/move:
    names: {as_diplomat: diplomat}
    phrases:
      - {said: {target_player_id: -1, target_city_id: -1}, means: {recall: true}}
    refused:
      target_player_id: &by_plot give the city's x and y, as inspect options spy_cities does
      target_city_id: *by_plot
