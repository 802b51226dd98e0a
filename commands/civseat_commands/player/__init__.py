"""A scripted player that knows only what the replies tell it."""
