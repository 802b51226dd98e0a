"""Programs that speak MCP to a server. The server imports none of them."""
