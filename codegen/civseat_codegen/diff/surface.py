"""Walks all that a client can see of two specs. Facts and needs are the bridges' affair."""

from dataclasses import replace

from civseat_codegen.analysis import REPLY_SUFFIX
from civseat_codegen.diff import spellings
from civseat_codegen.diff.changes import (
    Change,
    Found,
    Reach,
    became,
    members,
    shared,
    wording,
)
from civseat_codegen.diff.claims import behaviour
from civseat_codegen.diff.rules import Rule
from civseat_codegen.diff.values import Members, Received, Sent, declared, title, under
from civseat_codegen.lints import BUDGET
from civseat_codegen.model import BAG, Operation, RowFile, Spec, Tool, Type


def compare(old: Spec, new: Spec) -> Reach:
    return _Comparison(old, new).run()


class _Comparison:
    def __init__(self, old: Spec, new: Spec) -> None:
        self.old, self.new = old, new
        self.sent, self.received = Sent(old, new), Received(old, new)
        self.changes: Reach = {}

    def run(self) -> Reach:
        self._note(_server(self.old, self.new))
        self._note(spellings.compare(self.old, self.new))
        self._note(_limits(self.old, self.new))
        tools = [{tool.name: tool for tool in spec.tools} for spec in (self.old, self.new)]
        self._note(members(tools[0], tools[1], Rule.TOOL_REMOVED, Rule.TOOL_ADDED, "tool"))
        for _, old, new in shared(*tools):
            self._note(self._tool(old, new))
            calls = [{title(op): op for op in tool.operations} for tool in (old, new)]
            self._note(members(calls[0], calls[1], Rule.CALL_REMOVED, Rule.CALL_ADDED, "call"))
            for name, before, after in shared(*calls):
                self._note(self._traits(name, before, after))
                self._note(self._arguments(before, after), name)
                self._note(self._reply(name, before, after), name)
                self._note(behaviour(name, (self.old, before), (self.new, after)))
        files = [{rows.file: rows for rows in spec.rows.values()} for spec in (self.old, self.new)]
        self._note(members(files[0], files[1], Rule.FILE_REMOVED, Rule.FILE_ADDED, "file"))
        for name, old_rows, new_rows in shared(*files):
            self._note(self._rows(name, old_rows, new_rows), name)
        return self.changes

    def _note(self, found: Found, through: str = "") -> None:
        for change in found:
            reached = self.changes.setdefault(change, [])
            if through and through not in reached:
                reached.append(through)

    def _tool(self, old: Tool, new: Tool) -> Found:
        name = new.name
        if old.read_only and not new.read_only:
            yield Change(Rule.READ_ONLY_LOST, name, "the tool is no longer read-only")
        elif new.read_only and not old.read_only:
            yield Change(Rule.TRAIT_CHANGED, name, "the tool is now read-only")
        if list(old.selectors.items()) != list(new.selectors.items()):
            text = became("the selectors", _selectors(old), _selectors(new))
            yield Change(Rule.SELECTOR_CHANGED, name, text)
        for subject, before, after in shared(_defaults(old), _defaults(new)):
            if before != after:
                text = became("the default", before, after)
                yield Change(Rule.DEFAULT_CALL_CHANGED, subject, text)
        # A client may check a call against the published parameters before it sends it. One that
        # comes or goes is told by the calls whose arguments it carries, unless all must send it.
        was, now = under(f"{name} params.", old.params), under(f"{name} params.", new.params)
        kept = [key for key in now if key in was]
        required = [key for key in now if not now[key][1].optional and key not in new.selectors]
        yield from self.sent.fields({k: was[k] for k in kept}, {k: now[k] for k in kept + required})
        yield from wording(name, old.doc, new.doc)
        for group, before, after in shared(old.groups, new.groups):
            yield from wording(f"{name} {group}", before, after)

    def _traits(self, name: str, old: Operation, new: Operation) -> Found:
        for game in (game for game in self.old.games if game in self.new.games):
            if game in new.gaps and game not in old.gaps:
                yield Change(Rule.GAP_ADDED, name, f"`{game}` no longer serves it")
            elif game in old.gaps and game not in new.gaps:
                yield Change(Rule.GAP_CLOSED, name, f"`{game}` now serves it")
            else:
                yield from wording(name, old.gaps.get(game), new.gaps.get(game), "gap's reason")
        if old.category != new.category:
            text = became("the category", old.category, new.category)
            yield Change(Rule.CATEGORY_CHANGED, name, text)
        if old.off_turn and not new.off_turn:
            yield Change(Rule.OFF_TURN_LOST, name, "it may no longer be sent off turn")
        elif new.off_turn and not old.off_turn:
            yield Change(Rule.TRAIT_CHANGED, name, "it may now be sent off turn")
        for trait in ("drastic", "continues", "attention"):
            if (before := getattr(old, trait)) != (after := getattr(new, trait)):
                yield Change(Rule.TRAIT_CHANGED, name, became(f"`{trait}`", before, after))
        yield from wording(name, (old.doc, old.note), (new.doc, new.note))
        yield from wording(name, old.example, new.example, "example")

    def _arguments(self, old: Operation, new: Operation) -> Found:
        was, now = _arguments(old), _arguments(new)
        yield from self.sent.fields(was, now)
        for name, _, (subject, _) in shared(was, now):
            if (name in old.bagged) != (name in new.bagged):
                way = "into" if name in new.bagged else "out of"
                yield Change(Rule.ARGUMENT_MOVED, subject, f"it moved {way} `{BAG}`")

    def _reply(self, name: str, old: Operation, new: Operation) -> Found:
        before, after = _reply_type(old), _reply_type(new)
        if not before.kind == after.kind == "record":
            yield from self.received.types(f"{name} reply", before, after)
            return
        was, now = self.received.record_members(before, after, f"{name} reply.")
        yield from self.received.fields(
            _added(self.old, old.tool) | was, _added(self.new, new.tool) | now
        )

    def _rows(self, name: str, old: RowFile, new: RowFile) -> Found:
        yield from wording(name, old.doc, new.doc)
        was, now = self.received.record_members(old.type, new.type, f"{name} row.")
        yield from self.received.fields(was, now)
        # Some rows stop at the leaner type, so only its fields are in all of them.
        before, after = declared(old.leaner), declared(new.leaner)
        for key, _, (subject, _) in shared(was, now):
            if (key in before) != (key in after):
                yield self.received.presence(subject, optional=key in before)


