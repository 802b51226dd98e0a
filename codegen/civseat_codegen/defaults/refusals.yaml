# yaml-language-server: $schema=../schema.json
# What the core refuses in every spec. A spec may declare one again to reword it.
refusals:
  unknown_tool:
    doc: There is no such tool.
    text: "there is no tool {got}; the nearest is {nearest}; it belongs to {owners}"
  unknown_object:
    doc: There is no such thing to read.
    text: "{owner} has no object {got}; the nearest is {nearest}; it belongs to {owners}"
  unknown_view:
    doc: The object has no such view.
    text: "{owner} has no view {got}; the nearest is {nearest}; it belongs to {owners}"
  unknown_target:
    doc: There is no such thing to give orders to.
    text: "{owner} has no target {got}; the nearest is {nearest}; it belongs to {owners}"
  unknown_action:
    doc: The target or tool has no such action.
    text: "{owner} has no action {got}; the nearest is {nearest}; it belongs to {owners}"
  unknown_argument:
    doc: The call carries an argument that it does not take.
    text: "{owner} takes no argument {got}; it belongs to {owners}"
  misplaced_argument:
    doc: An argument stands beside args instead of inside it, or the whole call is wrapped.
    text: "{name} belongs {side} args"
  repeated_argument:
    doc: One argument was sent twice, with different values.
    text: "{name} was sent twice, with different values"
  missing_argument:
    doc: A required argument, or half of a pair, is missing or blank.
    text: "{owner} needs {name}"
  wrong_type:
    doc: A value cannot be read as the type that it needs.
    text: "{name} must be {wanted}, not {got}"
  out_of_range:
    doc: A number is past its limits.
    text: "{name} must be from {least} to {most}, not {got}"
  too_large:
    doc: The input is past a stated limit of size.
    text: "{name} has {size} {unit}; the limit is {most}"
  unknown_choice:
    doc: A word or name is not one of those that exist.
    text: "{name} cannot be {got}; the nearest is {nearest}"
  unknown_id:
    doc: Nothing that the caller may use has this id.
    text: "no {kind} that you can use has id {id}"
  unsupported:
    doc: This game, or the server, lacks the feature.
    text: "{game} lacks {owner}: {reason}; it is served by {others}"
  unknown_outcome:
    doc: >-
      Not a refusal: ok is null. The call may have acted, wholly or in part. Sent again with its
      action_id, it finds out, and never acts twice.
    text: "{what}; {advice}"
  internal_error:
    doc: The server failed. The game is as it was before the call.
    text: "the server failed ({cause}; its standard error has the details)"
