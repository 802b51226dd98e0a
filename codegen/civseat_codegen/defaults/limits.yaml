# yaml-language-server: $schema=../schema.json
# The limits of every spec. A spec may declare one again to change it.
limits:
  reply_bytes: {value: 8000, doc: A longer reply is cut between rows.}
  full_reply_bytes: {value: 40000, doc: "The same, for a read with detail full. No refusal is longer."}
  listing_bytes: {value: 8500, doc: The most that the tool definitions take.}
  choices: {value: 30, doc: "The most choices that a refusal lists, nearest first."}
  message_bytes: {value: 1000000, doc: Bytes in one call.}
  nesting: {value: 32, doc: "Levels of lists and objects in a call's arguments, inside strings too."}
  text_length: {value: 20000, doc: Characters in one text argument.}
  list_length: {value: 1000, doc: Entries in one list or map argument.}
  batch_length: {value: 500, doc: Calls in one batch.}
