"""Plays one game with any player: a model, the script, the game's own bot, or nobody."""
