"""Checks of form: the tools that a server lists, and the refusals that bad calls earn."""

from dataclasses import dataclass

from civseat.surface import Json, Operation
from civseat_commands.contract.behaviour import check_advice
from civseat_commands.contract.checks import objects, refused, require
from civseat_commands.contract.subject import Subject

# The refusals that a call earns for its form alone, beside those for a bad selector.
FORM = {"unknown_argument", "misplaced_argument", "wrong_type", "out_of_range", "too_large"}
FORM |= {"unknown_choice"}


@dataclass
class Listing:
    """tools/list and the instructions are the spec's."""

    tools: list[Json]
    instructions: str | None

    def run(self, subject: Subject) -> None:
        surface = subject.contract.surface
        found = {tool["name"]: tool for tool in self.tools}
        complaint = f"the tools are {[*found]}, and the spec's are {[*surface.tools]}"
        require(found.keys() == surface.tools.keys(), "tools-list", complaint)
        for name, tool in surface.tools.items():
            for part, wanted in tool.listing.items():
                got = found[name].get(part)
                require(got == wanted, "tools-list", f"the {part} of {name} is {got}")
        told = self.instructions
        require(told == surface.instructions[subject.game], "instructions", f"they are {told}")


@dataclass
class Expect:
    """A call earns this refusal, or with none given, no refusal of its form."""

    operation: str
    call: Json
    code: str | None = None

    def run(self, subject: Subject) -> None:
        operation = subject.contract.surface.operations[self.operation]
        selectors = subject.contract.surface.tools[operation.tool].selectors
        reply = subject.call(operation.tool, self.call)
        earned = reply["code"] if refused(reply) else None
        if subject.game in operation.gaps or self._names_a_gap(subject.game, operation):
            right = earned == "unsupported" or (self.code and earned == self.code)
        elif self.code:
            right = earned == self.code
        else:
            right = earned not in {*FORM, *selectors.values(), "unsupported"}
        wanted = self.code or "no refusal of its form"
        require(right, "refusal-code", f"wanted {wanted}, and got {reply}")
        if earned:
            check_advice(subject, operation, self.call, reply)

    def _names_a_gap(self, game: str, operation: Operation) -> bool:
        shapes = objects(operation.arguments)
        lacking = [word for shape in shapes for word in shape.get("x-lacking", {}).get(game, ())]
        sent = (
            value
            for holder in objects(self.call)
            for name, value in holder.items()
            if name not in operation.selected
        )
        return any(value in lacking for value in sent)
