# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
# The words for rules that both games have. Each fills the {reason} of a refusal.
reasons:
  at_war: you are at war with {name}
  not_at_war: you are not at war with {name}
  denounced_already: you have denounced {name} already
  none_to_offer: that side has none to offer now; see the view trade_catalog
  lacks_religion: "{city} does not follow {religion}, whose belief lets faith buy {item}"
  items_need_counter: items go only with the choice counter, on a deal

  pledged_already: you have pledged to protect {name} already
  not_pledged: you have not pledged to protect {name}
  pledge_binds: your pledge binds you for {turns} more turns
  unafraid: "{name} does not fear you enough; troops near its city help"
  ally_at_war: its ally, {name}, is at war with you

  spy_dead: this spy is dead; another will replace it
  plot_or_recall: send either x and y, or recall
  no_city: you know of no city there
  no_coup: a coup needs a spy that has settled in a city-state allied to a rival
  votes_cast: you have cast all of your votes

  puppet: "{city} is a puppet, and chooses for itself until it is annexed"
  not_puppet: "{city} is not a puppet"
  razing: "{city} is being razed"
  not_razing: "{city} is not being razed"
  cannot_raze: "{city} cannot be razed: cities you founded, original capitals and holy cities stay"
  queued_already: "{item} is already queued in {city}"
  queue_full: the queue is full, at {count} items
  queue_empty: the queue of {city} is empty
  queue_index: the queue of {city} runs from 0 to {last}
  no_specialist: "{city} has no {kind} to remove"
  no_specialist_slot: "{city} has no free slot for another {kind}: {count} of {count} are filled"
  all_specialists: all citizens of {city} are specialists
  cannot_work: "{city} cannot work ({x},{y}): it works free plots of yours within {radius} that no enemy holds"
  governor_unset: governor needs focus, avoid_growth or both
  plot_unsold: "{city} buys only an unowned plot in sight, next to its borders and within {radius} of it"
  no_strike_target: "{city} strikes enemy units in sight within {radius} plots, and ({x},{y}) has none"

  there_already: it is there already
  moves_by_rebase: it moves only by the mission rebase
  stray_build: build goes only with the mission build, not with {mission}
  build_unnamed: the mission build needs build, the name of what to make
  no_standing_order: this {unit} has no standing order
  out_of_range: ({x},{y}) is {away} plots away; this {unit} can {mission} within {radius}
  promotion_closed: this {unit} cannot take {promotion}
  too_little_xp: this {unit} has {xp} of the {needed} XP for a promotion

  tech_known: "{tech} is known already"
  tech_out_of_reach: "{tech} is out of reach"
  not_an_ideology: "{name} is a policy, not an ideology"
  pantheon_already: you have a pantheon already
  no_prophet: this takes an unused Great Prophet with moves left, in {place}
  religion_taken: "{religion} has been founded already"
  no_religion: you have founded no religion to {verb}
  enhanced_already: your religion is enhanced already
