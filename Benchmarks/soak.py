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

STEPS, CHECKS, FILES = 6000, 6, 240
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
    number = dice.randrange(FILES)
    path = root / f"App/Feature{number // 20}/Card{number}.swift"
    text = workspace.view(path.stem, dice, 5) + workspace.stories(path.stem, dice.randrange(3))
    roll = dice.random()
    if roll < 0.01:
        git(root, "switch", "--force", dice.choice(["one", "two"]))
        git(root, "clean", "-d", "--force")
        return [root / "App", root / "Tests"]
    if roll < 0.04 and path.parent.exists():
        target = path.parent.with_name(f"Moved{dice.randrange(3)}")
        shutil.rmtree(target, ignore_errors=True)
        return [path.parent, path.parent.rename(target)]
    if roll < 0.15:
        path.unlink(missing_ok=True)
    elif roll < 0.4:
        workspace.write(path.with_suffix(".tmp"), text)
        path.with_suffix(".tmp").replace(path)
    elif roll < 0.6:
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
    with Server(binary, root, {"watch": {"inotify": "auto", "polling": "poll", "client": "off"}[watcher]}) as server:
        for step in range(1, STEPS + 1):
            paths = change(root, server, dice)
            if watcher == "client":
                changes = [{"uri": path.as_uri(), "type": 2} for path in paths]
                server.notify("workspace/didChangeWatchedFiles", {"changes": changes})
            if step % (STEPS // CHECKS):
                continue
            # Polling promises to show a change within two seconds; the others need no time.
            time.sleep(2 if watcher == "polling" else 0)
            for name in ["list", "check"]:
                fresh = subprocess.run([binary, name, "--json", "--root", root], capture_output=True, check=False)
                if server.request(f"stories/{name}") != json.loads(fresh.stdout):
                    sys.exit(f"{watcher}: after step {step}, `{name}` differs from a fresh scan")
            memory.append(server.megabytes())
    print(f"{watcher}: {STEPS} changes; MB at each check: {', '.join(f'{size:.1f}' for size in memory)}")
    if memory[-1] > memory[1] * 1.1:
        sys.exit(f"{watcher}: memory grows")


if __name__ == "__main__":
    for source in ["inotify", "polling", "client"]:
        with tempfile.TemporaryDirectory() as folder:
            soak(str(Path(sys.argv[1]).resolve()), Path(folder), source)
