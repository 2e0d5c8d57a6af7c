"""Times stories-lsp beside its peers, interleaved in one run. Usage: bench.py BINARY [FOLDER...]

Every folder is listed. The first is also the one for the catalog, memory and idling.
"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import affected
import agents
import first_hover
import growth
import history
import hovers
import review
import workspace
from server import Server
from timing import HEADER, Trial, command, interleaved, report, ripgrep

# The size of a large real app, in which one file in five has a story.
APP_FILES = 1400
APP_STORY_EVERY = 5
# Ten times apart, so that linear growth shows as a ratio of ten.
LARGE_FILES = 15_000
SMALL_FILES = 1_500
LONG_FILE_LINES = 5000
# The shorter a trial, the more rounds its median needs.
ROUNDS = {"scaling": 5, "start": 15, "symbols": 40, "list": 30, "hover": 300}
# The work that follows indexing must not count as idling.
SETTLING_SECONDS = 2
IDLE_SECONDS = 15


def edit_then(server: Server, path: Path, method: str) -> Trial:
    """Types a space in the middle of the long file, and asks about its first story."""
    server.open(path, path.read_text())

    def trial() -> None:
        server.insert(path, LONG_FILE_LINES // 2, 0, " ")
        params = {"textDocument": {"uri": path.as_uri()}, "position": {"line": 1, "character": 16}}
        assert server.request(f"textDocument/{method}", params), f"{method} gave nothing"

    return trial


def against_sourcekit(binary: str, alone: Path) -> None:
    peer = shutil.which("sourcekit-lsp")
    if not peer:
        print("| sourcekit-lsp is not installed, so it is not compared | | | |")
        return
    with Server(binary, alone) as ours, Server(peer, alone) as theirs:
        trials = [edit_then(server, alone / "Long.swift", "documentSymbol") for server in (ours, theirs)]
        times = interleaved(ROUNDS["symbols"], *trials)
    report("Edit to `documentSymbol`, 5,000 lines, against sourcekit-lsp", times[0], times[1], is_speedup=True)
    starts: dict[str, list[float]] = {binary: [], peer: []}
    for program in [binary, peer] * ROUNDS["start"]:
        start = time.perf_counter()
        server = Server(program, alone)
        starts[program].append((time.perf_counter() - start) * 1000)
        server.stop()
    medians = [statistics.median(times) for times in starts.values()]
    report("Start to `initialize` reply, against sourcekit-lsp", medians[0], medians[1], is_speedup=True)


def scaling(binary: str, scratch: Path, alone: Path) -> None:
    large = workspace.generate(scratch / "large", LARGE_FILES)
    small = workspace.generate(scratch / "small", SMALL_FILES)
    trials = [command(root, binary, "list", "--json", "--root", ".") for root in (large, small)]
    times = interleaved(ROUNDS["scaling"], *trials)
    report("`list --json`, 15,000 story files against 1,500", times[0], times[1])
    peaks = []
    for root in (large, small):
        with Server(binary, root) as server:
            server.request("stories/sync")
            peaks.append(server.megabytes("VmHWM"))
    report("Peak memory, 15,000 story files against 1,500", peaks[0], peaks[1], "MB")
    shutil.copy(alone / "Long.swift", large)
    with Server(binary, large) as crowded, Server(binary, alone) as lonely:
        crowded.request("stories/sync")
        trials = [edit_then(crowded, large / "Long.swift", "hover"), edit_then(lonely, alone / "Long.swift", "hover")]
        times = interleaved(ROUNDS["hover"], *trials)
    report("Edit to hover, among 15,000 files against alone", times[0], times[1])


def hover_on_a_view(server: Server, root: Path) -> None:
    """On the one that the most stories show."""
    views = server.request("stories/views")["views"]
    view = max(views, key=lambda view: len(view["stories"]))
    start = view["location"]["range"]["start"]
    assert server.hover(root / view["path"], start["line"], start["character"]), f"no hover on {view['name']}"


def at_rest(binary: str, folder: Path) -> None:
    with Server(binary, folder) as notified, Server(binary, folder, {"watch": "poll"}) as polling:
        for server in (notified, polling):
            server.request("stories/sync")
            server.request("stories/list")
            server.request("stories/check")
            hover_on_a_view(server, folder)
        time.sleep(SETTLING_SECONDS)
        before = [server.cpu_seconds() for server in (notified, polling)]
        time.sleep(IDLE_SECONDS)
        print(f"| Resident memory, indexed, listed, checked and hovered | {notified.megabytes():.1f} MB | | |")
        for name, server, start in zip(["inotify", "polling"], (notified, polling), before, strict=True):
            print(f"| Idle CPU with {name} | {(server.cpu_seconds() - start) / IDLE_SECONDS:.2%} | | |")


def listing(binary: str, folder: Path) -> None:
    as_json = command(folder, binary, "list", "--root", ".", "--json")
    as_text = command(folder, binary, "list", "--root", ".")
    times = interleaved(ROUNDS["list"], as_json, as_text, ripgrep(folder))
    report(f"`list --json` on {folder.name}, against `rg -c`", times[0], times[2])
    report("`list` there, against the same", times[1], times[2])


def main(binary: str, given: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folders = [Path(folder).resolve() for folder in given]
        folder = folders[0] if folders else workspace.generate(scratch / "app", APP_FILES, APP_STORY_EVERY)
        alone = scratch / "alone"
        workspace.write(alone / "Long.swift", workspace.long_file(LONG_FILE_LINES))
        print(HEADER)
        for listed in [folder, *folders[1:]]:
            listing(binary, listed)
        site = command(folder, binary, "catalog", "--root", ".", "--out", str(scratch / "site"))
        start = time.perf_counter()
        site()
        print(f"| `catalog`, into an empty folder | {(time.perf_counter() - start) * 1000:.0f} ms | | |")
        affected.measure(binary, folder)
        for listed in [folder, *folders[1:]]:
            agents.measure(binary, listed)
        hovers.measure(binary, scratch)
        review.measure(binary, scratch)
        history.measure(binary, scratch)
        against_sourcekit(binary, alone)
        scaling(binary, scratch, alone)
        first_hover.measure(binary, scratch)
        at_rest(binary, folder)
    print()
    growth.measure_all(binary)


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()), sys.argv[2:])
