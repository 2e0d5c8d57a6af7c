"""Drives the packaged extension in code-server, as a user would.

The workbench shows a thing before it is ready, and moves the focus later, which closes a popup or swallows a key. So
each action here returns only when the focus has arrived where the action sends it.
"""

import json
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import Browser, FrameLocator, Locator, expect
from support import PATIENCE, REPOSITORY, process_group, program, wait_for

# The others start seconds after the window, and some add a lens provider. Each new provider turns every lens into
# plain text until it is fetched again.
BUILT_IN_EXTENSIONS = ["media-preview", "swift", "theme-defaults", "xml", "yaml"]
# The tab appears seconds before start-up ends. Until the first two marks, commands are missing and the focus is yet to
# move. Until the last, the workbench adds its own providers of code actions, and each cancels an open request for them.
START_UP_MARKS = ["code/didLoadExtensions", "code/didStartWorkbench", "code/didCreateWorkbenchContributions/4"]
QUIET_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    # A tooltip would cover what the next click aims at.
    "workbench.hover.delay": 600_000,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "workbench.tips.enabled": False,
}


def build_vsix(folder: Path) -> Path:
    command: list[str | Path] = [sys.executable, REPOSITORY / "Tools" / "make_vsix.py", folder]
    return Path(subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip())


def copy_built_in_extensions(folder: Path) -> Path:
    installed = Path(program("code-server")).parents[1] / "share/code-server/lib/vscode/extensions"
    for name in BUILT_IN_EXTENSIONS:
        shutil.copytree(installed / name, folder / name)
    return folder


