"""The error that is the operator's to mend."""


class SetupError(Exception):
    """A problem with the options, the files or the game's set-up, in one line."""
