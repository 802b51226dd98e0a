"""What holds for the advice in every refusal. A new rule is a function in RULES."""

from collections.abc import Callable
from typing import Any

from civseat.surface import Json, Operation
from civseat_commands.contract import intent, survey
from civseat_commands.contract.checks import Breach, objects, refused, require
from civseat_commands.contract.subject import Subject

Rule = Callable[[Subject, Operation, Json, Json], None]  # is given the call, and its refusal


def accepts_is_the_specs(subject: Subject, operation: Operation, call: Json, refusal: Json) -> None:
    # A fault within a batch shows the shape of the call that has it.
    tools = (shape["x-call"] for shape in objects(operation.arguments) if "x-call" in shape)
    within = (subject.contract.operation(tool, part) for tool in tools for part in objects(call))
    shapes = [meant.accepts for meant in (operation, *within) if meant]
    right = refusal.get("accepts", operation.accepts) in shapes
    complaint = f"wanted {operation.accepts}: {refusal}"
    require(right, "refusal-accepts", complaint, (operation.tool, call))


def choices_are_listed(subject: Subject, operation: Operation, call: Json, refusal: Json) -> None:
    """Choices of a selector are its words, and choices of an id are those that a read lists."""
    contract, choices, sent = subject.contract, refusal.get("choices"), (operation.tool, call)
    if refusal["code"] in contract.surface.tools[operation.tool].selectors.values():
        family = (operation.tool, operation.path[:-1])
        siblings = contract.surface.operations.values()
        names = {op.path[-1] for op in siblings if (op.tool, op.path[:-1]) == family}
        right = choices and set(choices) == names and choices[0] == operation.path[-1]
        require(right, "refusal-choices", f"wanted {sorted(names)}, nearest first: {refusal}", sent)
    elif refusal["code"] == "unknown_id" and choices:
        lists = (survey.listed(contract, subject.look, s) for s in operation.shapes.values())
        right = any(all(choice in live for choice in choices) for live in lists if live)
        require(right, "refusal-choices", f"no read lists all of these: {refusal}", sent)


def choices_exist(subject: Subject, operation: Operation, call: Json, refusal: Json) -> None:
    """The choices for a word or a name are words or names that the argument takes. It may act."""
    if refusal["code"] == "unknown_choice":
        values, choices = subject.contract.values(operation, call), refusal.get("choices", [])
        # The refusal names its argument only in prose, so the choices must suit some argument.
        suited = (_suit(subject, operation, values, name, choices) for name in values)
        complaint = f"no argument takes these choices: {refusal}"
        require(choices and any(suited), "refusal-choices", complaint, (operation.tool, call))


def _suit(
    subject: Subject, operation: Operation, values: Json, name: str, choices: list[Any]
) -> bool:
    shapes = list(objects(operation.shapes[name]))
    if any(set(choices) <= set(shape["enum"]) for shape in shapes if "enum" in shape):
        return True
    if not any("x-names" in shape for shape in shapes):
        return False
    # Only the server knows its names, so the first and the last are put to it.
    for choice in dict.fromkeys((choices[0], choices[-1])):
        reply = subject.call(*subject.contract.wire(operation.key, values | {name: choice}))
        if refused(reply) and reply["code"] == "unknown_choice":
            return False
    return True


def example_is_given(subject: Subject, operation: Operation, call: Json, refusal: Json) -> None:
    plain = operation.category == "query" and not operation.arguments.get("required")
    if plain and "example" not in refusal and subject.game not in operation.gaps:
        complaint = f"the plain read would work: {refusal}"
        raise Breach("example-given", complaint, [(operation.tool, call)])


# These send nothing that could act, so each finds the game as it was refused.
RULES: list[Rule] = [accepts_is_the_specs, choices_are_listed, example_is_given]
RULES += [intent.example_keeps_intent, intent.nearest_is_near]
