# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
objects:
  spies:
    doc: My spies.
    views:
      default:
        doc: Where each spy is and what it does. The options spy_cities tell where it can go.
        needs: [agents]
        reply: {spies: list of SpyRow}

types:
  SpyId: {doc: One of my spies., type: int, listed_by: {read: spies}}
  SpyTask:
    doc: What a spy is doing.
    enum:
      - idle
      - traveling
      - settling_in
      - watching
      - stealing
      - rigging
      - coup
      - counterspy
      - diplomat
      - dead
  Spy:
    doc: One of my spies.
    fields:
      id: int
      name: text
      rank: Positive
      doing: SpyTask
      turns: {type: optional Natural, doc: Until that is done.}
      city: optional text
      x: optional X
      y: optional Y
  SpyRow:
    doc: A spy, and the coup that it could stage.
    extends: Spy
    fields: {coup: optional row of spy/coup}
  Agent:
    doc: A spy, as a game tells it.
    fields: {spy: Spy, coup: optional offer of spy/coup}
  IntrigueReport:
    doc: Something that a spy has learned of a rival's plans.
    fields: {turn: int, spy: text, text: text}

facts:
  agents:
    doc: My spies.
    reply: list of Agent
  intrigue:
    doc: What my spies have learned, oldest first.
    gaps: {citar: its spies uncover no plots}
    reply: list of IntrigueReport
