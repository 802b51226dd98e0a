"""Checks the spec's effects, touches, tries and agreements, and compiles them for the checker."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from civseat_codegen.claims.paths import (
    ANY,
    BOOL,
    NUMBER,
    Json,
    Scope,
    Term,
    family,
    fault,
    record,
    require_alike,
)
from civseat_codegen.errors import Place, SpecError, unknown
from civseat_codegen.model import Field, Operation, Spec, Type
from civseat_codegen.source import Found, Node, Problems

EVERYTHING = "everything"
# Each claim, as the reference pages word it.
WORDING = {
    "shows": "{} is {}",
    "rises": "{} rises by {}",
    "falls": "{} falls by {}",
    "at_most": "{} is at most {}",
    "at_least": "{} is at least {}",
    "holds": "{} holds {}",
    "lacks": "{} holds none of {}",
    "matches": "{} has the same members as {}",
    "appears": "{} appears",
    "gone": "{} is gone",
    "ascending": "{} ascends",
}
CHANGES = ("rises", "falls", "appears", "gone")
NUMERIC = ("rises", "falls", "at_most", "at_least")
MEMBERSHIP = ("holds", "lacks", "matches")


def compile_claims(spec: Spec, source: Node, nodes: dict[str, Node]) -> Problems:
    """Fills in `spec.claims`. `nodes` holds each operation's entry, by key."""
    compiler = _Compiler(spec, source)
    spec.claims = compiler.whole(nodes)
    return compiler.problems


def undeclared(spec: Spec, nodes: dict[str, Node]) -> Found:
    """The verbs of which nothing could tell that they did nothing."""
    for verb in spec.verbs:
        clauses = spec.claims["operations"][verb.key].get("clauses", ())
        proven = (c for clause in clauses if "refused" not in clause for c in clause["claims"])
        if not any(claim["of_state"] for claim in proven) and nodes[verb.key].get("touches") != []:
            advice = "say what a read shows after it, or 'touches: []' if none shows anything"
            yield verb.place, f"{verb.key} declares no effects; {advice}"


