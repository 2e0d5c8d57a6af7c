"""Thousands of random changes under each watcher. The answers must equal a fresh scan's, and memory stay flat.

Usage: soak.py BINARY
"""

import json
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import workspace
from server import Server

STEPS = 6000
STEPS_BETWEEN_CHECKS = 1000
FILES = 240
# Each source of file events, and the `watch` option that selects it.
WATCH_OPTIONS = {"inotify": "auto", "polling": "poll", "client": "off"}
# Polling promises to show a change within this time; the others need none.
POLLING_SECONDS = 2
# The workspace's size wanders, and memory with it. A leak of a little for each step goes beyond this.
ALLOWED_GROWTH = 1.1
# How often each change is made, in a hundred. Those that touch many files are rare, as they are in a day's work.
CHANGE_WEIGHTS = {"switch branch": 1, "move folder": 3, "delete": 11, "save atomically": 25, "save": 20, "type": 40}
FILE_CHANGED = 2
TYPED = ["{", "}", '"', "\n", "/*", "*/", "x", "#Preview { A() }\n", "func story_X() {}\n"]


def git(root: Path, *arguments: str) -> None:
    identity = ["-c", "user.name=soak", "-c", "user.email=soak@localhost", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *arguments], cwd=root, check=True, capture_output=True)


def make_branches(root: Path) -> None:
    git(workspace.generate(root, FILES), "init", "--initial-branch", "one")
    git(root, "add", "--all")
    git(root, "commit", "--message", "one")
    git(root, "switch", "--create", "two")
    shutil.rmtree(root / "Tests")
    git(workspace.generate(root, FILES - 40, story_every=2), "add", "--all")
    git(root, "commit", "--message", "two")


def change(root: Path, server: Server, dice: random.Random) -> list[Path]:
    """Makes one change, and returns the paths that an editor's watcher would report."""
    path = workspace.source_path(root, dice.randrange(FILES))
    text = workspace.view(path.stem, dice, 5) + workspace.stories(path.stem, dice.choice(list(workspace.StoryKind)))
    kind = dice.choices(list(CHANGE_WEIGHTS), list(CHANGE_WEIGHTS.values()))[0]
    if kind == "switch branch":
        git(root, "switch", "--force", dice.choice(["one", "two"]))
        git(root, "clean", "-d", "--force")
        return [root / "App", root / "Tests"]
    if kind == "move folder" and path.parent.exists():
        target = path.parent.with_name(f"Moved{dice.randrange(3)}")
        shutil.rmtree(target, ignore_errors=True)
        return [path.parent, path.parent.rename(target)]
    # A folder that is gone cannot be moved, so nothing happens to it.
    if kind in ["delete", "move folder"]:
        path.unlink(missing_ok=True)
    elif kind == "save atomically":
        workspace.write(path.with_suffix(".tmp"), text)
        path.with_suffix(".tmp").replace(path)
    elif kind == "save":
        workspace.write(path, text)
    else:
        server.open(path, text)
        for _ in range(5):
            server.insert(path, dice.randrange(30), dice.randrange(40), dice.choice(TYPED))
            server.request("textDocument/documentSymbol", {"textDocument": {"uri": path.as_uri()}})
        server.notify("textDocument/didClose", {"textDocument": {"uri": path.as_uri()}})
    return [path]


def soak(binary: str, root: Path, watcher: str) -> None:
    dice = random.Random(watcher)
    make_branches(root)
    memory = []
    with Server(binary, root, {"watch": WATCH_OPTIONS[watcher]}) as server:
        for step in range(1, STEPS + 1):
            paths = change(root, server, dice)
            if watcher == "client":
                changes = [{"uri": path.as_uri(), "type": FILE_CHANGED} for path in paths]
                server.notify("workspace/didChangeWatchedFiles", {"changes": changes})
            if step % STEPS_BETWEEN_CHECKS != 0:
                continue
            if watcher == "polling":
                time.sleep(POLLING_SECONDS)
            for name in ["list", "check"]:
                fresh = subprocess.run([binary, name, "--json", "--root", root], capture_output=True, check=False)
                if server.request(f"stories/{name}") != json.loads(fresh.stdout):
                    sys.exit(f"{watcher}: after step {step}, `{name}` differs from a fresh scan")
            memory.append(server.megabytes())
    print(f"{watcher}: {STEPS} changes; MB at each check: {', '.join(f'{size:.1f}' for size in memory)}")
    # Caches are still filling at the first check.
    if memory[-1] > memory[1] * ALLOWED_GROWTH:
        sys.exit(f"{watcher}: memory grows")


if __name__ == "__main__":
    for source in WATCH_OPTIONS:
        with tempfile.TemporaryDirectory() as folder:
            soak(str(Path(sys.argv[1]).resolve()), Path(folder), source)
