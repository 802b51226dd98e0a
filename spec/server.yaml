# yaml-language-server: $schema=../codegen/civseat_codegen/schema.json
server:
  name: civseat
  instructions: >-
    You play one civilization in Civilization V. Begin, or begin again after losing your context,
    with turn status, detail full, and get_diary. A usual turn
    is then one call: turn finish, with your orders and diary; its reply is the next briefing.
    Any call, or entry of actions, in a reply is a legal order: send it unchanged, or swap in one
    of its choices. A refusal (ok false) changed nothing, and its example works if copied. A long
    reply carries next, the read that fetches the rest.
  ignored: [wait_for_previous]

games:
  citar:
    doc: The embedded engine, with Gods & Kings rules.
  civ5:
    doc: The retail game with Brave New World.
    lua: true
