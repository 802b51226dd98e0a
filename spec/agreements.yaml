# yaml-language-server: $schema=../codegen/civseat_codegen/schema.json
# By read, what its reply has in common with other reads.
agreements:
  turn/status:
    - shows: {reply.gold: empire.gold, reply.happiness: empire.happiness, reply.yields: empire.yields}
    - when: {args.detail: [full]}
      shows: {reply.cities: cities, reply.units: units, reply.civs: civs, reply.empire.research: empire.research}
    - doc: Nothing is told of a unit in the fog.
      each: {threat: {in: reply.threats, where: {city: false}}}
      let:
        ground: {in: map/window.plots.first, args: {x: threat.x, y: threat.y, radius: 0}}
        seen: {in: ground.units, row: {type: threat.type}}
      shows: {seen: threat, seen.hostile: true}
    - doc: Nor of a city.
      each: {threat: {in: reply.threats, where: {city: true}}}
      let: {ground: {in: map/window.plots.first, args: {x: threat.x, y: threat.y, radius: 0}}}
      shows: {ground.city: threat.type, ground.owner: threat.owner, ground.fog: false, threat.hp: true, threat.strength: true}
    - each: {threat: reply.threats, blow: threat.hit_by}
      when: {blow.via: false}
      let:
        aims: {in: unit/targets.plots, args: {id: blow.id, mission: [attack]}}
        aim: {in: aims, row: {call.x: threat.x, call.y: threat.y}}
      shows: {aim: true, blow.deals: aim.deals, blow.captures: aim.captures}
    - when: {args.detail: [full]}
      let: {foreign: {in: map/index.cities, where: {mine: false}}, minors: {in: civs, where: {minor: true}}}
      shows: {reply.deals: screen/deals.deals}
      matches: {reply.foreign_cities.name: foreign.name, reply.city_states.id: minors.id}
    - each: {threat: {in: reply.threats, where: {city: false}}}
      let: {rule: {in: reference.entries, args: {name: threat.type}, row: {kind: [unit]}},
            strength: {in: rule.figures, row: {key: [strength]}},
            ranged: {in: rule.figures, row: {key: [ranged]}}}
      shows: {threat.strength: strength.value, threat.ranged: ranged.value}
    - each: {open: question.questions}
      holds: {reply.todo.answer.id: open.id}
    - {when: {reply.my_turn: true, empire.research.tech: false, cities: true, options/research.techs: true}, holds: {reply.todo.need: [research]}}
    - {when: {empire.research.tech: true}, lacks: {reply.todo.need: [research]}}
    - when: {reply.my_turn: true, town.producing: false, town.status: false}
      each: {town: cities}
      let: {asked: {in: reply.todo, where: {need: [production]}}}
      holds: {asked.call.id: town.id}
    - {when: {reply.my_turn: true, options/policies.policies: true}, holds: {reply.todo.need: [policy]}}
  empire:
    - within: 1
      when: {args.detail: [full]}
      shows: {reply.gold_from.value.sum: reply.yields.gold, reply.happiness_from.value.sum: reply.happiness}
    - {games: [citar], shows: {reply.supply.have: units.count}}
    - let: {era: {in: reference.entries, args: {name: reply.era}, row: {kind: [era]}}}
      holds: {era.name: reply.era}
  empire/demographics:
    - each: {measure: reply.measures}
      at_most: {measure.rank: reply.civs, measure.value: measure.best, measure.average: measure.best}
      at_least: {measure.value: measure.worst, measure.average: measure.worst}
    - each: {measure: {in: reply.measures, where: {rank: 1}}}
      shows: {measure.value: measure.best}
    - games: [citar]
      let: {population: {in: reply.measures, row: {measure: [population]}}}
      shows: {population.value: cities.pop.sum}
  units:
    - each: {mine: reply}
      let:
        ground: {in: map/window.plots.first, args: {x: mine.x, y: mine.y, radius: 0}}
        seen: {in: ground.units, row: {id: mine.id}}
      shows: {seen: mine, seen.owner: false, seen.hostile: false, ground.fog: false}
    - {each: {mine: {in: reply, where: {idle: true}}}, shows: {mine.doing: false}, at_least: {mine.moves: 0.01}}
    - {each: {mine: {in: reply, where: {idle: false, doing: false, order: false}}}, shows: {mine.moves: 0}}
  unit/actions:
    - let: {row: {in: units, row: {id: args.id}}}
      shows: {reply: row}
    - each: {call: reply.actions}
      shows: {call.id: args.id}
    - games: [citar]
      let: {rule: {in: reference.entries, args: {name: reply.type}, row: {kind: [unit, project]}},
            strength: {in: rule.figures, row: {key: [strength]}},
            ranged: {in: rule.figures, row: {key: [ranged]}}}
      shows: {reply.sheet.strength: strength.value, reply.sheet.ranged: ranged.value}
    - {when: {reply.sheet.ranged: true}, shows: {reply.sheet.range: true}}
    - {when: {reply.sheet.ranged: false}, shows: {reply.sheet.range: false}}
    - {when: {reply.moves: 0}, shows: {reply.reach: false}}
    - {when: {reply.upgrade: true}, at_most: {reply.upgrade.cost: empire.gold}}
    - {when: {reply.doing: true}, holds: {reply.actions.mission: [wake]}}
  units/actions:
    - each: {sheet: reply}
      let: {row: {in: units, row: {id: sheet.id}}}
      shows: {sheet: row}
    - when: {args.id: false}
      let: {idle: {in: units, where: {idle: true}}}
      holds: {reply.id: idle.id}
    - {when: {args.id: true}, shows: {reply.id: args.id}}
  unit/targets:
    - {when: {args.mission: true}, shows: {reply.mission: args.mission}}
    - {each: {row: reply.plots}, shows: {row.call.mission: reply.mission, row.call.id: args.id}}
    - {when: {reply.plots: true}, shows: {reply.why: false}}
    - {when: {reply.plots: false, reply.sites: false}, shows: {reply.why: true}}
    - each: {row: {in: reply.plots, where: {call.mission: [attack]}}}
      let: {ground: {in: map/window.plots.first, args: {x: row.call.x, y: row.call.y, radius: 0}}}
      shows: {ground.fog: false, row.target: true}
      at_most: {row.deals: row.target_hp}
    - each: {row: reply.sites}
      let: {ground: {in: map/window.plots.first, args: {x: row.call.x, y: row.call.y, radius: 0}}}
      shows: {ground.terrain: true, ground.city: false, row.turns: true}
      at_most: {row.score: reply.sites.first.score}
  unit/tactical:
    - let: {row: {in: units, row: {id: args.id}}}
      shows: {reply.unit: row}
      holds: {units: reply.friends}
    - doc: Nothing is told of a unit in the fog.
      each: {other: {in: reply.foes, where: {city: false}}}
      let:
        ground: {in: map/window.plots.first, args: {x: other.x, y: other.y, radius: 0}}
        seen: {in: ground.units, row: {type: other.type}}
      shows: {seen: other, other.hostile: true}
    - each: {other: {in: reply.foes, where: {city: true}}}
      let: {ground: {in: map/window.plots.first, args: {x: other.x, y: other.y, radius: 0}}}
      shows: {ground.city: other.type, ground.fog: false}
    - each: {way: reply.firing_plots}
      let: {steps: {in: unit/actions.reach, args: {id: args.id}}, step: {in: steps, row: {call.x: way.via.x, call.y: way.via.y}}}
      shows: {step: true}
    - each: {other: reply.neutrals}
      let:
        ground: {in: map/window.plots.first, args: {x: other.x, y: other.y, radius: 0}}
        seen: {in: ground.units, row: {type: other.type}}
      shows: {seen: other, other.hostile: false}
    - {each: {other: {in: reply.foes, where: {strength: true}}}, at_least: {other.reach: 1}}
    - let: {aims: {in: unit/targets.plots, args: {id: args.id, mission: [attack]}}}
      holds: {aims: reply.attacks}
  unit/home:
    - each: {base: reply.bases}
      shows: {base.call.mission: [rebase]}
  cities:
    - each: {town: reply}
      let:
        ground: {in: map/window.plots.first, args: {x: town.x, y: town.y, radius: 0}}
        site: {in: map/index.cities, row: {x: town.x, y: town.y}}
      shows: {ground.city: town.name, ground.pop: town.pop, ground.owner: empire.name, site: town, site.mine: true}
    - let: {capitals: {in: reply, where: {capital: true}}}
      when: {reply: true}
      shows: {capitals.count: 1}
    - {each: {town: {in: reply, where: {turns: true}}}, shows: {town.producing: true}}
    - {each: {town: {in: reply, where: {grows_in: true}}}, at_least: {town.yields.food: 0.01}}
    - {games: [citar], each: {town: {in: reply, where: {grows_in: false}}}, at_most: {town.yields.food: 0}}
  city/screen:
    - shows: {reply: city, reply.producing: reply.queue.first}
      holds: {reply.worked: reply.locked, reply.slots.key: reply.specialists.key}
      at_most: {reply.worked.count: reply.pop, reply.food.have: reply.food.need}
    - {when: {reply.capital: true}, shows: {reply.connected: false}}
    - games: [citar]
      when: {args.detail: [full]}
      within: 0.5
      shows:
        reply.sources.value.production.sum: reply.yields.production
        reply.sources.value.science.sum: reply.yields.science
    - each: {row: {in: reply.work, where: {worked: true}}}
      let: {worked: {in: reply.worked, row: {x: row.call.x, y: row.call.y}}}
      shows: {worked: true}
    - each: {row: {in: reply.work, where: {worked: false}}}
      let: {worked: {in: reply.worked, row: {x: row.call.x, y: row.call.y}}}
      shows: {worked: false}
    - each: {row: reply.work}
      let: {ground: {in: map/window.plots.first, args: {x: row.call.x, y: row.call.y, radius: 0}}}
      shows: {ground.owner: empire.name, ground.resource: row.resource}
    - doc: With several cities, a plot yields by the buildings of the one that works it.
      each: {row: reply.work}
      let: {ground: {in: map/window.plots.first, args: {x: row.call.x, y: row.call.y, radius: 0}}}
      when: {cities.count: 1}
      shows: {ground.yields: row.yields}
    - {each: {row: reply.buy}, at_most: {row.cost: empire.gold}}
    - let: {faith: {in: screen/religion.cities, row: {id: args.id}}}
      shows: {reply.religion: faith.majority}
  city/production:
    - each: {row: {in: reply.produce, where: {kind: [unit, building, wonder]}}}
      let: {rule: {in: reference.entries, args: {name: row.call.item}, row: {name: row.call.item}}}
      unless: {rule.kind: [project]}
      shows: {row.kind: rule.kind}
    # In the retail game a process shares its name with a wonder.
    - each: {row: {in: reply.produce, where: {kind: [process]}}}
      let: {rule: {in: reference.entries, args: {name: row.call.item}, row: {kind: row.kind}}}
      shows: {rule.name: row.call.item}
    - {each: {row: {in: reply.produce, where: {kind: [unit, building, wonder]}}}, shows: {row.cost: true, row.turns: true}}
    - {each: {row: {in: reply.purchase, where: {call.yield_type: false}}}, at_most: {row.cost: empire.gold}}
    - {each: {row: {in: reply.purchase, where: {call.yield_type: [faith]}}}, at_most: {row.cost: empire.faith}}
    - {when: {args.item: false, city.status: false}, shows: {reply.produce: true}}
    - {when: {city.status: [puppet]}, shows: {reply.produce: false}}
    - games: [citar]
      each: {row: {in: reply.produce, where: {kind: [unit, building]}}}
      let: {rule: {in: reference.entries, args: {name: row.call.item}, row: {kind: row.kind}},
            cost: {in: rule.figures, row: {key: [cost]}}}
      at_least: {row.cost: cost.value}
  city/strikes:
    - each: {row: reply.targets}
      let:
        ground: {in: map/window.plots.first, args: {x: row.call.x, y: row.call.y, radius: 0}}
        seen: {in: ground.units, row: {type: row.target}, defaults: {hp: 100}}
      shows: {seen.hp: row.hp, seen.owner: row.owner, seen.hostile: true}
      at_most: {row.damage: row.hp}
  civs:
    - {each: {other: {in: reply, where: {minor: false}}}, shows: {other.score: true}}
    - {each: {other: {in: reply, where: {minor: true}}}, shows: {other.score: false}}
    - lacks: {reply.id: empire.id}
  civ/summary:
    - shows: {reply: player, reply.leader: true}
      holds: {civs.name: reply.friends}
      lacks: {reply.friends: reply.name, reply.wars: reply.name}
    - {games: [citar], when: {reply.at_war: true}, shows: {reply.friend: false}}
    - {when: {reply.at_war: false}, shows: {reply.peace_from: false}}
    - {when: {reply.peace_from: true}, at_least: {reply.peace_from: turn/status.turn}}
    - each: {town: reply.cities}
      let: {site: {in: map/index.cities, row: {x: town.x, y: town.y}}}
      shows: {site: town, site.owner: reply.name}
    - let: {theirs: {in: map/index.cities, where: {owner: reply.name}}}
      matches: {reply.cities.name: theirs.name}
    - each: {name: reply.allies}
      let: {ally: {in: civs, row: {name: name}}, court: {in: city_state/summary, args: {id: ally.id}}}
      shows: {court.ally: reply.name}
    - each: {name: reply.pacts}
      let: {partner: {in: civs, row: {name: name}}, theirs: {in: civ/summary, args: {id: partner.id}}}
      when: {partner: true}
      holds: {theirs.pacts: reply.name}
    - each: {name: reply.friends}
      let: {partner: {in: civs, row: {name: name}}, theirs: {in: civ/summary, args: {id: partner.id}}}
      holds: {theirs.friends: reply.name}
  civ/war:
    - shows: {reply: rival, reply.betrays_friend: rival.friend}
      holds: {screen/deals.deals: reply.breaks}
  civ/trade_catalog:
    - shows: {reply.peace_from: rival.peace_from}
    - each: {item: {in: reply.items, where: {side: [give], kind: [gold]}}}
      at_most: {item.amount: empire.gold}
    - each: {item: {in: reply.items, where: {side: [give], kind: [gold_per_turn]}}}
      within: 1
      shows: {item.amount: empire.yields.gold}
    - each: {item: {in: reply.items, where: {side: [give], kind: [resource]}}}
      games: [citar]
      let: {stock: {in: empire.resources, row: {key: item.name}}}
      at_most: {item.amount: stock.value}
    - each: {item: {in: reply.items, where: {side: [give], kind: [city]}}}
      let: {town: {in: cities, row: {name: item.name}}}
      shows: {town.capital: false, town.name: item.name}
    - each: {item: {in: reply.items, where: {side: [get], kind: [city]}}}
      holds: {rival.cities.name: item.name}
    - {each: {item: {in: reply.items, where: {kind: [war_on]}}}, holds: {civs.name: item.name}}
    - each: {item: {in: reply.items, where: {kind: [peace, friendship, research_agreement, defensive_pact]}}}
      shows: {item.side: [both]}
    - each: {item: {in: reply.items, where: {kind: [research_agreement]}}}
      shows: {reply.research_agreement_cost: true}
  city_state/summary:
    - shows: {reply.name: player.name, reply.id: args.id, reply.influence: minor.influence, reply.status: minor.status}
  city_state/full:
    - {when: {player.at_war: true}, shows: {reply.status: [war], reply.gifts: false}}
    - {when: {reply.status: [ally]}, shows: {reply.ally: empire.name}, at_least: {reply.influence: reply.details.ally_at}}
    - {when: {reply.status: [friend]}, at_least: {reply.influence: reply.details.friend_at}}
    - {when: {reply.status: [neutral]}, at_most: {reply.influence: reply.details.friend_at}, at_least: {reply.influence: 0}}
    - {when: {reply.pledged: true}, holds: {reply.details.protectors: empire.name}}
    - {when: {reply.pledged: false}, lacks: {reply.details.protectors: empire.name}}
    - shows: {reply.trait: true, reply.details.personality: true}
    - {each: {gift: reply.gifts}, at_most: {gift.call.amount: empire.gold}}
    - let: {site: {in: map/index.cities, row: {owner: reply.name}}}
      when: {site: true}
      shows: {reply.x: site.x, reply.y: site.y}
  options/research:
    - each: {row: reply.techs}
      let: {node: {in: screen/tech_tree.techs, row: {tech: row.call.tech}}}
      shows: {row: node, node.needs: false}
    - let: {ready: {in: screen/tech_tree.techs, where: {needs: false}}}
      matches: {reply.techs.call.tech: ready.tech}
    - each: {row: reply.techs, thing: row.unlocks}
      games: [citar]
      let: {rules: {in: reference.entries, args: {name: thing}}}
      holds: {rules.requires.value: row.call.tech}
  options/policies:
    - shows: {reply.culture: empire.culture, reply.cost: empire.next_policy}
      lacks: {empire.policies: reply.policies.call.policy}
    - {when: {reply.policies: true, reply.free: false}, at_least: {reply.culture: reply.cost}}
    - each: {row: reply.policies}
      let: {rule: {in: reference.entries, args: {name: row.call.policy}, row: {kind: [policy]}},
            branch: {in: rule.figures, row: {key: [branch]}}}
      games: [citar]
      shows: {row.effects: rule.effects, row.branch: branch.value}
  options/beliefs:
    - lacks: {screen/religion.religions.beliefs: reply.beliefs.belief, screen/religion.religions.religion: reply.religions}
    - {when: {args.kind: true}, unless: {args.kind: [any]}, each: {row: reply.beliefs}, shows: {row.kind: args.kind}}
    - each: {founding: {in: reply.actions, where: {action: [religion]}}}
      shows: {founding.beliefs.count: reply.to_found.value.sum}
    - each: {enhancing: {in: reply.actions, where: {action: [enhance_religion]}}}
      shows: {enhancing.beliefs.count: reply.to_enhance.value.sum}
  options/spy_cities:
    - each: {row: {in: reply.cities, where: {city: true}}}
      let: {site: {in: map/index.cities, row: {x: row.call.x, y: row.call.y}}}
      shows: {site.name: row.city}
  spies:
    - each: {agent: {in: reply.spies, where: {city: true}}}
      let: {site: {in: map/index.cities, row: {x: agent.x, y: agent.y}}}
      shows: {site.name: agent.city}
    - {each: {agent: {in: reply.spies, where: {doing: [idle]}}}, shows: {agent.city: false, agent.turns: false}}
  league:
    - {when: {reply.founded: true}, holds: {reply.delegates.key: empire.name}}
    - when: {reply.votes_left: true}
      let: {mine: {in: reply.delegates, row: {key: empire.name}}}
      at_most: {reply.votes_left: mine.value}
      shows: {reply.in_session: true}
    - {when: {reply.session_turn: true}, at_least: {reply.session_turn: turn/status.turn}}
  question:
    - {each: {open: reply.questions, call: open.answers}, shows: {call.id: open.id}}
    - {when: {args.id: true}, shows: {reply.questions.count: 1, reply.questions.first.id: args.id}}
    - {each: {open: {in: reply.questions, where: {kind: [deal]}}}, holds: {civs.name: open.who}, shows: {open.items: true, open.answers.first.choice: [reject]}}
    - each: {open: {in: reply.questions, where: {kind: [captured_city]}}}
      let: {town: {in: cities, row: {x: open.x, y: open.y}}}
      holds: {open.text: town.name}
      shows: {town: true}
    - each: {open: {in: reply.questions, where: {kind: [free_tech]}}}
      matches: {open.answers.choice: options/research.techs.call.tech}
  notifications:
    - ascending: [reply.news.turn]
      at_most: {reply.news.count: args.limit, reply.news.turn.most: turn/status.turn}
    - {each: {item: reply.news}, shows: {item.echo: false}}
  get_diary:
    - ascending: [reply.entries.turn]
      at_most: {reply.entries.turn.most: turn/status.turn}
  screen/tech_tree:
    - shows: {reply.research: empire.research}
      holds: {reply.techs.tech: reply.techs.needs}
      lacks: {reply.known: reply.techs.needs}
    - {each: {node: {in: reply.techs, where: {needs: true}}}, shows: {node.turns: false}}
    - each: {node: {in: reply.techs, where: {tech: reply.research.tech}}}
      shows: {node.turns: reply.research.turns}
    - each: {node: {in: reply.techs, where: {turns: true}}}
      games: [citar]
      let: {rule: {in: reference.entries, args: {name: node.tech}, row: {kind: [tech]}},
            era: {in: rule.figures, row: {key: [era]}}}
      holds: {era.value: node.era, reply.known: rule.requires.value}
  screen/religion:
    - shows: {reply.faith: empire.faith, reply.per_turn: empire.yields.faith, reply.mine: empire.religion}
    - {when: {reply.mine: true}, shows: {reply.pantheon_cost: false, my_religion.founder: empire.name}}
    - {each: {creed: {in: reply.religions, where: {pantheon: true}}}, shows: {creed.holy_city: false, creed.cities: false}}
    - {each: {creed: {in: reply.religions, where: {pantheon: false}}}, at_least: {creed.beliefs.count: 2}, shows: {creed.cities: true}}
    - each: {faith: reply.cities}
      let: {town: {in: cities, row: {id: faith.id}}}
      shows: {faith.name: town.name}
      at_most: {faith.followers.value.sum: town.pop}
      holds: {faith.followers.key: faith.majority}
  screen/culture:
    - shows: {reply: empire, reply.per_turn: empire.yields.culture}
      holds: {empire.policies: reply.branches.adopted}
      lacks: {empire.policies: reply.branches.left}
    - {games: [citar], holds: {empire.policies: reply.branches.branch}}
  screen/great_people:
    - {each: {person: {in: reply.people, where: {turns: true}}}, shows: {person.per_turn: true}}
    - each: {town: cities, points: {in: city/screen.great_people, args: {id: town.id}}}
      let: {people: {in: reply.people, where: {unit: points.key}}}
      at_least: {people.per_turn.sum: points.value}
  screen/domination:
    - let: {majors: {in: civs, where: {minor: false}}}
      holds: {reply.capitals.civ: majors.name}
    - {holds: {reply.capitals.civ: empire.name}}
    - each: {seat: {in: reply.capitals, where: {city: true}}}
      let: {site: {in: map/index.cities, row: {x: seat.x, y: seat.y}}}
      shows: {site.name: seat.city, seat.eliminated: false}
    - each: {town: {in: cities, where: {capital: true}}}
      let: {seat: {in: reply.capitals, row: {civ: empire.name}}}
      when: {seat.held_by: empire.name}
      shows: {seat.city: town.name}
  screen/spaceship:
    - shows: {reply.needed: true}
  screen/wonders:
    - each: {built: {in: reply.wonders, where: {owner: empire.name}}}
      let: {town: {in: cities, row: {x: built.x, y: built.y}}, works: {in: city/screen, args: {id: town.id}}}
      holds: {works.buildings: built.wonder}
      shows: {built.city: town.name}
  screen/deals:
    - each: {deal: reply.deals}
      let: {other: {in: civs, row: {id: deal.civ}}, catalog: {in: civ/trade_catalog, args: {id: deal.civ}}}
      shows: {deal.who: other.name, deal.items: true}
      at_most: {deal.turns_left: catalog.turns}
  map/window:
    - {when: {args.x: true}, shows: {reply.x: args.x, reply.y: args.y}}
    - {each: {ground: {in: reply.plots, where: {fog: true}}}, shows: {ground.units: false}}
    - each: {ground: {in: reply.plots, where: {resource: true}}}
      let: {site: {in: map/index.resources, row: {x: ground.x, y: ground.y}}}
      shows: {site.name: ground.resource, site.amount: ground.amount}
    - each: {ground: {in: reply.plots, where: {city: true}}}
      let: {site: {in: map/index.cities, row: {x: ground.x, y: ground.y}}}
      shows: {site.name: ground.city, site.pop: ground.pop, ground.improvement: false}
    - each: {seen: {in: reply.plots.units, where: {owner: true}}}
      let: {owner: {in: civs, row: {name: seen.owner}}}
      when: {owner: true}
      shows: {seen.hostile: owner.at_war, seen.id: false}
  map/index:
    - ascending: [reply.cities.distance, reply.resources.distance, reply.camps.distance, reply.ruins.distance]
    - when: {args.kind: [resources]}
      each: {site: {in: reply.resources, where: {mine: true}}}
      let: {ground: {in: map/window.plots.first, args: {x: site.x, y: site.y, radius: 0}}}
      shows: {ground.resource: site.name, ground.owner: empire.name, site.owner: false}
    - when: {args.kind: [resources]}
      each: {site: {in: reply.resources, where: {improved: true, mine: true}}}
      let: {ground: {in: map/window.plots.first, args: {x: site.x, y: site.y, radius: 0}}}
      unless: {ground.city: true}
      shows: {ground.improvement: true, ground.pillaged: false}
    - each: {site: reply.camps}
      let: {ground: {in: map/window.plots.first, args: {x: site.x, y: site.y, radius: 0}}}
      shows: {ground.improvement: true}
    - each: {site: reply.ruins}
      let: {ground: {in: map/window.plots.first, args: {x: site.x, y: site.y, radius: 0}}}
      shows: {ground.improvement: true}
  map/frontier:
    - ascending: [reply.edges.distance]
      at_most: {reply.edges.count: args.limit}
    - each: {edge: reply.edges}
      let: {ground: {in: map/window.plots.first, args: {x: edge.x, y: edge.y, radius: 0}}}
      shows: {ground.x: edge.x, ground.y: edge.y}
      lacks: {ground.terrain: [Mountain]}
    - {each: {edge: {in: reply.edges, where: {water: true}}},
       let: {ground: {in: map/window.plots.first, args: {x: edge.x, y: edge.y, radius: 0}}},
       shows: {ground.terrain: [Coast, Ocean, Lakes]}}
  reference:
    - when: {args.kind: true, args.name: false, args.search: false, reply.concepts: false}
      let: {kind: {in: reference.kinds, row: {key: args.kind}}}
      shows: {reply.names.count: kind.value}
    - {when: {args.name: true, args.kind: [concept]}, holds: {reply.concepts.key: args.name}}
    - {when: {args.book: [playbook]}, holds: {reply.concepts.key: args.book}}
    - {when: {args.name: true, args.kind: true, reply.shapes: false, reply.concepts: false}, shows: {reply.entries.first.name: args.name, reply.entries.first.kind: args.kind}}
