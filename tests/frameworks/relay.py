"""relay.py URL TOKEN: sends each line's [tool, arguments] through the 1.x Python SDK."""

import asyncio
import json
import sys

import httpx
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client
from mcp.types import Implementation


async def main(url, token):
    me = Implementation(name="Zoë's relay", version="1")
    async with (
        httpx.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=120) as http,
        streamable_http_client(url, http_client=http) as (incoming, outgoing, _),
        ClientSession(incoming, outgoing, client_info=me) as session,
    ):
        await session.initialize()
        while line := await asyncio.to_thread(sys.stdin.readline):
            print((await session.call_tool(*json.loads(line))).content[0].text, flush=True)


asyncio.run(main(*sys.argv[1:]))
