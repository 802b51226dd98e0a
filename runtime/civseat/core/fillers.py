"""What clients send for an argument that they do not mean to give."""

from civseat.core.bounds import decode_argument

UNSET_WORDS = ("", "null", "undefined")
PYTHONS_NULL = "None"  # also an English word, so it counts only where no prose is required
ZEROS: tuple[object, ...] = (0, "0", "false", "False")  # 0 equals false


def is_unset(value: object) -> bool:
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    if isinstance(value, str):
        return value.strip().lower() in UNSET_WORDS or value == PYTHONS_NULL
    return value is None


def is_filler(value: object) -> bool:
    """Unset, zero, false, or a list or an object that holds nothing else."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        value = unquoted(value)
    if isinstance(value, dict | list):
        return all(map(is_filler, value.values() if isinstance(value, dict) else value))
    return is_unset(value) or value in ZEROS


def unquoted(value: object) -> object:
    """What a string holds if it is JSON or a Python literal, however many times it was encoded."""
    try:
        while isinstance(value, str):
            value = decode_argument(value)
    except (ValueError, RecursionError):
        pass
    return value