def _server(old: Spec, new: Spec) -> Found:
    if old.name != new.name:
        yield Change(Rule.SERVER_RENAMED, "server", became("the name", old.name, new.name))
    yield from wording("server", old.instructions, new.instructions, "text of the instructions")
    yield from members(old.games, new.games, Rule.GAME_REMOVED, Rule.GAME_ADDED, "game")
    yield from members(
        old.ignored, new.ignored, Rule.ARGUMENT_REMOVED, Rule.ARGUMENT_ADDED, "ignored parameter"
    )
    yield from members(
        old.attention, new.attention, Rule.ATTENTION_REMOVED, Rule.ATTENTION_ADDED, "attention"
    )
    yield from members(
        old.refusals, new.refusals, Rule.REFUSAL_REMOVED, Rule.REFUSAL_ADDED, "refusal"
    )
    for code, before, after in shared(old.refusals, new.refusals):
        yield from wording(code, before, after, "refusal's wording")


def _limits(old: Spec, new: Spec) -> Found:
    yield from members(old.limits, new.limits, Rule.LIMIT_CHANGED, Rule.LIMIT_CHANGED, "limit")
    for name, before, after in shared(old.limits, new.limits):
        if before.value != after.value:
            tighter = after.value < before.value and name != BUDGET  # it binds only the spec
            rule = Rule.LIMIT_LOWERED if tighter else Rule.LIMIT_CHANGED
            yield Change(rule, name, became("the limit", before.value, after.value))


def _selectors(tool: Tool) -> str:
    return ", ".join(f"{name}: {code}" for name, code in tool.selectors.items())


def _defaults(tool: Tool) -> dict[str, str]:
    """The word that each optional selector stands for, by the words before it."""
    optional = {param.name for param in tool.params if param.optional}
    found: dict[str, str] = {}
    for operation in tool.operations:
        for depth, selector in enumerate(tool.selectors):
            if selector in optional:
                said = " ".join((tool.name, *operation.path[:depth]))
                found.setdefault(said, operation.path[depth])
    return found


def _arguments(operation: Operation) -> Members:
    tool = operation.tool
    return under(f"{tool.name} ", tool.envelope) | under(f"{title(operation)} ", operation.args)


def _reply_type(operation: Operation) -> Type:
    """A reply that lists its own fields goes under its call, not under a made-up name."""
    reply = operation.reply
    own = reply.name == operation.class_name + REPLY_SUFFIX[operation.category]
    return replace(reply, name="") if own else reply


def _added(spec: Spec, tool: Tool) -> Members:
    """What a tool adds to its replies. The fields that it may add stay under their record."""
    added = under(f"{tool.name} reply.", tool.adds)
    for record in spec.types.values():
        fields = record.all_fields
        if fields and [replace(f, optional=True) for f in fields] == tool.adds[: len(fields)]:
            added |= {key: (home, added[key][1]) for key, (home, _) in declared(record).items()}
    return added
