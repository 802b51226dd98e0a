# yaml-language-server: $schema=../codegen/civseat_codegen/schema.json
server:
  name: civseat
  instructions: >-
    You play one civilization in Civilization V. Begin, or begin again after losing your context,
    with turn status, detail full, and get_diary. The description of turn explains play.
  ignored: [wait_for_previous]

games:
  citar:
    doc: The embedded engine, with Gods & Kings rules.
  civ5:
    doc: The retail game with Brave New World.
    lua: true
