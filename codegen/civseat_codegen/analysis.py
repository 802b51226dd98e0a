"""Builds the typed model from a spec folder, or raises every problem that it has."""

from dataclasses import replace
from pathlib import Path

from civseat_codegen import consistency, lints, names, servable, spellings
from civseat_codegen.claims.clauses import compile_claims, undeclared
from civseat_codegen.errors import Place, SpecError
from civseat_codegen.model import Fact, Field, Limit, Operation, Refusal, RowFile, Spec, Tool, camel
from civseat_codegen.shapes import Shapes
from civseat_codegen.source import Node, Problems, load

# What a tool can serve: the key of each group's members, and their category.
SERVED = {"objects": ("views", "query"), "targets": ("verbs", "action")}
REPLY_SUFFIX = {"query": "View", "action": "Done", "turn": "Done"}


def analyze(folder: Path, *, lint: bool = True) -> Spec:
    source = load(folder)
    missing = [name for name in ("server", "games", "tools") if not source.get(name)]
    if missing:
        raise SpecError([(source.place, f"no file has these sections: {', '.join(missing)}")])
    builder = _Builder(source)
    spec = builder.spec()
    # Each pass relies on the one before it, and a fault is reported only once.
    problems = builder.problems or list(names.collisions(spec, source))
    problems = problems or list(consistency.references(spec, source, builder.shapes))
    problems = problems or list(consistency.examples(spec, builder.examples))
    problems = problems or compile_claims(spec, source, builder.nodes)
    problems = problems or list(spellings.check(spec, source))
    if lint:
        problems = problems or list(undeclared(spec, builder.nodes))
        problems = problems or list(servable.problems(spec, source))
        problems = problems or list(lints.clients(spec, source))
    if problems:
        raise SpecError(problems)
    return spec


class _Builder:
    def __init__(self, source: Node) -> None:
        self.source = source
        self.problems: Problems = []
        self.shapes = Shapes(source.child("types"), source.child("attention"), self.problems)
        self.references: dict[str, Fact] = {}
        self.examples: dict[str, Node] = {}
        self.nodes: dict[str, Node] = {}  # each operation's entry, by its key

    def spec(self) -> Spec:
        section, server = self.source.child, self.source["server"]
        tools = sorted(section("tools").items(), key=lambda entry: entry[1]["position"])
        return Spec(
            name=server["name"],
            instructions=server["instructions"],
            ignored=server.get("ignored", []),
            games={name: node["doc"] for name, node in section("games").items()},
            lua=next((name for name, node in section("games").items() if node.get("lua")), ""),
            limits={name: Limit(**node) for name, node in section("limits").items()},
            refusals={name: Refusal(**node) for name, node in section("refusals").items()},
            reasons={name: Refusal("", text) for name, text in section("reasons").items()},
            attention=section("attention"),
            rows={name: self._rows(node) for name, node in section("rows").items()},
            facts=[self._fact(name, node) for name, node in section("facts").items()],
            tools=[self._tool(name, node) for name, node in tools],
            spellings=spellings.build(section("spellings")),
            substitutes=section("substitutes"),
            types=self.shapes.types,
            references=self.references,
        )

    def _rows(self, node: Node) -> RowFile:
        whole = self.shapes.record(node["type"], node.at("type"))
        leaner = (
            self.shapes.record(node["leaner"], node.at("leaner")) if "leaner" in node else whole
        )
        if leaner.all_fields != whole.all_fields[: len(leaner.all_fields)]:
            self.problems.append((node.at("leaner"), f"'{whole.name}' does not extend this"))
        return RowFile(node["doc"], node["file"], whole, leaner)

    def _fact(self, name: str, node: Node) -> Fact:
        fact = Fact(
            name=name,
            doc=node["doc"],
            args=self.shapes.arguments(node.child("args")),
            reply=self.shapes.reply(node, camel(name)),
            gaps=dict(sorted(node.child("gaps").items())),
            place=self.source["facts"].at(name),
        )
        self.references[name] = fact
        return fact

    def _tool(self, name: str, node: Node) -> Tool:
        tool = Tool(
            name=name,
            doc=node["doc"],
            read_only=node["effect"] == "read_only",
            selectors=node.child("selectors"),
            params=self.shapes.arguments(node["params"]),
            envelope=self.shapes.arguments(node.child("envelope")),
            adds=self.shapes.fields(node.child("adds")),
            lists=[self.shapes.named(enum, node.at("lists")) for enum in node.get("lists", ())],
            attention=self.shapes.attention(node, node.at("attention")),
            place=self.source["tools"].at(name),
        )
        if "may_add" in node:
            record = self.shapes.record(node["may_add"], node.at("may_add"))
            tool.adds[:0] = (replace(field, optional=True) for field in record.all_fields)
        depths = [depth for depth, key in enumerate(("call", "calls", "serves")) if key in node]
        if depths != [len(tool.selectors)]:
            text = "a tool has call and no selector, calls and one, or serves and two"
            self.problems.append((tool.place, text))
        elif "call" in node:
            self._operation(tool, (), node["call"], node.at("call"))
        elif "calls" in node:
            for action, entry in node["calls"].items():
                self._operation(tool, (action,), entry, node["calls"].at(action))
        else:
            self._serve(tool, node["serves"])
        return tool

    def _serve(self, tool: Tool, section: str) -> None:
        members, category = SERVED[section]
        for name, group in self.source.child(section).items():
            tool.groups[name] = group["doc"]
            subject = []
            if "id" in group:
                subject = [Field("id", self.shapes.named(group["id"], group.at("id")), False)]
            for member, node in group[members].items():
                node["category"] = category
                operation = self._operation(tool, (name, member), node, group[members].at(member))
                operation.args[:0] = subject

    def _operation(self, tool: Tool, path: tuple[str, ...], node: Node, place: Place) -> Operation:
        words = [w for w in (path if len(path) == 2 else (tool.name, *path)) if w != "default"]
        name = "_".join(words)
        spelled = self.source.child("spellings").child("/".join((tool.name, *path)))
        operation = Operation(
            name=name,
            doc=node["doc"],
            args=self.shapes.arguments(node.child("args")),
            reply=self.shapes.reply(node, camel(name) + REPLY_SUFFIX[node["category"]]),
            gaps=dict(sorted(node.child("gaps").items())),
            place=place,
            tool=tool,
            path=path,
            category=node["category"],
            attention=self.shapes.attention(node, node.at("attention")) or tool.attention,
            note=node.get("note", ""),
            example=node.get("example", Node(place)),
            needs=node.get("needs"),
            full_needs=node.get("full_needs", []),
            offers=self.shapes.arguments(node["offers"]) if "offers" in node else None,
            seat_offers=node.get("seat_offers", False),
            drastic=node.get("drastic", False),
            off_turn=node.get("off_turn", False),
            continues=node.get("continues", ""),
            implied=spelled.get("implied", []),
        )
        self.examples[operation.key] = node.get("example", Node(place))
        self.nodes[operation.key] = node
        tool.operations.append(operation)
        self.references["/".join(words)] = operation
        return operation
