# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
tools:
  reference:
    position: 6
    effect: read_only
    doc: >-
      This game's rules. name: one entry, a concept (victory), or a call's shape ("unit move");
      kind: a list; search: words; none: the kinds; book playbook: how to play in few calls. For the game's state use inspect instead.
    params:
      name: optional text
      kind: optional text
      search: optional text
      book: optional text
      offset: optional int
    envelope:
      offset: optional Offset
    call:
      category: query
      doc: >-
        What things cost and do, what they require and what they unlock. A name that several kinds
        share gets an entry for each, unless kind picks one.
      needs: [rules]
      args: {name: optional RuleName, kind: optional text, search: optional SearchWords, book: optional RuleBook}
      reply:
        kinds: {type: optional map of int, doc: "With no argument: each kind, and how many it has."}
        names: {type: optional list of text, doc: With only kind.}
        concepts: {type: optional map of text, doc: "By name, each concept explained, or the playbook."}
        entries: optional list of RuleEntry
        shapes: optional list of CallShape
      example: {name: Granary}
      tries:
        - each: {name: {in: reference.names, args: {kind: [concept]}}}
          args: {kind: [concept], name: name}
          outcome: done
        - {each: {kind: reference.kinds}, args: {kind: kind.key}, outcome: done}
        - each: {kind: reference.kinds, name: {in: reference.names, args: {kind: kind.key}}}
          args: {kind: kind.key, name: name}
          outcome: done

refusals:
  unknown_name:
    doc: The rules, or the table asked for, have nothing of that name.
    text: "there is no {what} {got}; the nearest is {nearest}"

types:
  RuleName:
    doc: The name of anything in the rules, or of a verb or view.
    type: text
    prefixes: [TECH, UNIT, BUILDING, PROJECT, PROCESS, PROMOTION, POLICY, POLICY_BRANCH, BELIEF,
               IMPROVEMENT, BUILD, ROUTE, RESOURCE, TERRAIN, FEATURE, SPECIALIST, ERA, CIVILIZATION]
  RuleBook:
    doc: Which book to read.
    enum:
      rules: The rules, which is the default.
      playbook: One page on how to play in few calls. The other arguments do not matter.
  SearchWords: {doc: "Words that must all occur, in any order.", type: text, max: 200}
  RuleKind:
    doc: A kind of thing in the rules.
    enum: [tech, unit, building, wonder, project, process, promotion, policy, belief, improvement,
           resource, terrain, feature, specialist, era, civilization]
  RuleFacts:
    doc: What the rules say of one thing.
    fields:
      kind: RuleKind
      name: text
      figures:
        type: optional map of any
        doc: >-
          Numbers and short texts; one that is left out is zero. cost (production or science) and
          turns are at this game's speed and difficulty, before what one's own empire adds or saves.
      effects: optional list of text
      requires: {type: optional map of list of text, doc: Names by kind.}
  Rule:
    doc: One thing in the rules, as a game tells it.
    extends: RuleFacts
    fields:
      aliases: {type: optional list of text, doc: "Other spellings, such as its type name without the prefix."}
  RuleEntry:
    doc: One thing in the rules, and what it leads to.
    extends: RuleFacts
    fields:
      unlocks:
        type: optional map of list of text
        doc: What requires it, by kind. What only one civilization has is under unique_KIND.
  CallShape:
    doc: How to send a verb or read a view.
    fields:
      name: text
      tool: text
      doc: text
      accepts: {type: map of any, doc: "A ? marks optional."}
      example: {type: map of any, doc: It shows the form. Its ids and plots are not from this game.}
      unsupported: {type: optional text, doc: Why this game lacks it.}

facts:
  rules:
    doc: Everything in the rules. It is fixed for a game, so a bridge reads it once and keeps it.
    reply: list of Rule
