"""The embedded game: the citar engine and its bots, in process."""
