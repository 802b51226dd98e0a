# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
objects:
  empire:
    doc: My civilization as a whole.
    views:
      default:
        doc: Treasury, yields, research, policies, resources and score. Full adds the accounts.
        args: {detail: optional Detail}
        reply: EmpireView
      demographics:
        doc: My rank among the living civilizations, with the best, average and worst figures.
        needs: [demographic_figures]
        reply:
          civs: {type: Positive, doc: How many are ranked.}
          measures: list of Demographic

facts:
  demographic_figures:
    doc: The figures of every living major civilization. Only their summary reaches the player.
    reply: list of DemographicFigures

types:
  EmpireView:
    doc: My civilization as a whole.
    fields:
      id: int
      name: text
      leader: text
      era: text
      score: Natural
      gold: int
      culture: Natural
      next_policy: {type: Positive, doc: The culture that the next policy costs.}
      faith: Natural
      happiness: int
      golden_age: {type: optional Positive, doc: Turns left.}
      next_golden_age: {type: Progress, doc: Spare happiness saved up.}
      supply: {type: Progress, doc: "Units owned, and how many can be kept without a penalty."}
      yields: Yields
      research: Research
      policies: optional list of text
      religion: {type: optional text, doc: My religion or pantheon.}
      resources: {type: optional map of int, doc: Strategic and luxury resources to spare.}
      gold_from: {type: optional map of number, doc: Income and expenses a turn.}
      happiness_from: optional map of number
  Research:
    doc: What is being researched. Empty when nothing is.
    fields:
      tech: optional text
      turns: optional Natural
      then: {type: optional list of text, doc: The rest of the way to the goal.}
  DemographicFigures:
    doc: One civilization's figures, in the game's own units. A game leaves out what it does not count.
    fields:
      civ: {type: optional text, doc: Left out unless met.}
      mine: flag
      population: number
      food: optional number
      production: optional number
      gold: optional number
      land: number
      military: number
      approval: optional number
      literacy: number
  Demographic:
    doc: One line of the demographics screen.
    fields:
      measure: text
      value: number
      rank: Positive
      best: number
      best_civ: {type: optional text, doc: Left out unless met.}
      average: number
      worst: number
      worst_civ: {type: optional text, doc: Left out unless met.}
