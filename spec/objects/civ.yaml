# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
objects:
  civ:
    doc: A major civilization that I have met.
    views:
      summary:
        doc: How we stand, its ties to others, and what I can say to it.
        needs: [rival, civ/peace, civ/friendship, civ/denounce]
        args: {id: CivId}
        reply: RivalSummary
        example: {id: 1}
      war:
        doc: What declaring war would break, and whom it would bring in.
        needs: [rival, civs, deals, empire, rules, civ/declare_war, civ/peace]
        args: {id: CivId}
        reply:
          at_war: bool
          treaty_until: {type: optional int, doc: The last turn on which a treaty forbids war.}
          peace_from: {type: optional int, doc: The first turn on which this war can end.}
          betrays_friend: flag
          breaks: optional list of ActiveDeal
          loses_luxuries: {type: optional list of text, doc: Those that I have only by these deals.}
          happiness: {type: optional int, doc: "What mine would be without them, at 4 each."}
          brings_in: {type: optional list of text, doc: Of those that I have met. There may be more.}
          their_friends: optional list of text
          call: {type: optional call of order, doc: "Declares war, or in wartime offers peace."}
        example: {id: 1}
      trade_catalog:
        doc: What each side could put in a deal now, as items of propose_deal at their greatest amounts.
        args: {id: CivId}
        reply:
          turns: {type: Natural, doc: How long a deal lasts.}
          research_agreement_cost: {type: optional Natural, doc: To each side.}
          peace_from: {type: optional int, doc: The first turn on which this war can end.}
          items: list of DealItem
        example: {id: 1}

types:
  KnownCity:
    doc: A rival's city, as I last saw it.
    fields:
      name: text
      pop: {type: optional Positive, doc: Left out if I have never had it in sight.}
      x: X
      y: Y
  RivalProfile:
    doc: What I know of a rival. Its ties name only players that I have met.
    extends: Civ
    fields:
      leader: optional text
      attitude: {type: optional text, doc: The face that it shows me.}
      opinions: {type: optional list of text, doc: "What it holds for (+) and against (-) me."}
      friend: {type: flag, doc: We have declared friendship.}
      friend_until: {type: optional int, doc: The last turn of that friendship.}
      denounced: {type: flag, doc: I have denounced it.}
      denounced_me: flag
      embassy: {type: flag, doc: I have an embassy there.}
      treaty_until: {type: optional int, doc: The last turn on which a treaty forbids war.}
      peace_from: {type: optional int, doc: The first turn on which our war can end.}
      wars: optional list of text
      friends: optional list of text
      pacts: {type: optional list of text, doc: Its partners in defensive pacts.}
      allies: {type: optional list of text, doc: Its allied city-states.}
      cities: optional list of KnownCity
  RivalSummary:
    doc: A rival, and what I can say to it.
    extends: RivalProfile
    fields: {actions: optional list of call of order}
  ActiveDeal:
    doc: What is still running of a deal of mine.
    fields:
      civ: {type: int, doc: The other side's id.}
      who: text
      items: list of DealItem
      turns_left: Natural

facts:
  rival:
    doc: What I know of one rival.
    args: {id: CivId}
    reply:
      profile: RivalProfile
      statements: optional list of offer of civ/event
  deals:
    doc: My deals that are still running.
    reply: list of ActiveDeal
