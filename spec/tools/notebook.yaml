# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
tools:
  notebook:
    position: 8
    effect: destructive
    attention: deliberate_action
    doc: >-
      Standing orders save most calls: they act at each finish, stay out of todo, and pause with a
      reason. In turn's orders, send {tool: notebook, action, args}.
    selectors: {action: unknown_action}
    params:
      action: text
      args: optional map of any
      action_id: optional text
    envelope:
      action_id: optional ActionId
    adds:
      ok: optional bool
      replayed: {type: flag, doc: This is the stored reply to an earlier call.}
    calls:
      give_order:
        category: action
        off_turn: true
        needs: []
        doc: >-
          Give a unit or a group steps to carry out, one after another, each time that a turn is
          finished. It takes the units out of their earlier standing orders. Soldiers escort the
          civilians of their group through found, build and work. It never starts a war.
        note: >-
          unit_id (or a list), steps [{kind,x?,y?}], risk? low|medium|high. Kinds: found,
          build(build), work, explore, escort(unit_id), move, gather, guard (shoots what nears),
          assault (a city or camp, till it falls), heal, hold
        args:
          unit_id: one or more UnitId
          steps: {type: list of Step, doc: At most six.}
          risk: {type: Risk, default: medium}
          interrupt: optional Interrupt
          purpose: optional Label
          replace_id: {type: optional OrderId, doc: An order to end in favour of this one.}
        reply: {order_id: int}
        example: {unit_id: [2], steps: [{kind: guard}]}
        tries:
          - {each: {mine: units}, args: {unit_id: mine.id}, with: {steps: [{kind: hold}], risk: low}}
        effects:
          - shows: {new_order.risk: args.risk}
          - matches: {new_order.unit_id: args.unit_id}
        touches: [units.order, units.idle]
      plan:
        category: action
        off_turn: true
        needs: []
        doc: >-
          Say how open decisions are to be settled when a turn is finished. Each list is a standing
          order, and replaces the earlier list of its kind. Its first entry that can be had is
          taken, so an entry waits for its prerequisite. If none can, the decision is in the todo.
        note: >-
          any of the lists build (for city_id?, else every city), research, policies, promotions,
          new_units (steps); strikes true
        args:
          city_id:
            type: optional one or more CityId
            doc: Whose build list it is. Without it, every city's, now and later, after its own list.
          build: {type: optional list of Item, doc: Each entry is started once in each city that has nothing to build.}
          research: {type: optional list of Tech, doc: A distant one becomes the goal.}
          policies: optional list of Policy
          promotions: {type: optional list of Promotion, doc: "For every unit, best first. It is never used up."}
          strikes: {type: optional bool, doc: Whether cities bombard enemy soldiers by themselves.}
          new_units:
            type: optional list of Step
            doc: >-
              What each unit that appears from now on does. A worker takes the step work, a scout
              explore, and a land soldier the first of guard, gather, assault or hold.
        reply: {order_ids: optional list of int}
        example: {build: [Monument, Granary]}
        tries:
          - {with: {strikes: true}}
        effects:
          - when: {args.strikes: true}
            holds: {notebook/orders.orders.order_id: reply.order_ids}
      orders:
        category: query
        needs: [units]
        doc: The active and paused standing orders, or with status, those and the latest that ended.
        note: list
        args: {status: optional OrderStatus, offset: optional Offset}
        reply: {orders: list of StandingOrder}
      resume_order:
        category: action
        off_turn: true
        needs: []
        doc: Let the paused units of an order, or a paused list, go on. Foes now in sight do not pause it again this turn.
        note: order_id, risk?
        args: {order_id: OrderId, risk: optional Risk}
        reply: {order_id: int}
        example: {order_id: 1}
        tries:
          - each: {listed: notebook/orders.orders}
            args: {order_id: listed.order_id}
            with: {risk: high}
            first: {call: notebook/plan, with: {strikes: true}}
        effects:
          - shows: {named_order.paused: false}
          - when: {args.risk: [low, high]}
            shows: {named_order.risk: args.risk}
        touches: [units.order, units.idle]
      cancel_order:
        category: action
        off_turn: true
        needs: []
        doc: End a standing order or a list. Its units stop where they are.
        note: order_id
        args: {order_id: OrderId}
        reply: {order_id: int}
        example: {order_id: 1}
        tries:
          - each: {listed: notebook/orders.orders}
            args: {order_id: listed.order_id}
            first: {call: notebook/plan, with: {strikes: true}}
        effects:
          - gone: [named_order]
        touches: [units.order, units.idle]
      remember:
        category: action
        off_turn: true
        needs: []
        doc: Keep a note, which the full briefing repeats. With wake_turn, it is news on that turn and stops quiet turns.
        note: text, wake_turn?
        args:
          text: NoteText
          tag: optional Label
          wake_turn: optional Turn
          replace_id: {type: optional NoteId, doc: A note to write over. It keeps its id and its tag.}
          retag: {type: flag, doc: Let the replaced note take another tag.}
        reply: {note_id: int, previous: {type: optional text, doc: The text that was replaced.}}
        example: {text: Settle the river to the east.}
        tries:
          - {with: {text: A test.}}
        effects:
          - shows: {new_note.text: args.text}
      recall:
        category: query
        needs: []
        doc: The latest notes, oldest first.
        note: notes
        args: {tag: optional Label, limit: {type: Count, default: 50}, offset: optional Offset}
        reply: {notes: list of Note}
      forget:
        category: action
        off_turn: true
        needs: []
        doc: Drop a note.
        note: note_id
        args: {note_id: NoteId}
        reply: {note_id: int}
        example: {note_id: 1}
        tries:
          - each: {listed: notebook/recall.notes}
            args: {note_id: listed.note_id}
            first: {call: notebook/remember, with: {text: A test.}}
        effects:
          - gone: [named_note]

