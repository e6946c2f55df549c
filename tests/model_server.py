"""A scripted OpenAI-compatible server on loopback that records what it is sent.

    with ModelServer(query("result = len(df)"), "There are 12 rows.") as server:
        consult(task, server.endpoint())   # or run the app with `server.environment`
        assert "Amount" in server.wire

A reply is prose, a message from `call` or `query`, a `Raw` response, or a function from the
request to one of those. The last reply is repeated for as long as the model is asked.

It also stands in for an HTTP or SOCKS 5 proxy, which answers itself and forwards nothing.
"""

import json
import re
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from core.agent.endpoint import Endpoint

KEY = "sk-test-0123456789abcdef"


@dataclass
class Raw:
    """A response as it goes on the wire, after `delay` seconds."""

    status: int
    body: object = ""
    headers: dict = field(default_factory=dict)
    delay: float = 0


def error(status, message, **fields):
    return Raw(status, {"error": {"message": message} | fields}, {"retry-after-ms": "1"})


def call(name, /, **arguments):
    function = {"name": name, "arguments": json.dumps(arguments)}
    calls = [{"index": 0, "id": f"call_{name}", "type": "function", "function": function}]
    return {"content": None, "tool_calls": calls}


def query(code, answer=None, **more):
    return call("execute_data_query", code=code, **({"answer": answer} if answer else {}), **more)


def completion(reply, streamed):
    message = {"role": "assistant"} | ({"content": reply} if isinstance(reply, str) else reply)
    finish = message.pop("finish_reason", "tool_calls" if "tool_calls" in message else "stop")
    choice = {"index": 0, "delta" if streamed else "message": message, "finish_reason": finish}
    usage = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}
    body = {"id": "1", "created": 0, "model": "scripted", "choices": [choice], "usage": usage}
    if not streamed:
        return Raw(200, body | {"object": "chat.completion"})
    chunk = json.dumps(body | {"object": "chat.completion.chunk"})
    return Raw(200, f"data: {chunk}\n\ndata: [DONE]\n\n", {"Content-Type": "text/event-stream"})


def gemini(reply):
    """Signs a step's first call, and refuses a history in which that call has lost it."""

    def serve(request):
        steps = [m["tool_calls"] for m in request["messages"] if "tool_calls" in m]
        if any(calls[0].get("extra_content") != signature(n) for n, calls in enumerate(steps)):
            said = "Function call is missing a thought_signature in functionCall parts."
            return Raw(400, [error(400, said, code=400, status="INVALID_ARGUMENT").body])
        if isinstance(reply, str):
            return reply
        first, *rest = reply["tool_calls"]
        return reply | {"tool_calls": [first | {"extra_content": signature(len(steps))}, *rest]}

    def signature(step):
        return {"google": {"thought_signature": f"c2lnbmF0dXJl{step}"}}

    return serve


def count_tokens(messages):
    said = (f"{m['role']}: {m['content']} {m.get('tool_calls', '')}" for m in messages)
    return len(re.findall(r"\w+|\S", " ".join(said)))


def ollama(reply, context=4096, cut_to=None, fingerprint="fp_ollama"):
    """Drops the oldest messages but the system's, then cuts the rest, and says only the count.

    `reply` is a function of the messages that were kept. Later versions cut to half the context.
    """

    def serve(request):
        system, *kept = request["messages"]
        while len(kept) > 1 and count_tokens([system, *kept]) > context:
            del kept[0]
        read = count_tokens([system, *kept])
        read = read if read <= context else cut_to or context
        written = min(20, request.get("max_tokens", 20))
        response = completion(reply(kept), streamed=False)
        response.body["system_fingerprint"] = fingerprint
        response.body["usage"] = {
            "prompt_tokens": read,
            "completion_tokens": written,
            "total_tokens": read + written,
        }
        return response

    return serve


class ModelServer:
    def __init__(self, *replies):
        self.script(*replies)
        self._closing = Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._http.model = self
        self.address = f"127.0.0.1:{self._http.server_port}"
        self.url = f"http://{self.address}/v1"
        self.tunnels = []  # the hosts that it was asked for as a proxy
        self.environment = {
            "SHEETPROOF_MODEL": "scripted",
            "OPENAI_BASE_URL": self.url,
            "OPENAI_API_KEY": KEY,
        }

    def script(self, *replies):
        """Start again with these replies, forgetting the requests so far."""
        self.replies, self.requests, self.headers, self.paths = list(replies), [], [], []

    def endpoint(self, **more):
        return Endpoint(**{"model": "scripted", "base_url": self.url, "key": KEY} | more)

    @property
    def wire(self):
        """Every request so far, as one text."""
        return json.dumps(self.requests, ensure_ascii=False)

    def last_said(self, request=-1):
        return self.requests[request]["messages"][-1]["content"]

    def respond(self, request):
        self.requests.append(request)
        reply = self.replies[min(len(self.requests), len(self.replies)) - 1]
        reply = reply(request) if callable(reply) else reply
        response = reply if isinstance(reply, Raw) else completion(reply, request.get("stream"))
        self._closing.wait(response.delay)
        return response

    def __enter__(self):
        Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()


class Handler(BaseHTTPRequestHandler):
    def handle(self):
        if self.rfile.peek(1)[:1] == b"\x05":
            self._greet_as_socks()
        super().handle()

    def _greet_as_socks(self):
        self.rfile.read(self.rfile.read(2)[1])
        self.wfile.write(b"\x05\x00")
        host = self.rfile.read(self.rfile.read(5)[4] + 2)[:-2]
        self.server.model.tunnels.append(host.decode())
        self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))

    def do_CONNECT(self):
        self.server.model.tunnels.append(self.path)
        self.send_error(502)

    def do_POST(self):
        model = self.server.model
        model.headers.append({name.lower(): value for name, value in self.headers.items()})
        model.paths.append(self.path)
        response = model.respond(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        body = response.body if isinstance(response.body, str) else json.dumps(response.body)
        headers = {"Content-Type": "application/json", "Content-Length": len(body.encode())}
        try:
            self.send_response(response.status)
            for name, value in (headers | response.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body.encode())
        except ConnectionError:  # the client gave up waiting
            pass

    def log_message(self, *_):
        pass
