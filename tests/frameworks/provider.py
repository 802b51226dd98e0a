"""A stand-in on loopback for the APIs of OpenAI, Gemini and Ollama, whose model is `player`."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer

from frameworks import player, schemas

FAREWELL = "That was a good game."


def chat_completions(request, answer):
    call = answer([tool["function"] for tool in request["tools"]], request["messages"][-1])
    message = {"role": "assistant", "content": None if call else FAREWELL}
    if call:
        function = call | {"arguments": json.dumps(call["arguments"])}
        id = f"call_{len(request['messages'])}"
        message["tool_calls"] = [{"id": id, "type": "function", "function": function}]
    choice = {"index": 0, "message": message, "finish_reason": "tool_calls" if call else "stop"}
    return {"id": f"c{len(request['messages'])}", "created": 1, "model": "m", "choices": [choice]}


def responses(request, answer):
    call, id = answer(request["tools"], request["input"][-1]), len(request["input"])
    text = {"type": "output_text", "text": FAREWELL, "annotations": []}
    item = {"type": "message", "role": "assistant", "content": [text]}
    if call:
        item = {"type": "function_call", "call_id": f"call_{id}", "name": call["name"]}
        item["arguments"] = json.dumps(call["arguments"])
    output = [item | {"id": f"item_{id}", "status": "completed"}]
    about = {"id": f"r{id}", "object": "response", "created_at": 1, "model": request["model"]}
    return about | {"status": "completed", "output": output}


def gemini(request, answer):
    tools = [tool for group in request["tools"] for tool in group["functionDeclarations"]]
    call = answer(tools, request["contents"][-1], only_declared=True)
    part = {"functionCall": {"name": call["name"], "args": call["arguments"]}} if call else None
    content = {"role": "model", "parts": [part or {"text": FAREWELL}]}
    return {"candidates": [{"content": content, "finishReason": "STOP"}]}


def ollama(request, answer):
    call = answer([tool["function"] for tool in request["tools"]], request["messages"][-1])
    said = {"tool_calls": [{"function": call}]} if call else {"content": FAREWELL}
    return {"message": {"role": "assistant", **said}, "done": True}


APIS = {
    "/chat/completions": chat_completions,
    "/responses": responses,
    ":generateContent": gemini,
    "/api/chat": ollama,
}


def game_reply(message):
    """The server's JSON, out of whatever a framework has wrapped around it."""
    if isinstance(message, str) and message.startswith(("{", "[")):
        with suppress(ValueError):
            found = json.JSONDecoder().raw_decode(message)[0]
            wrapped = isinstance(found, dict) and found.keys() <= {"error", "type", "text"}
            return game_reply(found) if wrapped else found
    inner = message.values() if isinstance(message, dict) else message
    found = map(game_reply, inner) if isinstance(message, dict | list) else ()
    return next((reply for reply in found if reply is not None), None)


class Model:
    def __init__(self):
        self.script = player.play()
        self.sent = []
        self.finished = self.strict = False

    def answer(self, tools, last_message, *, only_declared=False):
        definitions = json.dumps(tools)
        assert [words for words in player.TOLD if words not in definitions] == []
        for tool in tools:
            assert len(tool["description"]) <= 1024
            if tool.get("strict"):
                schemas.check_strict(tool["parameters"])
        self.strict = all(tool.get("strict") for tool in tools)
        try:
            name, meant = self.script.send(game_reply(last_message) if self.sent else None)
        except StopIteration:
            self.finished = True
            return None
        (schema,) = (tool["parameters"] for tool in tools if tool["name"] == name)
        self.sent.append(schemas.fitted(meant, schema, only_declared=only_declared))
        return {"name": name, "arguments": self.sent[-1]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        try:
            (api,) = (api for ending, api in APIS.items() if self.path.endswith(ending))
            body = json.dumps(api(request, self.server.model.answer)).encode()
        except Exception as error:
            self.server.faults.append(error)
            return self.send_error(400)
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return self.wfile.write(body)

    def do_CONNECT(self):
        """It is the scripts' proxy too, so a request for any other host ends here."""
        self.server.faults.append(AssertionError(f"a request was meant for {self.path}"))
        self.send_error(403)

    do_GET = do_CONNECT

    def log_message(self, *arguments):
        pass


@contextmanager
def running():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.model, server.faults = Model(), []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield server
        finally:
            server.shutdown()
