"""Runs the scripts of docs/frameworks.md. Only .ci/frameworks, which installs them, collects it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from frameworks import provider

PAGE = (Path(__file__).parents[2] / "docs/frameworks.md").read_text("utf-8")
SCRIPTS = dict(re.findall(r"^## (.+?)\n.*?```python\n(.*?)```", PAGE, re.S | re.M))
STRICT = """
from langchain.agents.middleware import wrap_model_call

@wrap_model_call
async def strict(request, handler):
    return await handler(request.override(model_settings={"strict": True}))
"""


def play(script, group, folder):
    """The stand-in's model, after the script has run with none of this shell's settings."""
    python = Path(os.environ["CIVSEAT_FRAMEWORKS"], group, "bin/python")
    (folder / "play.py").write_text(script, "utf-8")
    with provider.running() as server:
        environment = {
            "PATH": str(Path(sys.executable).parent),
            "HOME": str(folder),
            "OPENAI_BASE_URL": f"{server.url}/v1",
            "GOOGLE_GEMINI_BASE_URL": server.url,
            "OLLAMA_HOST": server.url,
            "NO_PROXY": "127.0.0.1",
            **dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY"), server.url),
            **dict.fromkeys(("OPENAI_API_KEY", "GEMINI_API_KEY"), "stand-in"),
            "OPENAI_AGENTS_DISABLE_TRACING": "1",
            "LANGSMITH_TRACING": "false",
            "OTEL_SDK_DISABLED": "true",
            "FASTMCP_CHECK_FOR_UPDATES": "off",
        }
        done = subprocess.run(
            [python, "play.py"],
            cwd=folder,
            env=environment,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            timeout=300,
        )
    for fault in server.faults:
        raise fault
    assert (done.returncode, server.model.finished) == (0, True)
    assert done.stdout.strip() == provider.FAREWELL
    return server.model


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_script_plays_through_two_mistakes(name, tmp_path):
    script = SCRIPTS[name]
    play(script, "mcp1" if "langchain_mcp_adapters" in script else "current", tmp_path)


def test_langchain_plays_in_strict_mode(tmp_path):
    script = SCRIPTS["LangChain"].replace("list_tools())", "list_tools(), middleware=[strict])")
    model = play(STRICT + script, "current", tmp_path)
    assert model.strict
    assert '{"tech": "Potery"}' in [call.get("args") for call in model.sent]
