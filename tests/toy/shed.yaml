# A tool shed: the smallest spec that takes every path through the core.
server: {name: shed, instructions: You keep a tool shed., ignored: [wait]}
games:
  yard: {doc: Has no lathe.}
  works: {doc: Has a lathe.}

names: {colour: The paints in stock.}
types:
  ToolId: {doc: A tool., type: int, listed_by: {read: tools, where: {lost: false}}}
  Colour: {doc: A paint., type: text, names: colour, prefixes: [PAINT]}
  Coats: {doc: Coats of paint., type: int, min: 1, max: 9}
  Litres: {doc: A volume., type: number, min: 0, max: 5}
  Label: {doc: A label., type: text, max: 8, placeholder: <label>}
  Hook: {doc: Where a tool hangs., enum: [ceiling, door, wall]}
  Row: {doc: A row of shelves., type: int, goes_with: bay}
  Bay: {doc: A bay of shelves., type: int, goes_with: row}
  Offset: {doc: Rows to skip., type: int, min: 0}
  Detail: {doc: How much to say., enum: [brief, full]}
  Tag: {doc: A tag., fields: {front: Label, back: optional Label}}
  Tool: {doc: A tool., fields: {id: ToolId, lost: flag}}

tools:
  look:
    position: 1
    effect: read_only
    serves: objects
    doc: Read.
    selectors: {at: unknown_object, how: unknown_view}
    params: {at: text, how: optional text, id: optional int, args: optional map of any}
    envelope: {offset: {type: Offset, default: 0}, detail: optional Detail}
  work:
    position: 2
    effect: destructive
    serves: targets
    doc: Work.
    selectors: {thing: unknown_target, do: unknown_action}
    params: {thing: text, id: optional int, do: text, job: optional text, args: optional map of any}
    envelope: {job: optional text}
    adds: {ok: bool}
  chores:
    position: 3
    effect: destructive
    doc: Several jobs.
    params: {jobs: optional list of call of work, tag: optional Tag}
    call:
      doc: Several jobs.
      category: turn
      args: {jobs: optional list of call of work, tag: optional Tag}
      reply: {done: int}
  burn:
    position: 4
    effect: destructive
    doc: Burn things.
    selectors: {what: unknown_action}
    params: {what: text}
    calls:
      all: {doc: Burn it all., category: turn, drastic: true, reply: {done: int}}

objects:
  tools:
    doc: The tools.
    views:
      default: {doc: All., reply: {kept: int, rows: list of Tool, notes: optional list of text}}
      names: {doc: Their names., reply: list of text}
      weigh: {doc: Some., args: {ids: one or more ToolId}, reply: {n: int}, example: {ids: [1]}}
  tool:
    doc: One tool.
    views:
      default:
        doc: One.
        args: {id: ToolId, row: optional Row, bay: optional Bay, coats: optional Coats}
        reply: {n: int}
        example: {id: 1}
  form:
    doc: A form with a blank of every type.
    views:
      default:
        doc: Fill it in.
        args:
          coats: optional Coats
          litres: optional Litres
          wet: optional bool
          label: optional Label
          colour: optional Colour
          hook: optional Hook
          hooks: optional list of Hook
          sizes: optional list of int
          tag: optional Tag
          tags: optional list of Tag
          stock: optional map of int
          extra: optional any
          row: optional Row
          bay: optional Bay
        reply: {n: int}

targets:
  tool:
    doc: One tool.
    id: ToolId
    verbs:
      paint:
        touches: []
        doc: Paint it.
        args: {colour: Colour, coats: {type: Coats, default: 1}}
        offers: {}
        reply: {n: int}
        example: {id: 1, colour: Red}
      hang: {doc: Hang it., args: {hook: Hook}, reply: {n: int}, example: {id: 1, hook: door}, touches: []}
      mark: {doc: Mark it., args: {label: Label}, reply: {n: int}, example: {id: 1, label: mine}, touches: []}
      scrap: {doc: Scrap it., drastic: true, reply: {n: int}, example: {id: 1}, touches: []}
      turn: {doc: Turn it., gaps: {yard: no lathe}, reply: {n: int}, example: {id: 1}, touches: []}
  floor:
    doc: The floor.
    verbs:
      oil:
        touches: []
        doc: Oil it.
        args: {hook: Hook, stock: optional map of int, tags: optional list of Tag}
        reply: {n: int}
        example: {hook: door}

refusals:
  cannot: {doc: It cannot be done., text: "cannot: {why}"}
