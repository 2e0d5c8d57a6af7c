"""A language server as a child process, with just enough of a client to time it."""

import ctypes
import json
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

PUBLISH = "textDocument/publishDiagnostics"
PATIENCE_SECONDS = 120
NO_ANSWER = -32803
CAPABILITIES = {
    "textDocument": {
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "publishDiagnostics": {"relatedInformation": True},
    }
}


class Refusal(RuntimeError):
    """A request was answered with an error."""

    def __init__(self, method: str, error: dict[str, Any]) -> None:
        super().__init__(f"{method}: {error}")
        self.code: int = error["code"]


class Server:
    def __init__(self, command: str, root: Path, options: dict[str, Any] | None = None) -> None:
        """Returns once `initialize` is answered."""
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([command], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, cwd=root)
        assert self.process.stdin and self.process.stdout
        self.input = self.process.stdin
        self.output = self.process.stdout
        self.last_id = 0
        self.diagnostics: dict[str, list[Any]] = {}
        params = {"processId": None, "rootUri": root.as_uri(), "capabilities": CAPABILITIES}
        self.request("initialize", params | {"initializationOptions": options or {}})

    def __enter__(self) -> "Server":
        self.notify("initialized", {})
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def stop(self) -> None:
        self.process.kill()
        self.process.communicate()

    def send(self, message: dict[str, Any]) -> None:
        body = json.dumps({"jsonrpc": "2.0"} | message).encode()
        self.input.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.input.flush()

    def notify(self, method: str, params: dict[str, Any]) -> None:
        self.send({"method": method, "params": params})

    def request(self, method: str, params: dict[str, Any] | None = None) -> Any:
        self.last_id += 1
        self.send({"id": self.last_id, "method": method, "params": params or {}})
        while True:
            message = self.receive()
            if message.get("id") == self.last_id and "method" not in message:
                break
        if "error" in message:
            raise Refusal(method, message["error"])
        return message["result"]

    def answer(self, method: str, params: dict[str, Any]) -> Any:
        """As `request`, where a refusal with its reason is an answer too."""
        try:
            return self.request(method, params)
        except Refusal as refusal:
            if refusal.code != NO_ANSWER:
                raise
            return {"refused": str(refusal)}

    def receive(self) -> Any:
        """The next message. Diagnostics are kept, as an editor keeps them."""
        while not (header := self.output.readline()).startswith(b"Content-Length"):
            if not header:
                raise RuntimeError(f"The server ended with status {self.process.wait()}.")
        while self.output.readline().strip():
            pass
        message = json.loads(self.output.read(int(header.split(b":")[1])))
        if message.get("method") == PUBLISH:
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def await_diagnostics(self) -> None:
        with self.deadline(PATIENCE_SECONDS):
            while self.receive().get("method") != PUBLISH:
                pass

    @contextmanager
    def deadline(self, seconds: float) -> Iterator[None]:
        """Kills a server that takes longer, which ends the wait for it with an error."""
        timer = threading.Timer(seconds, self.process.kill)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()

    def hover(self, path: Path, line: int, column: int) -> Any:
        params = {"textDocument": {"uri": path.as_uri()}, "position": {"line": line, "character": column}}
        return self.request("textDocument/hover", params)

    def open(self, path: Path, text: str) -> None:
        item = {"uri": path.as_uri(), "languageId": "swift", "version": 0, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def insert(self, path: Path, line: int, column: int, text: str) -> None:
        self.replace(path, (line, column), (line, column), text)

    def replace(self, path: Path, start: tuple[int, int], end: tuple[int, int], text: str) -> None:
        first, last = ({"line": line, "character": column} for line, column in (start, end))
        change = {"range": {"start": first, "end": last}, "text": text}
        document = {"uri": path.as_uri(), "version": self.last_id}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def megabytes(self, field: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        kibibytes = int(status.split(field + ":")[1].split()[0])
        return kibibytes * 1024 / 1e6

    def cpu_seconds(self) -> float:
        """Of all threads, to the nanosecond. Unlike `schedstat`, this clock also counts those that have ended."""
        clock = ctypes.c_int()
        if ctypes.CDLL(None).clock_getcpuclockid(self.process.pid, ctypes.byref(clock)) != 0:
            raise RuntimeError("The server's processor time cannot be read.")
        return time.clock_gettime(clock.value)