class _Compiler:
    def __init__(self, spec: Spec, source: Node) -> None:
        self.spec, self.source = spec, source
        self.settings = source.child("contract")
        self.problems: Problems = []

    def whole(self, nodes: dict[str, Node]) -> Json:
        agreements, reads = self.source.child("agreements"), self._references("query")
        for name in agreements.keys() - reads.keys():
            self.problems.append((agreements.at(name), unknown("read", name, reads)))
        lookups = self.source.child("lookups")
        for name in lookups.keys() & reads.keys():
            self.problems.append((lookups.at(name), f"the name '{name}' is taken by a read"))
        agreed = {read.key: agreements.get(name, []) for name, read in reads.items()}
        plain = [name for name, read in reads.items() if all(arg.optional for arg in read.args)]
        state = self.settings.get("state", plain)
        for name in set(state) - set(plain):
            text = unknown("read without arguments", name, plain)
            self.problems.append((self.settings.at("state"), text))
        return {
            "state": [reads[name].key for name in state if name in plain],
            "widest": self.settings.get("widest", {}),
            "repeat": self.settings.get("repeat"),
            "turns": next(iter(self._each(self._turns, self.settings, "turns")), None),
            "operations": {
                op.key: self._operation(op, nodes[op.key], agreed.get(op.key))
                for op in self.spec.operations
            },
        }

    def _references(self, category: str) -> dict[str, Operation]:
        entries = self.spec.references.items()
        return {n: e for n, e in entries if isinstance(e, Operation) and e.category == category}

    def _each(self, compile_one: Callable[[Any], Json], node: Json, key: str) -> list[Json]:
        """Each entry under a key, compiled. A fault in one does not hide those of the others."""
        compiled, entries = [], node.get(key) or []
        for entry in entries if isinstance(entries, list) else [entries]:
            try:
                compiled.append(compile_one(entry))
            except SpecError as error:
                self.problems += error.problems
        return compiled

    def _operation(self, operation: Operation, node: Node, agreed: list[Node] | None) -> Json:
        if operation.category == "query" and (stray := {"effects", "touches"} & node.keys()):
            self.problems.append((node.at(min(stray)), f"a read has no {min(stray)}"))
        written = [*(agreed or ()), *node.get("effects", ())]
        if node.get("touches"):
            written.append(Node(node.at("touches")))
            written[-1].add("touches", node["touches"], node.at("touches"), self.problems)
        entry = {
            "clauses": self._each(lambda c: self._clause(operation, c), {"all": written}, "all"),
            "tries": self._each(lambda tried: self._try(operation, tried), node, "tries"),
            "offered_by": list(self._offered_by(operation)),
            "figures": [figure.name for figure in operation.offers or ()],
            "flags": [arg.name for arg in operation.args if arg.type.kind == "flag"],
            "traceless": node.get("touches") == [],
        }
        return {key: value for key, value in entry.items() if value}

    def _offered_by(self, verb: Operation) -> Iterator[str]:
        """The reads whose replies can hold a call of this verb."""
        name = next(name for name, entry in self.spec.references.items() if entry is verb)
        for read in self._references("query").values() if verb.category == "action" else ():
            needs = [self.spec.references[need] for need in read.needs or ()]
            facts = (need for need in needs if not isinstance(need, Operation))
            links = {(s.kind, s.of) for entry in (read, *facts) for s in entry.reply.walk()}
            fed = read.needs is None or name in read.needs or ("offer", name) in links
            if ("row", name) in links or (fed and ("call", verb.tool.name) in links):
                yield read.key

    def _scope(self, given: dict[str, Type], acts: bool = False) -> Scope:
        return Scope(self.spec, self.source.child("lookups"), given, acts)

    def _clause(self, operation: Operation, node: Node) -> Json:
        acts = operation.category != "query"
        given = {"args": record(operation.all_args)}
        if "refused" in node:
            blanks = self._refusal(node, "refused")
            given["refusal"] = record([Field(name, ANY, True) for name in (*blanks, "choices")])
        elif acts:
            given["reply"] = record(operation.tool.adds + operation.reply.all_fields)
        else:
            given["reply"] = operation.reply
        if acts:
            given |= {"offer": record(operation.offers or []), "offered": BOOL}
        scope = self._scope(given, acts)
        frame, lead = self._frame(scope, node)
        claims = [claim for rule in node if rule in WORDING for claim in _claims(scope, node, rule)]
        if not acts and (stray := {*CHANGES, "touches"} & node.keys()):
            raise fault(node.at(min(stray)), f"'{min(stray)}' is only for a verb's effects")
        touched = list(self._touches(scope, node.get("touches", ()), node.at("touches")))
        if not claims and not touched:
            raise fault(node.place, f"this claims nothing; use one of {', '.join(WORDING)}")
        if "refused" in node:
            frame["refused"], lead = node["refused"], [f"refused as `{node['refused']}`", *lead]
        opening = ", ".join(lead) + ": " if lead else ""
        for claim in claims:
            claim["says"] = opening + claim["says"]
        return frame | {
            **self._context(scope, node),
            "opening": opening,
            "needs_offer": "offer" in scope.roots,
            "claims": claims,
            "touches": touched,
        }

    def _refusal(self, node: Node, key: str) -> list[str]:
        if node[key] not in self.spec.refusals:
            raise fault(node.at(key), unknown("refusal", node[key], self.spec.refusals))
        return self.spec.refusals[node[key]].blanks

    def _frame(self, scope: Scope, node: Node) -> tuple[Json, list[str]]:
        """The rows that a clause runs over and its conditions, as data and in words."""
        scope.declare(node.child("let"))
        frame: Json = {"each": {}}
        lead = [f"in `{'`, `'.join(node['games'])}`"] if "games" in node else []
        for name, entry in node.child("each").items():
            rows = scope.bind_each(name, entry, node["each"].at(name))
            frame["each"][name] = rows.data
            lead.append(f"for each `{name}` in {rows.said}")
        for word in ("when", "unless"):
            frame[word] = list(_claims(scope, node, word, "shows"))
            if said := " and ".join(test.pop("says") for test in frame[word]):
                lead.append(f"{word} {said}")
        return {key: value for key, value in frame.items() if value}, lead

    def _context(self, scope: Scope, node: Node) -> Json:
        """What a clause needs, known once all its paths have been followed."""
        for game in set(node.get("games", ())) - self.spec.games.keys():
            raise fault(node.at("games"), unknown("game", game, self.spec.games))
        gaps = {g for op in self.spec.operations if op.key in scope.reads for g in op.gaps}
        return {
            "games": [game for game in node.get("games", self.spec.games) if game not in gaps],
            "lookups": {name: found.data for name, found in scope.lookups.items()},
            "legend": {name: found.said for name, found in scope.lookups.items()},
            "doc": node.get("doc", ""),
        }

    def _touches(self, scope: Scope, names: list[str], place: Place) -> Iterator[Json]:
        groups = self.settings.child("groups")
        for name in names:
            if name == EVERYTHING:
                yield {"path": name}
            elif name in groups:
                for path in groups[name]:
                    yield scope.path(path, groups.at(name)).data
            elif (term := scope.path(name, place)).reads:
                yield term.data
            else:
                raise fault(place, f"'{name}' is not part of a read, so it cannot be touched")

    def _try(self, operation: Operation, node: Node) -> Json:
        scope = self._scope({})
        frame, _ = self._frame(scope, node)
        if node.get("outcome", "done") != "done":
            self._refusal(node, "outcome")
        call = self._call(scope, operation, node)
        if "first" in node:
            if (name := node["first"]["call"]) not in (verbs := self._references("action")):
                raise fault(node.at("first"), unknown("verb", name, verbs))
            call["first"] = self._call(scope, verbs[name], node["first"])
        return frame | self._context(scope, node) | call | {"outcome": node.get("outcome", "")}

    def _call(self, scope: Scope, operation: Operation, node: Node) -> Json:
        names = [arg.name for arg in operation.all_args]
        for name in node.child("with").keys() - set(names):
            raise fault(node["with"].at(name), unknown("argument", name, names))
        args = scope.arguments(operation, node.child("args"))
        return {
            "operation": operation.key,
            "args": {name: term.data for name, term in args.items()},
            "given": node.get("with", {}),
        }

    def _turns(self, node: Node) -> Json:
        scope, calls = self._scope({}), self._references("turn") | self._references("action")
        turns = {
            key: scope.path(node[key], node.at(key)).data for key in ("number", "mine", "over")
        }
        for key in ("finish", "answer", "wait"):
            if key in node:
                if (name := node[key]["call"]) not in calls:
                    raise fault(node.at(key), unknown("call", name, calls))
                turns[key] = self._call(scope, calls[name], node[key])
        return turns | self._context(scope, node)


