"""Plays a suite's games with every player, and says which plays better."""
