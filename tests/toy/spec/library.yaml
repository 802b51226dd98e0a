server:
  name: lending
  instructions: You run the desk of a lending library.
games:
  town: {doc: The town library.}
  van: {doc: The mobile library.}

names: {reader: Those with a card.}
types:
  BookId: {doc: A book on the shelves., type: int, listed_by: {read: books}}
  Reader: {doc: A reader with a card., type: text, names: reader, prefixes: [CARD]}
  Weeks: {doc: The length of a loan., type: int, min: 1, max: 4}
  Offset: {doc: How many rows to skip., type: int, min: 0}
  Book:
    doc: A book.
    fields: {id: BookId, title: text, lent_to: optional text}

tools:
  look:
    position: 1
    effect: read_only
    serves: objects
    doc: Read the catalogue.
    selectors: {at: unknown_object, how: unknown_view}
    params: {at: text, how: optional text, args: optional map of any}
    envelope: {offset: optional Offset}
  desk:
    position: 2
    effect: destructive
    serves: targets
    doc: Lend and bind books.
    selectors: {thing: unknown_target, do: unknown_action}
    params: {thing: text, id: optional int, do: text, args: optional map of any}
    adds: {ok: bool}

objects:
  books:
    doc: The shelves.
    views:
      default: {doc: Every book., reply: list of Book}

lookups:
  book: {in: books, row: {id: args.id}}

targets:
  book:
    doc: One book.
    id: BookId
    verbs:
      lend:
        doc: Lend the book.
        args: {reader: Reader, weeks: {type: Weeks, default: 2}}
        offers: {}
        reply: {due_in_days: int}
        example: {id: 1, reader: Card Holder One}
        effects: [shows: {book.lent_to: args.reader}]
      take_back:
        doc: Put the book on the shelf again.
        reply: {title: text}
        example: {id: 1}
        effects: [shows: {book.lent_to: false, book.title: reply.title}]
        tries: [{each: {out: {in: books, where: {lent_to: true}}}, args: {id: out.id}, outcome: done}]
      rebind:
        doc: Give the book a new cover.
        gaps: {van: it carries no press}
        touches: []
        reply: {title: text}
        example: {id: 1}

refusals:
  on_loan: {doc: The book is out., text: "{title} is lent to {reader}"}
  on_shelf: {doc: The book is not out., text: "{title} is on the shelf"}
  no_such_book: {doc: No book has this id., text: "no book has id {id}"}