class Workbench:
    """One code-server with a fresh profile, and one window on it."""

    def __init__(self, browser: Browser, environment: dict[str, str], cleanup: ExitStack) -> None:
        self.browser = browser
        self.cleanup = cleanup
        # code-server needs the Node.js that lies beside it: on an older one from PATH, no extension starts.
        path = f"{Path(program('code-server')).parent}:{environment['PATH']}"
        # With no marketplace, nothing is fetched.
        self.environment = environment | {"PATH": path, "EXTENSIONS_GALLERY": "{}"}
        self.home = Path(environment["HOME"])
        # Extensions get the PATH of a login shell.
        (self.home / ".profile").write_text(f"export PATH={shlex.quote(path)}\n")
        self.profile = self.home / "profile"
        self.command: list[str | Path] = [program("code-server"), "--user-data-dir", self.profile]
        self.command += ["--extensions-dir", self.home / "ext"]
        self.command += ["--builtin-extensions-dir", copy_built_in_extensions(self.home / "built-in")]

    def install(self, vsix: Path) -> None:
        subprocess.run([*self.command, "--install-extension", vsix], env=self.environment, check=True)

    def set_server_path(self, path: Path) -> None:
        self._write_settings("Machine", {"stories.server.path": str(path)})

    def open(
        self,
        root: Path,
        file: Path,
        settings: dict[str, Any] | None = None,
        restricted: bool = False,
        **context_options: Any,
    ) -> None:
        """`root` is a folder or a .code-workspace file."""
        self._write_settings("User", QUIET_SETTINGS | (settings or {}))
        address = self._serve([] if restricted else ["--disable-workspace-trust"])
        options: dict[str, Any] = {
            "viewport": {"width": 1400, "height": 900},
            "permissions": ["clipboard-read", "clipboard-write"],
        }
        context = self.cleanup.enter_context(self.browser.new_context(**options | context_options))
        context.set_default_timeout(PATIENCE * 1000)
        self.page = context.new_page()
        query = {
            "folder" if root.is_dir() else "workspace": root,
            "payload": json.dumps([["openFile", f"vscode-remote://{urlsplit(address).netloc}{file}"]]),
        }
        self.page.goto(f"{address}?{urlencode(query)}")
        for mark in START_UP_MARKS:
            self.page.wait_for_function("mark => performance.getEntriesByName(mark).length > 0", arg=mark)
        self.expect_editor(file.name)

    def _write_settings(self, scope: str, settings: dict[str, Any]) -> None:
        (self.profile / scope).mkdir(parents=True, exist_ok=True)
        (self.profile / scope / "settings.json").write_text(json.dumps(settings))

    def _serve(self, flags: list[str]) -> str:
        output = self.home / "code-server.log"
        flags += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check"]
        with output.open("w") as sink:
            options = {"env": self.environment, "stdout": sink, "stderr": sink}
            self.cleanup.enter_context(process_group([*self.command, *flags], **options))
        return wait_for(lambda: re.search(r"listening on (http://\S+)", output.read_text()), output.read_text)[1]

    @property
    def active_tab(self) -> Locator:
        return self.page.locator(".editor-group-container.active .tab.active")

    @property
    def lenses(self) -> Locator:
        """Those that can be clicked. One that is drawn from the editor's cache is plain text."""
        return self.page.locator(".codelens-decoration a")

    @property
    def notifications(self) -> Locator:
        return self.page.locator(".notifications-toasts .notification-list-item")

    @property
    def webview(self) -> FrameLocator:
        """The gallery, or the preview of an image."""
        return self.page.frame_locator("iframe.webview:visible").frame_locator("#active-frame")

    def log(self) -> str:
        """The extension's output channel."""
        return "".join(file.read_text() for file in self.profile.glob("logs/**/Stories.log"))

    def server_ids(self) -> list[int]:
        return [int(pid) for pid in re.findall(r"as process (\d+)", self.log())]

    def wait_for_server(self, number: int = 1) -> int:
        """Returns the process id of the first server, or of a later one, once it has started."""
        return wait_for(lambda: self.server_ids()[number - 1 :], f"server {number}")[0]

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)

    def pick(self, text: str, row: str) -> None:
        """Types into the open quick input, and takes the row with this text."""
        self.page.locator(".quick-input-box input").fill(text)
        self.page.locator(".quick-input-list .monaco-list-row", has_text=row).first.click()

    def pick_from_palette(self, text: str, row: str) -> None:
        self.press("F1")
        self.pick(text, row)

    def run(self, title: str) -> None:
        self.pick_from_palette(f">{title}", title)

    def choose_folder(self, folder: Path, button: str) -> None:
        """Answers the dialog that asks for a folder. The folder must hold only folders."""
        dialog = self.page.locator(".quick-input-widget")
        rows = dialog.locator(".monaco-list-row")
        expect(rows.first).to_have_text("..")
        dialog.locator(".quick-input-box input").fill(f"{folder}/")
        expect(rows.filter(has_text=next(folder.iterdir()).name)).to_be_visible()
        dialog.get_by_role("button", name=button, exact=True).click()

    def open_file(self, path: Path) -> None:
        self.pick_from_palette(str(path), path.name)
        self.expect_editor(path.name)

    def open_image(self, path: Path) -> None:
        self.pick_from_palette(str(path), path.name)
        expect(self.active_tab).to_contain_text(path.name)
        preview = self.webview.locator("body.ready")
        expect(preview).to_be_visible()
        wait_for(lambda: preview.evaluate("() => document.hasFocus()"), "the preview to take the focus")

    def expect_focus_in(self, selector: str) -> None:
        expect(self.page.locator(f"{selector}:focus-within")).to_be_visible()

    def expect_editor(self, file_name: str) -> None:
        """The tab changes first, while keys still go to the file before."""
        expect(self.active_tab).to_contain_text(file_name)
        self.expect_focus_in(f'.monaco-editor[data-uri$="/{file_name}"]')

    def move_to(self, line: int, column: int) -> None:
        self.press("Control+g")
        self.page.locator(".quick-input-box input").fill(f":{line}:{column}")
        expect(self.page.locator(".quick-input-list")).to_contain_text(f"line {line}")
        self.press("Enter")
        expect(self.page.locator(".quick-input-widget")).to_be_hidden()
        expect(self.page.locator(".statusbar")).to_contain_text(f"Ln {line}, Col {column}")

    def expect_cursor(self, file_name: str, line: int, column: int) -> None:
        self.expect_editor(file_name)
        expect(self.page.locator(".statusbar")).to_contain_text(f"Ln {line}, Col {column}")

    def hover(self, line: int, column: int) -> Locator:
        """A new lens shifts the text and so closes a hover: expect the file's lenses first."""
        # Text that moves under a resting pointer would ask for a hover of its own.
        self.page.mouse.move(0, 0)
        self.move_to(line, column)
        self.press("Control+k", "Control+i")
        popup = self.page.locator(".monaco-editor .monaco-hover:has(.rendered-markdown):visible")
        expect(popup).to_be_visible()
        return popup

    def show_tree(self) -> None:
        self.page.locator(".activitybar").get_by_role("tab", name="Stories").click()
        expect(self.page.locator(".part.sidebar .title-label")).to_contain_text("Stories")
        self.page.mouse.move(0, 0)

    def pane(self, title: str) -> Locator:
        """One of the lists in the Stories view, where there are several."""
        return self.page.locator(".sidebar .pane", has=self.page.get_by_role("heading", name=title, exact=True))

    def row(self, label: str, pane: Locator | None = None) -> Locator:
        name = self.page.locator(".label-name", has_text=re.compile(f"^{re.escape(label)}$"))
        return (pane or self.page.locator(".sidebar")).locator(".customview-tree .monaco-list-row", has=name)


def expect_decoded(image: Locator, pixels: int, points: int) -> None:
    """A broken image is an element too, but has no natural width."""
    expect(image).to_have_js_property("naturalWidth", pixels)
    expect(image).to_have_js_property("width", points)
    image.evaluate("image => image.decode()")
