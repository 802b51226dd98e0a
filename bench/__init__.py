"""What civseat costs a player, beside citar's own MCP server."""
