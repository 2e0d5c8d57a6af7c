"""Times the warm answers of `stories-lsp mcp` beside a hover on the same view."""

import json
import subprocess
from pathlib import Path
from typing import Any

from server import Server
from timing import Trial, interleaved, report

ROUNDS = 200


class Agent:
    def __init__(self, binary: str, root: Path) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([binary, "mcp", "--root", "."], stdin=pipe, stdout=pipe, cwd=root)

    def __enter__(self) -> "Agent":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def calling(self, tool: str, arguments: dict[str, Any]) -> Trial:
        request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}

        def trial() -> None:
            assert self.process.stdin and self.process.stdout
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
            self.process.stdin.flush()
            assert "isError" not in json.loads(self.process.stdout.readline())["result"]

        return trial


def measure(binary: str, root: Path) -> None:
    """For the most used view that has pictures of its own."""
    with Server(binary, root, {"hoverImages": True, "diagnostics": False}) as editor, Agent(binary, root) as agent:
        views = [view for view in editor.request("stories/views")["views"] if view["snapshots"]]
        if not views:
            return
        view = max(views, key=lambda view: view["uses"])
        place = {"textDocument": {"uri": view["location"]["uri"]}, "position": view["location"]["range"]["start"]}
        calls = {
            "find_views": {"query": view["name"]},
            "show_view": {"name": view["id"]},
            "show_story": {"story": view["stories"][0]},
        }
        trials = [agent.calling(tool, arguments) for tool, arguments in calls.items()]
        hover, *times = interleaved(ROUNDS, lambda: editor.request("textDocument/hover", place), *trials)
        for tool, time in zip(calls, times, strict=True):
            report(f"`{tool}` for {view['name']} in {root.name}, against a hover on it", time, hover)
