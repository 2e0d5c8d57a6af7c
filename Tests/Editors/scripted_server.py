"""A server with fixed answers, for what the real one never sends. It writes one byte at a time."""

import json
import sys
from typing import Any


def span(line: int, start: int, end: int) -> dict[str, Any]:
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


def send(message: dict[str, Any]) -> None:
    body = json.dumps({"jsonrpc": "2.0"} | message, ensure_ascii=False).encode()
    for byte in b"Content-Length: %d\r\n\r\n%s" % (len(body), body):
        sys.stdout.buffer.write(bytes([byte]))
        sys.stdout.buffer.flush()


def answer(method: str, params: dict[str, Any], opened: dict[str, str]) -> Any:
    match method:
        case "initialize":
            completion = {"triggerCharacters": ['"', "/"]}
            return {
                "capabilities": {"hoverProvider": True, "referencesProvider": True, "completionProvider": completion}
            }
        case "textDocument/hover":
            text = f"🛒 {opened[params['textDocument']['uri']].split()[1]} [run](command:stories.showLog) <b>html</b>"
            return {"contents": {"kind": "markdown", "value": text}}
        case "textDocument/references":
            return [{"uri": params["textDocument"]["uri"], "range": span(line, 0, 3)} for line in range(3)]
        case "textDocument/completion":
            line = params["position"]["line"]
            column = params["position"]["character"]
            edit = {"range": span(line, column - len("cart/"), column), "newText": "cart/total/label"}
            return [{"label": "cart/total", "kind": 12, "detail": "style", "textEdit": edit}]
    return None


def main() -> None:
    opened: dict[str, str] = {}
    while header := sys.stdin.buffer.readline():
        sys.stdin.buffer.readline()
        message = json.loads(sys.stdin.buffer.read(int(header.split(b":")[1])))
        method = message.get("method")
        params = message.get("params")
        if method == "textDocument/didOpen":
            opened[params["textDocument"]["uri"]] = params["textDocument"]["text"]
            notice = {"type": 2, "message": "Opened [it](command:stories.showLog)"}
            send({"method": "window/showMessage", "params": notice})
        elif method and "id" in message:
            send({"id": message["id"], "result": answer(method, params, opened)})


if __name__ == "__main__":
    main()
