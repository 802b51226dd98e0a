"""An MCP server through which a language model plays one seat of Civilization V."""

__version__ = "0.1.0"
