"""The seat's civilization: its figures, research, policies and religion, and the world's races."""
