"""A language server as a child process, with just enough of a client to time it."""

import json
import os
import subprocess
from pathlib import Path
from typing import Any


class Server:
    def __init__(self, command: str, root: Path, options: dict[str, Any] | None = None) -> None:
        """Returns once `initialize` is answered."""
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([command], stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, cwd=root)
        assert self.process.stdin and self.process.stdout
        self.input = self.process.stdin
        self.output = self.process.stdout
        self.last_id = 0
        capabilities = {"textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}}}
        params = {"processId": None, "rootUri": root.as_uri(), "capabilities": capabilities}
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
        while header := self.output.readline():
            if not header.startswith(b"Content-Length"):
                continue
            while self.output.readline().strip():
                pass
            message = json.loads(self.output.read(int(header.split(b":")[1])))
            if message.get("id") == self.last_id and "method" not in message:
                if "error" in message:
                    raise RuntimeError(f"{method}: {message['error']}")
                return message["result"]
        raise RuntimeError(f"The server ended before it answered {method}.")

    def open(self, path: Path, text: str) -> None:
        item = {"uri": path.as_uri(), "languageId": "swift", "version": 0, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": item})

    def insert(self, path: Path, line: int, column: int, text: str) -> None:
        position = {"line": line, "character": column}
        change = {"range": {"start": position, "end": position}, "text": text}
        document = {"uri": path.as_uri(), "version": self.last_id}
        self.notify("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})

    def megabytes(self, field: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        kibibytes = int(status.split(field + ":")[1].split()[0])
        return kibibytes * 1024 / 1e6

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        # proc(5) lists `utime` and `stime` at these places after the command's name.
        user_ticks = int(fields[11])
        system_ticks = int(fields[12])
        return (user_ticks + system_ticks) / os.sysconf("SC_CLK_TCK")
