import contextlib
import json
import os
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, expect, sync_playwright
from support import PATIENCE, REPOSITORY, Sent, commit, git, program, write_script
from workbench import Workbench, build_vsix

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="session")
def binary() -> Path:
    """The server under test."""
    path = os.environ.get("STORIES_LSP", "")
    if not os.path.isfile(path):
        pytest.fail("Set STORIES_LSP to the stories-lsp binary, or run `make test-editors`.", pytrace=False)
    return Path(path).resolve()


@pytest.fixture
def example(tmp_path: Path) -> Path:
    """The root of a fresh copy of the example workspace."""
    root = tmp_path.resolve() / "Shop"
    shutil.copytree(REPOSITORY / "Examples", root / "Examples")
    shutil.copy(REPOSITORY / "config.yaml", root)
    return root


@pytest.fixture
def repository(example: Path) -> Path:
    git(example, "init")
    commit(example)
    return example


@pytest.fixture
def environment(binary: Path, tmp_path: Path) -> dict[str, str]:
    """An editor's environment: an empty home, and `stories-lsp` on PATH."""
    home = tmp_path / "home"
    (home / "bin").mkdir(parents=True)
    (home / "bin" / "stories-lsp").symlink_to(binary)
    kept = {name: os.environ[name] for name in ["LD_LIBRARY_PATH", "TMPDIR"] if name in os.environ}
    return kept | {"HOME": str(home), "PATH": f"{home / 'bin'}:{os.environ['PATH']}", "LANG": "C.UTF-8"}


@pytest.fixture
def opened_images(environment: dict[str, str]) -> Callable[[], list[str]]:
    """Stands in for the system's viewer, and returns a function that lists what it was given."""
    home = Path(environment["HOME"])
    record = home / "opened"
    record.touch()
    for name in ["xdg-open", "open"]:
        (home / "bin" / name).write_text(f'#!/bin/sh\necho "$1" >> "{record}"\n')
        (home / "bin" / name).chmod(0o755)
    return lambda: record.read_text().splitlines()


# Not for the whole session: Playwright's event loop must end before pytest-asyncio starts one.
@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    """The system's Chromium, which can reach only the loopback address."""
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=program("chromium"),
            args=["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        )
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def vsix(tmp_path_factory: pytest.TempPathFactory) -> Path:
    return build_vsix(tmp_path_factory.mktemp("vsix"))


@pytest.fixture
def vscode(browser: Browser, environment: dict[str, str], vsix: Path) -> Iterator[Workbench]:
    """code-server with the packaged extension installed, ready for `open`."""
    with contextlib.ExitStack() as cleanup:
        workbench = Workbench(browser, environment, cleanup)
        workbench.install(vsix)
        yield workbench
        # Shown if the test failed.
        print(workbench.log())


@pytest.fixture
def sent(vscode: Workbench, binary: Path, tmp_path: Path) -> Sent:
    """Records what the extension sends to the real server, and returns a function that lists one method's messages."""
    record = tmp_path / "sent"
    record.touch()
    vscode.set_server_path(write_script(tmp_path / "server", f'tee -a "{record}" | "{binary}" "$@"'))

    def messages(method: str) -> list[dict[str, Any]]:
        bodies = re.split(rb"Content-Length: \d+\r\n\r\n", record.read_bytes())
        return [json.loads(body) for body in bodies if f'"method":"{method}"'.encode() in body]

    return messages
