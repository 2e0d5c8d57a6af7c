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
CART_SCREEN = "Examples/Shop/Screens/CartScreen.swift"
LFS_POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 4096\n"
# Seconds. Only a failing test waits this long.
PATIENCE = 60

Answer = TypeVar("Answer")


def program(name: str) -> str:
    path = shutil.which(name)
    assert path, f"{name} is not on PATH. `make test-editors` installs it."
    return path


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
