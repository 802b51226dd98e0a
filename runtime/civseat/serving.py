"""For programs: serving a game over MCP, on stdio or HTTP."""

from civseat.core.http import Tokens, listen, serve_http
from civseat.core.stdio import serve_stdio
from civseat.core.transport import mcp_server

__all__ = ["Tokens", "listen", "mcp_server", "serve_http", "serve_stdio"]
