"""One SQLite file per game."""
