"""The other players, and what they and the game ask of the seat."""
