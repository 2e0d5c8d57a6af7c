from pathlib import Path

from PIL import Image
from playwright.sync_api import expect
from support import CART_SCREEN, LFS_POINTER, TAG_SNAPSHOTS, TAG_STORIES, wait_for
from workbench import Workbench, expect_decoded

WHITE = "rgb(255, 255, 255)"
DARK = "rgb(28, 28, 30)"


def test_the_gallery_follows_the_cursor_and_its_controls_work(vscode: Workbench, example: Path) -> None:
    vscode.open(example, example / TAG_STORIES)
    gallery = vscode.webview
    expect(vscode.lenses).to_have_count(3)
    vscode.move_to(6, 5)
    vscode.lenses.first.click()
    expect(gallery.locator("h1")).to_have_text("Tag / SoldOut")
    expect(gallery.locator("img")).to_have_count(7)
    expect_decoded(gallery.get_by_alt_text("default"), pixels=270, points=90)

    # Just after the cursor moves, the editor asks for actions by itself, and drops a request of the user's for that.
    # So this is asked where the cursor has stood since before the gallery opened.
    vscode.expect_editor("TagStories.swift")
    vscode.press("Control+.")
    vscode.expect_focus_in(".action-widget")
    vscode.press("ArrowDown", "Enter")
    expect(gallery.locator(".marked strong")).to_have_text("default")

    vscode.move_to(11, 5)
    expect(gallery.locator("h1")).to_have_text("Tag / New")

    vscode.open_file(example / CART_SCREEN)
    expect(gallery.locator("h1")).to_have_text("CartScreen / Three items")
    expect_decoded(gallery.get_by_alt_text("light"), pixels=1170, points=390)
    gallery.get_by_text("50%").click()
    expect_decoded(gallery.get_by_alt_text("light"), pixels=1170, points=195)

    light = gallery.locator(".stage").first
    dark = gallery.locator(".stage").last
    expect(light).to_have_css("background-color", WHITE)
    expect(dark).to_have_css("background-color", DARK)
    gallery.get_by_role("group", name="Backdrop").get_by_text("Dark").click()
    expect(light).to_have_css("background-color", DARK)

    gallery.get_by_role("button", name="Empty").click()
    expect(gallery.locator("h1")).to_have_text("CartScreen / Empty")
    gallery.get_by_text("Copy snippet").click()
    gallery.get_by_text("CartScreen.swift:20").click()
    vscode.expect_cursor("CartScreen.swift", 20, 5)
    copied = wait_for(lambda: vscode.page.evaluate("navigator.clipboard.readText()"), "the clipboard")
    assert copied == 'CartScreen(items: [])\n  .previewDisplayName("Empty")'

    dark.click()
    expect(vscode.active_tab).to_contain_text("testCart.Empty-dark.png")


def test_the_gallery_is_true_to_the_files(vscode: Workbench, example: Path) -> None:
    snapshots = example / TAG_SNAPSHOTS
    (snapshots / "test_SoldOut__xs@3x.png").write_text(LFS_POINTER)
    (snapshots / "test_SoldOut__m@3x.png").write_text("not an image")
    markup = "<img src=x><b>bold</b>"
    (example / "Examples/Shop/Odd.swift").write_text(f'/// {markup}\n#Preview("{markup}") {{ Odd("{markup}") }}\n')
    vscode.open(example, example / TAG_STORIES)
    gallery = vscode.webview

    vscode.show_tree()
    vscode.row("SoldOut").locator(".monaco-tl-twistie").click()
    vscode.row("rtl").click()
    expect(gallery.locator(".marked strong")).to_have_text("rtl")
    expect(gallery.locator(".placeholder strong")).to_have_text(["Git LFS pointer", "Corrupt image"])

    expect_decoded(gallery.get_by_alt_text("default"), pixels=270, points=90)
    Image.new("RGB", (300, 90), "teal").save(snapshots / "test_SoldOut__default@3x.png")
    expect_decoded(gallery.get_by_alt_text("default"), pixels=300, points=100)

    vscode.row(markup).click()
    expect(gallery.locator("h1")).to_have_text(f"Odd / {markup}")
    expect(gallery.locator(".documentation")).to_have_text(markup)
    expect(gallery.locator("pre")).to_have_text(f'Odd("{markup}")')
    expect(gallery.locator(".placeholder strong")).to_have_text("No snapshots")
    expect(gallery.locator("img, b")).to_have_count(0)
