// node relay.mjs URL TOKEN: sends each line's [tool, arguments] through the TypeScript SDK.
import { createInterface } from "node:readline";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

const [url, token] = process.argv.slice(2);
const requestInit = { headers: { Authorization: `Bearer ${token}` } };
const client = new Client({ name: "Zoë's relay", version: "1" });
await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
for await (const line of createInterface({ input: process.stdin })) {
  const [name, sent] = JSON.parse(line);
  console.log((await client.callTool({ name, arguments: sent })).content[0].text);
}
await client.close();
