"""The retail game, through its tuner port. The game's own side is the Lua in lua/."""
