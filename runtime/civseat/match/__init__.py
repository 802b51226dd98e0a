"""One game as all its seats share it: its engine or connection, its file and its owner."""
