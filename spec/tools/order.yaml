# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
tools:
  order:
    position: 2
    effect: destructive
    attention: deliberate_action
    serves: targets
    doc: >-
      Give one order and see its result. To give several, or to end the turn with them, use turn
      instead. A move never attacks, and a long one goes on over later turns. Each target's
      actions, with their args (? marks optional):
    selectors: {to: unknown_target, action: unknown_action}
    lists: [Mission, DealItem]
    params:
      to: text
      id: {type: optional int, doc: The target's id; none for empire and league}
      action: text
      args: optional map of any
      action_id: {type: optional text, doc: "Any fresh text; a repeat then replays, never acts twice"}
    envelope:
      action_id: optional ActionId
    adds:
      ok: bool
      news: {type: optional list of Headline, attention: reactive, doc: What else the order brought about.}
      replayed: {type: flag, doc: This is the stored reply to an earlier call.}
