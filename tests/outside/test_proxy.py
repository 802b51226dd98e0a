"""A proxy in the environment, which here is a listener of the test's own."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from civseat_commands.cli import main
from civseat_commands.connection import _is_local


class Refuser(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.tokens.append(self.headers["Authorization"])
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_error(403)


@pytest.fixture
def listener():
    started = []

    def listen():
        started.append(server := ThreadingHTTPServer(("127.0.0.1", 0), Refuser))
        server.tokens = []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        return server

    yield listen
    for server in started:
        server.shutdown()
        server.server_close()


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
@pytest.mark.parametrize("variable", ["HTTP_PROXY", "all_proxy"])
def test_a_loopback_server_is_reached_directly(listener, monkeypatch, variable, host):
    proxy, server = listener(), listener()
    for name in ("no_proxy", "NO_PROXY", "http_proxy", "HTTP_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(variable, f"http://127.0.0.1:{proxy.server_port}")
    monkeypatch.setenv("CIVSEAT_TOKEN", "s3cret")
    assert main(["contract", "--url", f"http://{host}:{server.server_port}/mcp"]) == 2
    assert (proxy.tokens, set(server.tokens)) == ([], {"Bearer s3cret"})


def test_this_machine_is_known_by_each_of_its_spellings():
    local = ["127.8.0.1", "::1", "::ffff:127.0.0.1", "0.0.0.0", "localhost.", "game.localhost"]
    others = ["192.0.2.1", "localhost.example", "127.0.0.1.example", "notlocalhost"]
    assert [host for host in local + others if _is_local(host)] == local
