"""A scripted model that speaks the streaming APIs of Anthropic, OpenAI and Google, on a port that the system picks."""

import json
import threading
import uuid
from collections import deque
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

Json = dict[str, Any]


@dataclass
class Call:
    tool: str
    arguments: Json | str
    """A string is the input of one of Codex's free-form tools."""
    namespace: str | None = None


Step = Call | str
"""What the model does in one reply: a call, or words."""


class Model(ThreadingHTTPServer):
    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.steps: deque[Step] = deque()
        self.requests: list[Json] = []
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def play(self, steps: list[Step]) -> None:
        self.steps = deque(steps)
        self.requests = []

    def answer(self, request: Json, is_aside: bool) -> Step:
        """An agent also asks for titles and the like, which must not use up a step."""
        if is_aside:
            return "{}"
        self.requests.append(request)
        return self.steps.popleft() if self.steps else "Done."


class Handler(BaseHTTPRequestHandler):
    server: Model

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        route = self.path.partition("?")[0]
        if route.endswith("/messages") and request.get("stream"):
            self.stream(anthropic_events(self.server.answer(request, is_aside=not request.get("tools"))))
        elif route.endswith("/responses"):
            self.stream(openai_events(self.server.answer(request, is_aside="format" in request.get("text", {}))))
        elif route.endswith(":streamGenerateContent"):
            self.stream([google_reply(self.server.answer(request, is_aside=False))])
        elif route.endswith(":generateContent"):
            self.reply("application/json", json.dumps(google_reply(self.server.answer(request, is_aside=True))))
        else:
            self.send_error(404)

    def stream(self, events: list[Json]) -> None:
        frames = [(f"event: {e['type']}\n" if "type" in e else "") + f"data: {json.dumps(e)}\n\n" for e in events]
        self.reply("text/event-stream", "".join(frames))

    def reply(self, content_type: str, body: str) -> None:
        self.send_response(200)
        self.send_header("content-type", content_type)
        self.send_header("content-length", str(len(body.encode())))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, format: str, *args: object) -> None:
        """Keeps the requests out of the tests' report."""


def new_id(prefix: str) -> str:
    return f"{prefix}_{uuid.uuid4().hex}"


def anthropic_events(step: Step) -> list[Json]:
    block: Json
    if isinstance(step, Call):
        block, stop = {"type": "tool_use", "id": new_id("toolu"), "name": step.tool, "input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step.arguments)}
    else:
        block, stop = {"type": "text", "text": ""}, "end_turn"
        delta = {"type": "text_delta", "text": step}
    usage = {"input_tokens": 1, "output_tokens": 1}
    message = {"id": new_id("msg"), "role": "assistant", "model": "scripted", "content": [], "usage": usage}
    return [
        {"type": "message_start", "message": {"type": "message", **message}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage},
        {"type": "message_stop"},
    ]


def openai_events(step: Step) -> list[Json]:
    item: Json
    if isinstance(step, str):
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": step}]}
    elif isinstance(step.arguments, str):
        item = {"type": "custom_tool_call", "call_id": new_id("call"), "name": step.tool, "input": step.arguments}
    else:
        arguments = json.dumps(step.arguments)
        item = {"type": "function_call", "call_id": new_id("call"), "name": step.tool, "arguments": arguments}
        item["namespace"] = step.namespace
    response = {"id": new_id("resp")}
    return [
        {"type": "response.created", "response": response},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": response},
    ]


def google_reply(step: Step) -> Json:
    part = {"text": step} if isinstance(step, str) else {"functionCall": {"name": step.tool, "args": step.arguments}}
    return {"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}
