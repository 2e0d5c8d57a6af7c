"""Drives the packaged extension in code-server, as a user would."""

import contextlib
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect
from support import PATIENCE, REPOSITORY, process_group, program, wait_for

QUIET_SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.minimap.enabled": False,
    "emmet.showExpandedAbbreviation": "never",
    "extensions.autoCheckUpdates": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
    "telemetry.telemetryLevel": "off",
    # A tooltip would cover what the next click aims at.
    "workbench.hover.delay": 600_000,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "workbench.tips.enabled": False,
}


def build_vsix(folder):
    command = [sys.executable, REPOSITORY / "Tools" / "make_vsix.py", folder]
    return Path(subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip())


def appears(element):
    with contextlib.suppress(PlaywrightTimeout):
        element.wait_for(timeout=3000)
    return element.is_visible()


class Workbench:
    """One code-server with a fresh profile, and one window on it."""

    def __init__(self, browser, environment, cleanup):
        self.browser, self.cleanup = browser, cleanup
        # code-server needs the Node.js that lies beside it: on an older one from PATH, no extension starts.
        path = f"{Path(program('code-server')).parent}:{environment['PATH']}"
        # With no marketplace, nothing is fetched.
        self.environment = environment | {"PATH": path, "EXTENSIONS_GALLERY": "{}"}
        self.home = Path(environment["HOME"])
        # Extensions get the PATH of a login shell.
        (self.home / ".profile").write_text(f"export PATH={shlex.quote(path)}\n")
        self.profile = self.home / "profile"
        self.command = [program("code-server"), "--user-data-dir", self.profile, "--extensions-dir", self.home / "ext"]

    def install(self, vsix):
        subprocess.run([*self.command, "--install-extension", vsix], env=self.environment, check=True)

    def set_server_path(self, path):
        self._write_settings("Machine", {"stories.server.path": str(path)})

    def open(self, root, file, settings=None, restricted=False, **context_options):
        """`root` is a folder or a .code-workspace file."""
        self._write_settings("User", QUIET_SETTINGS | (settings or {}))
        address = self._serve([] if restricted else ["--disable-workspace-trust"])
        options = {"viewport": {"width": 1400, "height": 900}, "permissions": ["clipboard-read", "clipboard-write"]}
        context = self.cleanup.enter_context(self.browser.new_context(**options | context_options))
        context.set_default_timeout(PATIENCE * 1000)
        self.page = context.new_page()
        query = {
            "folder" if root.is_dir() else "workspace": root,
            "payload": json.dumps([["openFile", f"vscode-remote://{urlsplit(address).netloc}{file}"]]),
        }
        self.page.goto(f"{address}?{urlencode(query)}")
        expect(self.active_tab).to_contain_text(file.name)

    def _write_settings(self, scope, settings):
        (self.profile / scope).mkdir(parents=True, exist_ok=True)
        (self.profile / scope / "settings.json").write_text(json.dumps(settings))

    def _serve(self, flags):
        output = self.home / "code-server.log"
        flags += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check"]
        with output.open("w") as sink:
            options = {"env": self.environment, "stdout": sink, "stderr": sink}
            self.cleanup.enter_context(process_group([*self.command, *flags], **options))
        return wait_for(lambda: re.search(r"listening on (http://\S+)", output.read_text()), output.read_text)[1]

    @property
    def active_tab(self):
        return self.page.locator(".editor-group-container.active .tab.active")

    @property
    def lenses(self):
        return self.page.locator(".codelens-decoration")

    @property
    def notifications(self):
        return self.page.locator(".notifications-toasts .notification-list-item")

    @property
    def gallery(self):
        return self.page.frame_locator("iframe.webview").frame_locator("#active-frame")

    def log(self):
        """The extension's output channel."""
        return "".join(file.read_text() for file in self.profile.glob("logs/**/Stories.log"))

    def server_ids(self):
        return [int(pid) for pid in re.findall(r"as process (\d+)", self.log())]

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def pick(self, text, row):
        """Types into the open quick input, and takes the row with this text."""
        self.page.locator(".quick-input-box input").fill(text)
        self.page.locator(".quick-input-list .monaco-list-row", has_text=row).first.click()

    def pick_from_palette(self, text, row):
        """The palette closes when a loading webview takes the focus, and lists only the commands that were known
        when it opened. So it is opened until the row could be taken."""

        def is_taken():
            self.press("Escape", "F1")
            with contextlib.suppress(PlaywrightTimeout):
                self.page.locator(".quick-input-box input").fill(text, timeout=5000)
                target = self.page.locator(".quick-input-list .monaco-list-row", has_text=row).first
                target.click(timeout=5000)
                return True

        wait_for(is_taken, row)

    def run(self, title):
        self.pick_from_palette(f">{title}", title)

    def open_file(self, path):
        self.pick_from_palette(str(path), path.name)
        expect(self.active_tab).to_contain_text(path.name)

    def move_to(self, line, column):
        self.press("Control+g")
        self.page.locator(".quick-input-box input").fill(f":{line}:{column}")
        expect(self.page.locator(".quick-input-list")).to_contain_text(f"line {line}")
        self.press("Enter")
        expect(self.page.locator(".quick-input-widget")).to_be_hidden()
        expect(self.page.locator(".statusbar")).to_contain_text(f"Ln {line}, Col {column}")

    def expect_cursor(self, file_name, line, column):
        expect(self.active_tab).to_contain_text(file_name)
        expect(self.page.locator(".statusbar")).to_contain_text(f"Ln {line}, Col {column}")

    def press_until_shown(self, keys, selector):
        """A popup closes when the editor scrolls or gains a lens, so it is asked for until it stays."""
        popup = self.page.locator(f"{selector}:visible").first

        def is_shown():
            self.press(*keys)
            return appears(popup)

        wait_for(is_shown, selector)
        return popup

    def hover(self, line, column):
        self.move_to(line, column)
        return self.press_until_shown(
            ["Control+k", "Control+i"], ".monaco-editor .monaco-hover:has(.rendered-markdown)"
        )

    def open_gallery_from_first_lens(self):
        """At start-up, VS Code can redraw a lens as dead text until the editor is focused anew."""

        def is_opened():
            self.move_to(1, 1)
            with contextlib.suppress(PlaywrightTimeout):
                self.lenses.first.locator("a").click(timeout=3000)
            return appears(self.page.locator(".tab", has_text="Gallery"))

        expect(self.lenses.first).to_be_visible()
        wait_for(is_opened, "the gallery")

    def show_tree(self):
        self.page.locator(".activitybar").get_by_role("tab", name="Stories").click()
        self.page.mouse.move(0, 0)

    def row(self, label):
        name = self.page.locator(".label-name", has_text=re.compile(f"^{re.escape(label)}$"))
        return self.page.locator(".sidebar .customview-tree .monaco-list-row", has=name)


def expect_decoded(image, pixels, points):
    """A broken image is an element too, but has no natural width."""
    expect(image).to_have_js_property("naturalWidth", pixels)
    expect(image).to_have_js_property("width", points)
    image.evaluate("image => image.decode()")
