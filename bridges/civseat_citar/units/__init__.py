"""The seat's units: what they are, where they can go and what they can do."""
