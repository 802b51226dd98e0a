"""A provider on loopback. It first does as `plan` says, and then follows each briefing's todo."""

import json
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

MODEL, KEY = "openai-api/standin/m", "sk-never-to-be-recorded"
TOKENS_IN, TOKENS_CACHED, TOKENS_OUT = 1000, 400, 100
DIARY = dict.fromkeys(("tactical", "strategic", "tooling", "planning", "hypothesis"), "Fine.")


def call(tool, arguments):
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    function = {"name": tool, "arguments": text}
    return {"content": None, "tool_calls": [{"id": "c", "type": "function", "function": function}]}


def follow_todo(request):
    texts = (str(message["content"]).rpartition("Briefing: ")[2] for message in request["messages"])
    briefing = json.loads([text for text in texts if '"my_turn":' in text][-1])
    todo = briefing.get("todo", ())
    batch = {"action": "play", "answers": [entry["answer"] for entry in todo if "answer" in entry]}
    if briefing["my_turn"]:
        batch |= {"action": "finish", "turn": briefing["turn"], "diary": DIARY, "skip_idle": True}
        batch["orders"] = [entry["call"] for entry in todo if "call" in entry]
    return call("turn", batch)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        server.requests.append(request)
        step = server.plan.pop(0) if server.plan else follow_todo
        step = step(request) if callable(step) else step
        if isinstance(step, int):
            self.answer(step, {"error": {"message": f"No: {self.headers['Authorization']}"}})
            return
        server.answered += 1
        usage = {"prompt_tokens": TOKENS_IN, "completion_tokens": TOKENS_OUT, "total_tokens": 0}
        usage["prompt_tokens_details"] = {"cached_tokens": TOKENS_CACHED}
        choice = {"index": 0, "message": {"role": "assistant"} | step, "finish_reason": "stop"}
        self.answer(
            200, {"id": "r", "created": 1, "model": "m", "choices": [choice], "usage": usage}
        )

    def answer(self, status, body):
        data = json.dumps(body).encode()
        with suppress(ConnectionError):  # its caller was killed
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.plan, self.requests, self.answered = [], [], 0

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
