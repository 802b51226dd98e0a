# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
tools:
  question:
    position: 4
    effect: read_only
    attention: reactive
    doc: What popups and rivals ask you, each with its calls of answer. Other decisions are in turn status.
    params:
      id: optional int
      offset: optional int
    envelope:
      offset: optional Offset
    call:
      category: query
      doc: The open questions, or one of them.
      needs: [questions]
      args: {id: optional QuestionId}
      reply: {questions: list of Question}

types:
  QuestionId:
    doc: An open question. Its id lasts until it is answered, and no other question gets it.
    type: int
    listed_by: {read: question}
  QuestionKind:
    doc: What a question is about, and its choices.
    enum:
      deal: A rival's offer. Choose reject, accept, or counter with items.
      captured_city: Choose puppet, annex, raze or liberate.
      free_tech: Choose a technology.
      great_person: Choose a free great person.
      vote: Choose a civilization to be world leader, or in the embedded game, abstain.
      freed_civilian: Choose keep or return.
      statement: A leader speaks. Choose one of the replies. Retail game only.
      steal_tech: Choose the technology that a spy takes. Retail game only.
      archaeology: Choose what a finished dig yields. Retail game only.
      ruins: Choose the reward of ancient ruins. Retail game only.
      faith_great_person: Choose the great person that faith has earned. Retail game only.
      maya_great_person: Choose the great person of a new b'ak'tun.
      war_move: A move would start a war. Choose cancel or declare_war. Retail game only.
  Matter:
    doc: What a question asks.
    fields:
      id: int
      kind: QuestionKind
      text: text
      who: {type: optional text, doc: The other player concerned.}
      items: {type: optional list of DealItem, doc: "The deal on the table, from my side."}
      x: optional X
      y: optional Y
  Asked:
    doc: An open question, as a game tells it.
    extends: Matter
    fields:
      options: {type: list of offer of answer, doc: The safest comes first.}
  Question:
    doc: An open question.
    extends: Matter
    fields:
      answers: {type: list of call of answer, doc: The safest comes first.}

facts:
  questions:
    doc: What popups and rival leaders are asking, on or off my turn.
    reply: list of Asked