def _claims(scope: Scope, node: Node, key: str, rule: str = "") -> Iterator[Json]:
    rule, written = rule or key, node.get(key, ())
    for text in written:
        place = written.at(text) if isinstance(written, Node) else node.at(key)
        left = scope.path(text, place)
        claim: Json = {"rule": rule, "left": left.data, "of_state": bool(left.reads)}
        if rule in CHANGES and not left.reads:
            raise fault(place, f"'{text}' is not part of a read, so it does not change")
        if not isinstance(written, Node):
            if rule == "ascending":
                require_alike(left, Term("a list of numbers", Type("list", item=NUMBER), {}), place)
            yield claim | {"says": WORDING[rule].format(left.said)}
            continue
        right = scope.term(written[text], place)
        claim |= {"right": right.data} | _compared(scope, rule, left, right, place)
        said = WORDING[rule].format(left.said, right.said).removesuffix(" by set")
        if "within" in node and key == rule:
            claim["within"], said = node["within"], f"{said}, to within {node['within']}"
        if "fields" in claim:
            said = f"{left.said} agrees with {right.said} in `{'`, `'.join(claim['fields'])}`"
        yield claim | {"of_state": bool(left.reads | right.reads), "says": said}


def _compared(scope: Scope, rule: str, left: Term, right: Term, place: Place) -> Json:
    """Require that two sides fit a claim. Records are compared by the fields that both have."""
    if "set" in right.data and (rule != "shows" and (rule not in CHANGES or not right.data["set"])):
        raise fault(place, f"'{rule}' needs a path or a value here")
    if rule in NUMERIC:
        require_alike(left, Term(f"what '{rule}' takes", NUMBER, {}), place)
    if rule in MEMBERSHIP and family(left.type) not in ("list", "text", "any"):
        raise fault(place, f"'{left.data['path']}' is neither a list nor a text")
    sides = [left, right]
    if rule in MEMBERSHIP:
        sides = [replace(side, type=side.type.item or side.type) for side in sides]
    require_alike(sides[0], sides[1], place)
    a, b = (side.type.item if family(side.type) == "list" else side.type for side in sides)
    if a is None or b is None or a is b or family(a) != "record" or family(b) != "record":
        return {}
    theirs = {name: family(shape) for name, (shape, _) in scope.fields(b)}
    shared = [name for name, (shape, _) in scope.fields(a) if theirs.get(name) == family(shape)]
    if not shared:
        raise fault(place, f"{left.said} and {right.said} share no field".replace("`", "'"))
    return {"fields": shared}
