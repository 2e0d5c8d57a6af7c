"""What a change affects, in the Stories view and at the cursor."""

import shutil
from pathlib import Path

from playwright.sync_api import expect
from support import commit
from workbench import Workbench

TAG = "Examples/Shop/Components/Tag.swift"
MANIFEST = 'let package = Package(targets: [.testTarget(name: "ShopTests", path: "Examples/ShopTests")])\n'


def test_the_list_follows_unsaved_edits_and_gives_the_test_arguments(vscode: Workbench, repository: Path) -> None:
    (repository / "Package.swift").write_text(MANIFEST)
    # No test records these, so no target is known for them.
    shutil.rmtree(repository / "Examples/Shots")
    commit(repository)
    vscode.open(repository, repository / TAG)
    vscode.show_tree()
    pane = vscode.pane("Affected by My Changes")
    pane.locator(".pane-header").click()
    expect(pane).to_contain_text("No story is affected.")

    vscode.open_file(repository / TAG)
    vscode.move_to(15, 28)
    vscode.press("0")
    expect(vscode.row("Tag/SoldOut", pane)).to_contain_text("Tag.init")
    expect(vscode.row("BuyButton/Ready", pane)).to_have_count(0)

    vscode.run("Copy Arguments for the Affected Tests")
    expect(vscode.page.locator(".quick-input-list")).to_contain_text("-only-testing:ShopTests")


def test_the_declaration_at_the_cursor_leads_to_a_picture(vscode: Workbench, example: Path) -> None:
    vscode.open(example, example / TAG)
    vscode.wait_for_server()
    vscode.move_to(9, 5)
    vscode.run("Show Stories Affected by This Declaration")
    expect(vscode.page.locator(".quick-input-list")).to_contain_text("likely · Tag.init")
    vscode.pick("SoldOut", "Tag/SoldOut")
    expect(vscode.webview.locator("h1")).to_have_text("Tag / SoldOut")
