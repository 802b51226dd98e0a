"""The error for a fault that the operator can fix, and its wording."""


class SetupError(Exception):
    """A problem with the options, the files or the game's set-up, in one line."""


def in_words(error: BaseException) -> str:
    if isinstance(error, OSError) and error.filename and error.strerror:
        return f"cannot use {error.filename}: {error.strerror}"
    return str(error)


def flag(option: str) -> str:
    """An option as the command line spells it."""
    return "--" + option.replace("_", "-")
