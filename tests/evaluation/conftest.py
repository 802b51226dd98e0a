from importlib.util import find_spec

import pytest

from evaluation.stand_in import KEY, Provider

if not find_spec("inspect_ai"):
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture
def provider(monkeypatch):
    with Provider() as served:
        monkeypatch.setenv("STANDIN_BASE_URL", f"http://127.0.0.1:{served.server_port}/v1")
        monkeypatch.setenv("STANDIN_API_KEY", KEY)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield served


@pytest.fixture
def suite(tmp_path):
    def write(more="", turns=2):
        path = tmp_path / "tiny.yaml"
        path.write_text(
            f"version: 1\nturns: {turns}\nseeds: 1\ngame: {{map_size: duel}}\n{more}", "utf-8"
        )
        return str(path)

    return write
