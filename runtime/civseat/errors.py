"""The error that is the operator's to mend."""


class SetupError(Exception):
    """A problem with the options, the files or the game's set-up, in one line."""


def in_words(error: BaseException) -> str:
    if isinstance(error, OSError) and error.filename and error.strerror:
        return f"cannot use {error.filename}: {error.strerror}"
    return str(error)
