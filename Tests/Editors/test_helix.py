"""The shipped languages.toml in Helix under tmux, beside sourcekit-lsp."""

import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from support import REPOSITORY, TAG_SNAPSHOTS, TAG_STORIES, is_running, program, wait_for


class Helix:
    def __init__(self, root: Path, environment: dict[str, str], socket: Path) -> None:
        self.root = root
        self.environment = environment
        self.socket = socket
        self.log = Path(environment["HOME"]) / "helix.log"
        self.log.touch()
        self.pid: int | None = None

    def tmux(self, *arguments: str | Path) -> str:
        command: list[str | Path] = [program("tmux"), "-u", "-f", "/dev/null", "-S", self.socket, *arguments]
        return subprocess.check_output(command, cwd=self.root, env=self.environment, text=True)

    def open(self, place: str, servers: list[str]) -> None:
        editor: list[str | Path] = [program("hx"), "-v", "--log", self.log, place]
        self.pid = int(self.tmux("new-session", "-d", "-P", "-F", "#{pane_pid}", "-x", "180", "-y", "60", *editor))
        # Nothing on the screen says that a server is ready.
        for server in servers:
            self.wait_for_log(f"{server} -> .*textDocument/didOpen")

    def wait_for_log(self, pattern: str) -> None:
        wait_for(lambda: re.search(pattern, self.log.read_text()), self.log.read_text)

    def press(self, *keys: str) -> None:
        self.tmux("send-keys", *keys)

    def screen(self) -> str:
        return self.tmux("capture-pane", "-p")

    def screen_with(self, pattern: str) -> str:
        return wait_for(lambda: re.search(pattern, self.screen()), lambda: f"{pattern} in\n{self.screen()}").string

    def close(self) -> None:
        if pid := self.pid:
            self.tmux("kill-server")
            wait_for(lambda: not is_running(pid), "Helix to end")


@pytest.fixture
def helix(example: Path, environment: dict[str, str]) -> Iterator[Helix]:
    settings = Path(environment["HOME"]) / ".config/helix"
    settings.mkdir(parents=True)
    shutil.copy(REPOSITORY / "Editors/helix/languages.toml", settings)
    # A socket's path must be short.
    with tempfile.TemporaryDirectory() as folder:
        editor = Helix(example, environment, Path(folder) / "tmux")
        yield editor
        editor.close()


def test_both_servers_answer_a_hover_and_a_jump_lands(helix: Helix, example: Path) -> None:
    # This declaration takes the place of the real one, whose UIKit sourcekit-lsp cannot import here.
    (example / "Examples/Shop/Components/Tag.swift").unlink()
    (example / "Examples/Shop/Use.swift").write_text("struct Tag {}\n// 🛒 See Tag/New\n")
    helix.open("Examples/Shop/Use.swift:1:8", ["sourcekit-lsp", "stories"])

    helix.press("Space", "k")
    helix.screen_with(r"\[1/2\] sourcekit-lsp")
    helix.press("M-n")
    assert "Tag · 3 stories" in helix.screen_with(r"test_SoldOut__default@3x\.png")

    helix.press("C-c", "2", "G", "f", "N", "g", "d")
    helix.screen_with(r"TagStories\.swift .* 10:15")


def test_a_code_action_opens_a_snapshot_and_an_edit_is_checked(
    helix: Helix, example: Path, opened_images: Callable[[], list[str]]
) -> None:
    helix.open(f"{TAG_STORIES}:10:21", ["sourcekit-lsp", "stories"])

    helix.press("Space", "a")
    lines = helix.screen_with("Open snapshot: rtl").splitlines()
    assert any("Open 7 snapshots of Tag/New" in line for line in lines)
    helix.press("Up", "Enter")
    assert wait_for(opened_images, "the viewer") == [(example / TAG_SNAPSHOTS / "test_New__rtl@3x.png").as_uri()]

    helix.press("e", "c", "SoldOut")
    wait_for(lambda: "story-duplicate" in helix.log.read_text(), "a diagnostic")
    helix.press("Escape")
    helix.screen_with("NOR")
    helix.press("Space", "d")
    helix.screen_with("story-duplicate")


def test_storyboards_reach_the_server(helix: Helix, example: Path) -> None:
    (example / "Examples/Main.storyboard").write_text("<document/>\n")
    helix.open("Examples/Main.storyboard", ["stories"])
    helix.press("Space", "S")
    helix.screen_with(r"\d+/\d+")
    helix.press("SoldOut")
    helix.screen_with("Tag/SoldOut")
