"""MCP, through the SDK's low-level server, which leaves the checking of arguments to us."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import mcp_types as types
from mcp.server import ServerRequestContext
from mcp.server.lowlevel import Server

from civseat.core.caller import Caller
from civseat.core.dispatch import Dispatcher
from civseat.core.fillers import unquoted
from civseat.core.sessions import LONGEST_NAME, client_of

Context = ServerRequestContext[Any]


def mcp_server(dispatchers: Mapping[str, Dispatcher], version: str) -> Server[Any]:
    """A server that sends each call to the dispatcher of its identity, which on stdio is empty."""
    host = next(iter(dispatchers.values())).host
    surface = host.surface
    tools = [types.Tool.model_validate(tool.listing) for tool in surface.tools.values()]

    async def list_tools(ctx: Context, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(ctx: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        caller = _caller(ctx)
        reply = await dispatchers[caller.identity].call(params.name, params.arguments, caller)
        content: list[types.ContentBlock] = [types.TextContent(text=reply.text)]
        return types.CallToolResult(content=content, is_error=reply.refused)

    server: Server[Any] = Server(
        surface.name,
        version=version,
        instructions=surface.instructions[host.game],
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
    server.middleware.append(_arguments_as_object)
    return server


def _caller(ctx: Context) -> Caller:
    said = ctx.session.client_params and ctx.session.client_params.client_info
    named = (
        (said.name, said.version) if said else client_of(ctx.request.headers if ctx.request else {})
    )
    client, version = (text and text[:LONGEST_NAME] for text in named)
    identity = ctx.request.scope["user"].access_token.client_id if ctx.request else ""
    return Caller(client, version, ctx.session.report_progress, identity)


async def _arguments_as_object(ctx: Context, call_next: Any) -> Any:
    """Wrap arguments that are not an object, which the SDK would reject without explaining."""
    params = ctx.params
    if ctx.method == "tools/call" and params and not isinstance(params.get("arguments"), dict):
        arguments = unquoted(params.get("arguments"))
        wrapped = arguments if isinstance(arguments, dict) else {"args": arguments}
        ctx = replace(ctx, params={**params, "arguments": wrapped})
    return await call_next(ctx)