lookups:
  named_order: {in: notebook/orders.orders, row: {order_id: args.order_id}}
  new_order: {in: notebook/orders.orders, row: {order_id: reply.order_id}, defaults: {risk: medium}}
  named_note: {in: notebook/recall.notes, row: {note_id: args.note_id}}
  new_note: {in: notebook/recall.notes, row: {note_id: reply.note_id}}

limits:
  notes: {value: 100, doc: The most notes that a seat keeps.}
  order_steps: {value: 6, doc: The most steps in a standing order.}

types:
  NoteId: {doc: One of my notes., type: int, listed_by: {read: notebook/recall, field: note_id}}
  OrderId:
    doc: A standing order or a list that is active or paused.
    type: int
    listed_by: {read: notebook/orders, field: order_id}
  NoteText: {doc: The player's own words., type: text, max: 2000, placeholder: "(write this)"}
  Label: {doc: A few words of the player's own., type: text, max: 200}
  Health: {doc: "Hit points, of 100.", type: int, min: 1, max: 100}
  Note:
    doc: Something that the player asked to remember.
    fields:
      note_id: NoteId
      turn: {type: int, doc: When it was written.}
      text: text
      tag: optional text
      wake_turn: optional int
  StepKind:
    doc: What a step does. In a group, the next step begins when every unit that is not paused is done.
    enum:
      move: Go to x and y. A group spreads out around the plot.
      found: Found a city at x and y, or else at the best site nearby.
      build: Make `build` at x and y, or else here.
      work: Improve land, flee from foes that could reach the worker, and then go back to work. It never ends.
      explore: Explore until nothing is left, resting when wounded.
      escort: Stay on the plot of the unit `unit_id`, or beside it, until it is gone. That unit waits for it, if it is under orders too. Ranged units shoot what comes in range.
      gather: Go to free plots within `radius` of x and y, attacking soldiers that come in range.
      guard: >-
        Go to x and y, or stay here, fortify, and attack soldiers that come in range. On the way it
        stops only for a sure kill at no cost. It never ends.
      assault: >-
        Attack the enemy city or barbarian camp at x and y until it falls. The group goes in together, ranged units first, the
        wounded withdraw to heal and come back, and a melee unit takes it.
      heal: Rest, out of the enemy's reach if possible, until the unit has `hp`.
      hold: Fortify or sleep, which ends the order. With mission alert, it pauses once a foe is near instead.
  Step:
    doc: One step of a standing order.
    fields:
      kind: StepKind
      x: optional X
      y: optional Y
      radius: {type: optional Radius, doc: "For move, gather and guard. By default, just enough for the group."}
      build: optional Build
      unit_id: {type: optional UnitId, doc: Whom to escort.}
      hp: {type: optional Health, doc: For heal. 100 by default.}
      mission: {type: optional Rest, doc: For hold. By default a soldier fortifies and any other sleeps.}
  Rest: {doc: How a unit holds its plot., enum: [fortify, sleep, alert], prefixes: [MISSION]}
  Risk:
    doc: What a standing order may put at stake. In move, found, build and alert, it also sets the interrupts.
    enum:
      low: >-
        Attacks only to kill, to capture or at no cost, and withdraws below 70 hp. Pauses when
        damaged, or for a foe within 3.
      medium: >-
        Also attacks when it deals more than it takes, and withdraws below 45 hp. Pauses when
        damaged, or for a foe within 2 unless it has an escort.
      high: Makes any attack that should leave it 15 hp, and withdraws only below 20 hp. Pauses only when a civilian is hit.
  Interrupt:
    doc: When a unit pauses and comes back into the todo. What is given here holds in every step, whatever the risk.
    fields:
      hostile_within: {type: optional Radius, doc: An enemy soldier is this near. 0 for never.}
      damaged: {type: optional bool, doc: It has lost health since its last turn.}
      hp_below: optional Health
  OrderStatus:
    doc: Where a standing order stands. One that failed has lost all its units.
    enum: [active, paused, completed, cancelled, replaced, failed, all]
  StandingOrder:
    doc: An order to units, or a list, with what is left of it.
    fields:
      order_id: OrderId
      status: {type: optional OrderStatus, doc: Left out while it is active.}
      paused: {type: optional list of text, doc: "Who is paused, and why."}
      unit_id: optional list of int
      steps: optional list of Step
      risk: {type: optional Risk, doc: Left out for medium.}
      interrupt: optional Interrupt
      purpose: optional text
      city_id: optional int
      build: optional list of text
      research: optional list of text
      policies: optional list of text
      promotions: optional list of text
      strikes: flag
      new_units: optional list of Step
  StandingAct:
    doc: An order that a standing order gave.
    fields:
      turn: int
      order_id: int
      call: call of order
      result: {type: optional any, doc: "Its reply, if it was an attack."}
