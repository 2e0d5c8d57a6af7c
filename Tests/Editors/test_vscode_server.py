"""How the extension finds, restarts and distrusts its server."""

import json
import os
import re
import signal
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support import TAG_STORIES, is_running, wait_for, write_script
from workbench import Workbench


def test_a_crashed_server_is_restarted_with_the_unsaved_text(vscode: Workbench, example: Path) -> None:
    vscode.open(example, example / TAG_STORIES)
    expect(vscode.lenses).to_have_count(3)
    vscode.move_to(10, 24)
    vscode.page.keyboard.insert_text("est")
    expect(vscode.lenses).to_have_count(2)

    os.kill(vscode.wait_for_server(), signal.SIGKILL)
    second = vscode.wait_for_server(2)
    # The extension's messages reach the window in order, so after this answer its new providers are known there.
    vscode.run("Stories: Go to Story")
    vscode.pick("newest", "Tag/Newest")
    vscode.expect_cursor("TagStories.swift", 10, 15)
    expect(vscode.lenses).to_have_count(2)
    expect(vscode.hover(10, 20)).to_contain_text("Tag/Newest")

    vscode.run("Stories: Restart Server")
    vscode.wait_for_server(3)
    assert not is_running(second)
    assert re.findall(r"stopped with (\w+)", vscode.log()) == ["SIGKILL"]


def test_a_missing_or_failing_server_is_explained(
    vscode: Workbench, example: Path, binary: Path, tmp_path: Path
) -> None:
    server = tmp_path / "server"
    vscode.set_server_path(server)
    vscode.open(example, example / TAG_STORIES)
    missing = vscode.notifications.filter(has_text=f'The server "{server}" was not found.')
    expect(missing).to_contain_text("stories.server.path")

    write_script(server, "echo out of order >&2; exit 3")
    missing.get_by_role("button", name="Retry").click()
    expect(vscode.notifications.filter(has_text="stopped 6 times in a row, last with status 3")).to_be_visible()
    wait_for(lambda: "6 times" in vscode.log(), "the log")
    assert re.findall(r"Restarting in (\d+) ms", vscode.log()) == ["250", "500", "1000", "2000", "4000"]
    assert "out of order" in vscode.log()

    write_script(server, f'exec "{binary}" "$@"')
    vscode.show_tree()
    vscode.page.locator(".welcome-view").get_by_text("Restart Server").click()
    expect(vscode.row("Tag")).to_be_visible()


@pytest.mark.parametrize("restricted", [False, True], ids=["trusted", "restricted"])
def test_a_workspace_cannot_choose_the_server(vscode: Workbench, example: Path, restricted: bool) -> None:
    impostor = write_script(example / "impostor", f'touch "{example}/ran"')
    (example / "other.yaml").write_text("sources:\n  include: [Examples/Shop/Components/Tag*]\n")
    (example / ".vscode").mkdir()
    settings = {"stories.server.path": str(impostor), "stories.settingsFile": "other.yaml"}
    (example / ".vscode/settings.json").write_text(json.dumps(settings))
    vscode.open(example, example / TAG_STORIES, restricted=restricted)

    vscode.show_tree()
    expect(vscode.row("Tag")).to_be_visible()
    expect(vscode.row("CartScreen")).to_have_count(1 if restricted else 0)
    assert not (example / "ran").exists()


def test_storyboards_get_what_the_server_advertises_and_no_command_links(
    vscode: Workbench, example: Path, tmp_path: Path
) -> None:
    script = Path(__file__).with_name("scripted_server.py")
    vscode.set_server_path(write_script(tmp_path / "server", f'exec "{sys.executable}" "{script}"'))
    storyboard = example / "Main.storyboard"
    storyboard.write_text("<!-- Main -->\n<document>\n</document>\ncart")
    vscode.open(example, storyboard, {"editor.quickSuggestions": {"other": "off"}})
    notice = vscode.notifications.filter(has_text="Opened")
    expect(notice).to_be_visible()
    expect(notice.locator(".notification-list-item-message a")).to_have_count(0)

    hover = vscode.hover(1, 3)
    expect(hover).to_contain_text("🛒 Main run")
    expect(hover.locator(".rendered-markdown").locator("a, b")).to_have_count(0)

    vscode.press("Escape", "Control+End", "/")
    expect(vscode.page.locator(".suggest-widget .monaco-list-row.focused")).to_contain_text("cart/total")
    vscode.press("Enter")
    expect(vscode.page.locator(".view-line", has_text="cart")).to_have_text("cart/total/label")

    vscode.press("Shift+F12")
    expect(vscode.page.locator(".peekview-title")).to_contain_text("References (3)")
