# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
objects:
  options:
    doc: The choices open to my civilization.
    views:
      research:
        doc: The technologies that can be researched next.
        needs: [empire/research]
        reply: {techs: list of row of empire/research}
      policies:
        doc: The policies and ideologies that can be adopted now, or once there is enough culture.
        needs: [policy_choices, empire/policy, empire/ideology]
        reply:
          culture: Natural
          cost: Natural
          free: {type: optional Natural, doc: Policies that cost nothing.}
          policies: list of row of empire/policy
          ideologies: optional list of row of empire/ideology
          later: {type: optional list of PolicyChoice, doc: "Unlocked, but not to be had just now."}
      beliefs:
        doc: The beliefs that nobody has taken, and how many of each kind a religion needs.
        needs:
          - belief_choices
          - empire/pantheon
          - empire/religion
          - empire/enhance_religion
          - empire/reformation
        args: {kind: optional BeliefKind}
        reply:
          to_found: {type: optional map of int, doc: "Beliefs that religion takes, by kind."}
          to_enhance: {type: optional map of int, doc: "Beliefs that enhance_religion takes, by kind."}
          religions: {type: optional list of text, doc: Those that can be founded now.}
          actions: {type: optional list of call of order, doc: A legal founding or enhancing to adapt.}
          beliefs: list of BeliefRow
      trade_routes:
        doc: Where a caravan or a cargo ship can go.
        gaps: {citar: it has no caravans or cargo ships}
        needs: [unit/trade_route]
        args: {id: UnitId}
        reply: {routes: list of row of unit/trade_route}
        example: {id: 2}
      spy_cities:
        doc: Where a spy can be sent.
        needs: [spy/move]
        args: {id: SpyId}
        reply: {cities: list of row of spy/move}
        example: {id: 1}

facts:
  policy_choices:
    doc: The policies whose prerequisites are met, whatever culture there is.
    reply: PolicyChoices
  belief_choices:
    doc: The beliefs that are still free, and what my religion's next step takes.
    reply: BeliefChoices

types:
  PolicyChoice:
    doc: A policy, or a branch to open.
    fields:
      policy: text
      branch: {type: optional text, doc: Left out for a branch itself.}
      effects: optional list of text
  PolicyChoices:
    doc: Where my policies stand.
    fields:
      culture: Natural
      cost: Natural
      free: optional Natural
      unlocked: list of PolicyChoice
  BeliefKind:
    doc: A belief's place in a religion. A slot of kind any takes a belief of another kind.
    enum: [pantheon, founder, follower, enhancer, reformation, any]
  BeliefChoice:
    doc: A belief that nobody has taken.
    fields:
      belief: text
      kind: BeliefKind
      effects: optional list of text
  BeliefRow:
    doc: A free belief, with its order if it can be taken by itself now.
    extends: BeliefChoice
    fields:
      call: optional call of order
  BeliefChoices:
    doc: The free beliefs, and how many of each kind are needed.
    fields:
      to_found: optional map of int
      to_enhance: optional map of int
      beliefs: list of BeliefChoice
