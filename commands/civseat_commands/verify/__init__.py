"""The effect checks, played against a running retail game, and the file that tells the result."""
