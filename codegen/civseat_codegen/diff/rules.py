"""Every kind of change. Ids are printed in changelogs, so none is ever renamed or reused."""

from enum import Enum

BREAKS, SAFE = True, False


class Rule(Enum):
    SERVER_RENAMED = BREAKS, "The server has another name."
    GAME_REMOVED = BREAKS, "A game is gone."
    GAP_ADDED = BREAKS, "A game no longer serves a call."
    TOOL_REMOVED = BREAKS, "A tool is gone or renamed."
    READ_ONLY_LOST = BREAKS, "A tool that was read-only may now act."
    SELECTOR_CHANGED = BREAKS, "A selector's name, order or refusal code differs."
    DEFAULT_CALL_CHANGED = BREAKS, "Leaving out a selector picks another view or call."
    CALL_REMOVED = BREAKS, "A view, verb or other call is gone or renamed."
    CATEGORY_CHANGED = BREAKS, "A call has another category."
    OFF_TURN_LOST = BREAKS, "A call may no longer be sent off turn."
    ARGUMENT_REMOVED = BREAKS, "An argument, even an ignored one, is gone or renamed."
    ARGUMENT_REQUIRED = BREAKS, "An argument is newly required, alone or beside another."
    ARGUMENT_MOVED = BREAKS, "An argument moved between the top level and `args`."
    ARGUMENT_TYPE_CHANGED = BREAKS, "An argument's new type does not cover the old."
    CHOICES_NARROWED = BREAKS, "An argument takes fewer words."
    RANGE_NARROWED = BREAKS, "An argument takes fewer numbers."
    LENGTH_NARROWED = BREAKS, "An argument's text must be shorter."
    PREFIX_REMOVED = BREAKS, "A name no longer takes a prefix."
    SPELLING_REMOVED = BREAKS, "Another spelling is no longer read, or is read otherwise."
    DEFAULT_CHANGED = BREAKS, "Leaving out an argument or field means something else."
    FIELD_REMOVED = BREAKS, "A field of a reply, offer or row is gone or renamed."
    FIELD_OPTIONAL = BREAKS, "Such a field may now be missing."
    FIELD_TYPE_CHANGED = BREAKS, "Such a field's old type does not cover the new."
    FIELD_WIDENED = BREAKS, "Such a field may hold new words, or numbers past its old range."
    REFUSAL_REMOVED = BREAKS, "A refusal code is gone or renamed."
    LIMIT_LOWERED = BREAKS, "A limit on calls or replies is lower."
    FILE_REMOVED = BREAKS, "A file of rows is gone or renamed."
    ATTENTION_REMOVED = BREAKS, "A type of attention is gone or renamed."
    EFFECT_REMOVED = BREAKS, "A verb no longer promises an effect, or promises another."
    TOUCH_ADDED = BREAKS, "A verb may change something that it used to leave alone."
    AGREEMENT_REMOVED = BREAKS, "A read no longer promises an agreement, or promises another."

    GAME_ADDED = SAFE, "A game is new."
    GAP_CLOSED = SAFE, "A game now serves a call."
    TOOL_ADDED = SAFE, "A tool is new."
    CALL_ADDED = SAFE, "A view, verb or other call is new."
    ARGUMENT_ADDED = SAFE, "An optional argument is new."
    ARGUMENT_WIDENED = SAFE, "An argument takes more, or may be left out."
    SPELLING_ADDED = SAFE, "Another spelling is read, or has become a real name."
    FIELD_ADDED = SAFE, "A field of a reply, offer or row is new."
    FIELD_NARROWED = SAFE, "Such a field holds less, or is always there."
    REFUSAL_ADDED = SAFE, "A refusal code is new."
    LIMIT_CHANGED = SAFE, "A limit differs otherwise, or is new or gone."
    FILE_ADDED = SAFE, "A file of rows is new."
    ATTENTION_ADDED = SAFE, "A type of attention is new."
    EFFECT_ADDED = SAFE, "A verb promises a further effect."
    TOUCH_REMOVED = SAFE, "A verb leaves alone something that it could change."
    AGREEMENT_ADDED = SAFE, "A read promises a further agreement."
    TRAIT_CHANGED = SAFE, "A tool or call is marked differently, and takes all that it took."
    WORDING_CHANGED = SAFE, "A description, message or example differs."

    def __init__(self, breaks: bool, purpose: str) -> None:
        self.breaks = breaks
        self.purpose = purpose

    @property
    def id(self) -> str:
        return self.name.lower().replace("_", "-")
