"""Streamable HTTP on loopback, for the holders of bearer tokens."""

import socket
from collections.abc import Mapping
from hmac import compare_digest
from typing import Any

import uvicorn
from mcp.server.auth.provider import AccessToken
from mcp.server.auth.settings import AuthSettings
from mcp.server.lowlevel import Server
from mcp.server.transport_security import TransportSecuritySettings
from pydantic import AnyHttpUrl

from civseat.core.sessions import with_session_ids

HOST, PATH = "127.0.0.1", "/mcp"
GRACE_SECONDS = 2  # open streams would otherwise keep the server from stopping


class Tokens:
    """Turns a token into its client's identity, which is all that the rest of the server sees."""

    def __init__(self, identities: Mapping[str, str]) -> None:
        self._identities = {token.encode(): identity for token, identity in identities.items()}

    async def verify_token(self, token: str) -> AccessToken | None:
        sent = token.encode(errors="replace")
        found = [who for known, who in self._identities.items() if compare_digest(known, sent)]
        return AccessToken(token="", client_id=found[0], scopes=[]) if found else None


def listen(port: int) -> tuple[socket.socket, str]:
    """Open a socket, and return it with its URL. Port 0 means any that is free."""
    listener = socket.create_server((HOST, port))
    # asyncio turns Nagle's algorithm off only for sockets that name their protocol.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener, f"http://{HOST}:{listener.getsockname()[1]}{PATH}"


async def serve_http(server: Server[Any], listener: socket.socket, tokens: Tokens) -> None:
    port = listener.getsockname()[1]
    hosts = [f"{HOST}:{port}", f"localhost:{port}"]
    app = server.streamable_http_app(
        streamable_http_path=PATH,
        stateless_http=True,
        # The SDK checks tokens only when it has both of these.
        token_verifier=tokens,
        auth=AuthSettings(issuer_url=AnyHttpUrl(f"http://{hosts[0]}"), resource_server_url=None),
        transport_security=TransportSecuritySettings(
            allowed_hosts=hosts, allowed_origins=[f"http://{host}" for host in hosts]
        ),
    )
    config = uvicorn.Config(
        with_session_ids(app),
        log_level="warning",
        access_log=False,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    await uvicorn.Server(config).serve([listener])
