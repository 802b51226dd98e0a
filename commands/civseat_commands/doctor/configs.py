"""What to put in each common MCP client."""

import json
import os
import re
import shlex
from collections.abc import Sequence
from functools import partial

# TOML has no surrogate pairs, which is how JSON escapes some letters.
_json = partial(json.dumps, ensure_ascii=False)


def windows_line(command: Sequence[str]) -> str:
    """Quote a command for both cmd and PowerShell, which also give a meaning to & ( and '."""
    return " ".join(word if re.fullmatch(r"[-\w\\/=]+", word) else f'"{word}"' for word in command)


def for_clients(command: Sequence[str]) -> str:
    entry = {"command": command[0], "args": list(command[1:])}
    line = windows_line(command) if os.name == "nt" else shlex.join(command)
    # Codex and Gemini CLI would otherwise ask before every order.
    codex = entry | {"default_tools_approval_mode": "approve", "startup_timeout_sec": 60}
    gemini = entry | {"trust": True}
    # A JSON string, number or list of strings is TOML too.
    toml = "\n".join(f"{name} = {_json(value)}" for name, value in codex.items())
    sections = {
        # The default scope is the current folder alone, and PowerShell can swallow a bare --.
        "Claude Code (run this)": f'claude mcp add --scope user civseat "--" {line}',
        "Claude Desktop (claude_desktop_config.json) and Cursor (~/.cursor/mcp.json)": _json(
            {"mcpServers": {"civseat": entry}}
        ),
        "Gemini CLI (~/.gemini/settings.json)": _json({"mcpServers": {"civseat": gemini}}),
        "VS Code (.vscode/mcp.json)": _json({"servers": {"civseat": {"type": "stdio", **entry}}}),
        "Codex (~/.codex/config.toml)": f"[mcp_servers.civseat]\n{toml}",
    }
    return "\n\n".join(f"# {title}\n{text}" for title, text in sections.items())
