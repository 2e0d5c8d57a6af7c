"""Times `affected` on a checkout's last commit, and in a daemon after one more edit."""

import statistics
import time
from pathlib import Path

from server import Server
from timing import command, interleaved, report, ripgrep

ROUNDS = 9


def milliseconds(server: Server, params: dict[str, list[str]]) -> float:
    start = time.perf_counter()
    server.request("stories/affected", params)
    return (time.perf_counter() - start) * 1000


def after_edits(server: Server, path: Path, line: int, text: str, params: dict[str, list[str]]) -> float:
    """Types `text` at the start of a line, with another number in it each time."""
    times = []
    for number in range(ROUNDS):
        server.insert(path, line, 0, text.format(number))
        times.append(milliseconds(server, params))
    return statistics.median(times)


def measure(binary: str, folder: Path) -> None:
    if not (folder / ".git").exists():
        print("| `affected` needs a checkout as the first folder | | | |")
        return
    last_commit = command(folder, binary, "affected", "HEAD^", "HEAD", "--json", "--root", ".")
    ours, theirs = interleaved(ROUNDS, last_commit, ripgrep(folder))
    report(f"`affected` for the last commit of {folder.name}, against `rg -c`", ours, theirs)
    with Server(binary, folder) as server:
        view = max(server.request("stories/views")["views"], key=lambda view: view["uses"])
    path = folder / view["path"]
    text = path.read_text() + "\nextension View {\n  func edited() {\n\n  }\n}\n"
    last = text.count("\n")
    with Server(binary, folder) as server:
        server.open(path, text)
        first = milliseconds(server, {})
        body = after_edits(server, path, last - 3, "print({});", {})
        report("The answer after an edit to a body, against the first", body, first)
        declaration = after_edits(server, path, last, "func added{}() {{}};", {})
        report("The same after a new declaration", declaration, first)
        print(f"| Resident memory with the graph | {server.megabytes():.1f} MB | | |")
