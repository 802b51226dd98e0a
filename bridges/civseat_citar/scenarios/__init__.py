"""Staged starts of the embedded game, declared in YAML. The shipped ones are in this folder."""
