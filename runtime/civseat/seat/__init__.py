"""Turns, batches, replays and derived views, written once for every game."""
