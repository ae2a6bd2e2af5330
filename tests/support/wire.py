"""A client that sends whatever it is told to, for what a well-made one never would."""

import json
import queue
import subprocess
import threading

from support.lsp import SERVER


class RawClient:
    def __init__(self, command=SERVER, refuses=(), **how):
        """`refuses` are the methods of the server's requests that get an error."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        self.process = subprocess.Popen(command, **pipes, **how)
        self.seen = []
        self._refuses = refuses
        self._arrived = queue.SimpleQueue()
        self._count = 0
        threading.Thread(target=self._listen, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def initialize(self, capabilities=None, **more):
        answer = self.request("initialize", {"capabilities": capabilities or {}, **more})
        self.notify("initialized", {})
        return answer

    def notify(self, method, params=None):
        self._send({"method": method, "params": params})

    def open(self, uri, text):
        item = {"uri": uri, "languageId": "plaintext", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def start(self, method, params=None):
        self._count += 1
        self._send({"id": self._count, "method": method, "params": params})
        return self._count

    def answer(self, number):
        return self.wait(lambda message: message.get("id") == number and "method" not in message)

    def request(self, method, params=None):
        return self.answer(self.start(method, params))

    def run(self, command, **argument):
        params = {"command": command, "arguments": [argument]}
        answer = self.request("workspace/executeCommand", params)
        assert "error" not in answer, answer
        return answer["result"]

    def methods(self):
        return [message.get("method") for message in self.seen]

    def wait(self, wanted, seconds=60):
        """The first message, past or future, that is wanted."""
        found = next(filter(wanted, self.seen), None)
        while found is None:
            try:
                message = self._arrived.get(timeout=seconds)
            except queue.Empty:
                raise AssertionError(f"It never came. These did: {self.seen}") from None
            self.seen.append(message)
            if "id" in message and "method" in message:
                refusal = {"error": {"code": -32603, "message": "No."}}
                outcome = refusal if message["method"] in self._refuses else {"result": None}
                self._send({"id": message["id"]}, **outcome)
            found = message if wanted(message) else None
        return found

    def _send(self, message, **outcome):
        given = {key: value for key, value in message.items() if value is not None}
        body = json.dumps({"jsonrpc": "2.0", **given, **outcome}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def _listen(self):
        length = 0
        for line in self.process.stdout:
            if line.startswith(b"Content-Length:"):
                length = int(line.partition(b":")[2])
            elif line == b"\r\n":
                self._arrived.put(json.loads(self.process.stdout.read(length)))
