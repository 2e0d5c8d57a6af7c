"""What the tests of every editor share."""

import contextlib
import os
import shutil
import signal
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

REPOSITORY = Path(__file__).resolve().parents[2]
TAG_STORIES = "Examples/Shop/Components/TagStories.swift"
TAG_SNAPSHOTS = "Examples/ShopTests/ReferenceImages_64/ShopTests.TagTests"
CARD_TESTS = "Examples/ShopTests/ProductCardTests.swift"
CARD_SNAPSHOTS = "Examples/ShopTests/__Snapshots__/ProductCardTests"
CART_SCREEN = "Examples/Shop/Screens/CartScreen.swift"
# Lists the messages of one method that the editor has sent.
Sent = Callable[[str], list[dict[str, Any]]]
LFS_POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 4096\n"
VIEW_WITHOUT_STORY = """import SwiftUI

struct Badge: View {
  let count: Int
  var body: some View { Text(count.formatted()) }
}
"""
# Seconds. Only a failing test waits this long.
PATIENCE = 60

Answer = TypeVar("Answer")


def program(name: str) -> str:
    path = shutil.which(name)
    assert path, f"{name} is not on PATH. `make test-editors` installs it."
    return path


def git(root: Path, *arguments: str | Path) -> None:
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"]
    subprocess.run([program("git"), "-C", root, *identity, *arguments], check=True, capture_output=True)


def commit(root: Path) -> None:
    git(root, "add", "--all")
    git(root, "commit", "--message", "Record")


def files_in(folder: Path) -> dict[str, bytes]:
    """A file that vanishes while it is read is left out, since an editor may be moving it."""
    files = {}
    for file in folder.iterdir():
        with contextlib.suppress(FileNotFoundError):
            files[file.name] = file.read_bytes()
    return files


def renamed(files: dict[str, bytes], old: str, new: str) -> dict[str, bytes]:
    assert any(old in name for name in files)
    return {name.replace(old, new): content for name, content in files.items()}


def write_script(path: Path, command: str) -> Path:
    path.write_text(f"#!/bin/sh\n{command}\n")
    path.chmod(0o755)
    return path


def wait_for(probe: Callable[[], Answer | None], what: str | Callable[[], str]) -> Answer:
    """Returns the probe's first true answer."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := probe()):
        assert time.monotonic() < deadline, f"Timed out waiting for {what() if callable(what) else what}"
        time.sleep(0.05)
    return answer


def is_running(pid: int) -> bool:
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


@contextlib.contextmanager
def process_group(command: list[str | Path], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Runs a command, and ends it with all that it started."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def commit_dead_image(root: Path) -> dict[str, bytes]:
    """Commits a story with its image, and then deletes the story. Returns the image, by its name."""
    source = (root / TAG_STORIES).read_text()
    story = "\nextension TagStories {\n  static func story_Gone() -> UIView { UILabel() }\n}\n"
    name = "test_Gone__dark@3x.png"
    content = (root / TAG_SNAPSHOTS / "test_New__dark@3x.png").read_bytes()
    (root / TAG_STORIES).write_text(source + story)
    (root / TAG_SNAPSHOTS / name).write_bytes(content)
    commit(root)
    (root / TAG_STORIES).write_text(source)
    commit(root)
    return {name: content}
