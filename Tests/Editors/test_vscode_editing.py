"""Hover, navigation, the tree and diagnostics."""

import json
import random
import re
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect
from support import CART_SCREEN, TAG_SNAPSHOTS, TAG_STORIES
from workbench import Workbench, expect_decoded


def test_hovers_show_pictures_and_their_links_land(vscode: Workbench, example: Path) -> None:
    # Noise does not compress, so this screen is megabytes, far beyond what a hover's text can hold.
    screen = example / "Examples/ShopTests/__Snapshots__/CartScreenTests/testCart.Empty-light.png"
    noise = Image.frombytes("L", (1170, 2532), random.Random(0).randbytes(1170 * 2532))
    noise.save(screen, dpi=(216, 216))
    vscode.open(example, example / TAG_STORIES)
    expect(vscode.lenses).to_have_text(["7 snapshots"] * 3)

    hover = vscode.hover(5, 20)
    expect(hover).to_contain_text("Shown in place of the price")
    expect(hover.locator("img")).to_have_count(7)
    expect_decoded(hover.get_by_alt_text("default"), pixels=270, points=90)

    vscode.press("Escape")
    vscode.hover(16, 13).get_by_text("TagStories.swift:10").click()
    vscode.expect_cursor("TagStories.swift", 10, 1)

    vscode.open_file(example / CART_SCREEN)
    expect(vscode.lenses).to_have_text(["2 snapshots"] * 2)
    expect_decoded(vscode.hover(20, 7).get_by_alt_text("light"), pixels=440, points=220)


def test_a_snapshot_test_is_a_story_of_its_view(vscode: Workbench, example: Path) -> None:
    vscode.open(example, example / "Examples/Shop/Components/ProductCard.swift")
    expect(vscode.lenses).to_have_count(2)

    hover = vscode.hover(3, 10)
    # The card is 156 points wide on a whole screen, and keeps a margin of 8.
    expect_decoded(hover.get_by_alt_text("Tea pot", exact=True), pixels=344, points=172)
    expect(hover).to_contain_text("Tea pot (trimmed)")
    expect_decoded(hover.get_by_alt_text("Regular", exact=True), pixels=312, points=156)

    vscode.press("Escape")
    vscode.show_tree()
    vscode.row("Tea pot").locator(".monaco-tl-twistie").click()
    vscode.row("dark").click()
    gallery = vscode.webview
    expect(gallery.locator("h1")).to_have_text("ProductCard / Tea pot")
    expect(gallery.locator(".marked strong")).to_have_text(["dark"])
    expect(gallery.locator(".marked img")).to_have_attribute("src", re.compile(r"/testTeaPot\.2\.png"))
    expect(gallery.locator(".marked img")).to_have_js_property("naturalWidth", 780)


def test_every_jump_lands(vscode: Workbench, example: Path) -> None:
    use = example / "Examples/Shop/Use.swift"
    use.write_text("// 🛒 See Tag/Discount\n")
    vscode.open(example, use)
    vscode.wait_for_server()

    vscode.run("Stories: Go to Story")
    vscode.pick("on sale", "ProductCard/On sale")
    vscode.expect_cursor("ProductCard.swift", 22, 1)

    vscode.pick_from_palette("#BuyButton/Disabled", "BuyButton/Disabled")
    vscode.expect_cursor("BuyButtonStories.swift", 9, 15)

    vscode.open_file(use)
    vscode.press("End", "ArrowLeft", "ArrowLeft", "F12")
    vscode.expect_cursor("TagStories.swift", 14, 15)

    vscode.open_image(example / TAG_SNAPSHOTS / "test_New__dark@3x.png")
    vscode.run("Stories: Reveal Story")
    vscode.expect_cursor("TagStories.swift", 10, 15)

    orphan = example / TAG_SNAPSHOTS / "test_Gone__dark@3x.png"
    Image.new("RGB", (30, 30)).save(orphan)
    expect(vscode.page.locator("#status\\.problems")).to_have_attribute("aria-label", "Errors: 1")
    vscode.open_image(orphan)
    vscode.page.locator(".editor-actions").get_by_label("Reveal Story").click()
    expect(vscode.notifications.filter(has_text="No story owns")).to_be_visible()


def test_the_tree_and_the_problems_follow_the_disk_and_unsaved_edits(vscode: Workbench, example: Path) -> None:
    vscode.open(example, example / TAG_STORIES)
    vscode.show_tree()
    expect(vscode.row("Tag")).to_contain_text("3 stories")

    badge = example / "Examples/Shop/Badge.swift"
    badge.write_text('#Preview("Unread") { Badge() }\n')
    expect(vscode.row("Unread")).to_contain_text("no snapshots")
    badge.unlink()
    expect(vscode.row("Badge")).to_have_count(0)

    vscode.row("New").click()
    vscode.expect_cursor("TagStories.swift", 10, 15)
    # The emoji takes two UTF-16 units, so the second edit lands only if both sides count alike.
    vscode.page.keyboard.insert_text("/* 🛒 */ ")
    vscode.press(*["ArrowRight"] * len("story_New"))
    vscode.page.keyboard.insert_text("est")
    expect(vscode.row("Newest")).to_contain_text("no snapshots")
    vscode.run("View: Focus Problems")
    vscode.expect_focus_in(".part.panel")
    problems = vscode.page.locator(".markers-panel")
    expect(problems).to_contain_text("snapshot-orphan")

    vscode.run("File: Revert File")
    expect(vscode.row("New")).to_contain_text("7 snapshots")
    expect(problems).to_contain_text("No problems")


def test_the_tree_follows_the_folders_of_views_and_filters_by_pictures(vscode: Workbench, example: Path) -> None:
    vscode.open(example, example / TAG_STORIES)
    vscode.show_tree()
    expect(vscode.row("Components")).to_contain_text("3 components")
    expect(vscode.row("Components")).to_have_attribute("aria-level", "1")
    expect(vscode.row("Tag")).to_have_attribute("aria-level", "2")

    (example / "Examples/Shop/Components/Badge.swift").write_text('#Preview("Unread") { Badge() }\n')
    expect(vscode.row("Components")).to_contain_text("4 components")
    vscode.run("Stories: Show Only Stories with Pictures")
    expect(vscode.row("Components")).to_contain_text("3 components")
    expect(vscode.row("Badge")).to_have_count(0)
    vscode.run("Stories: Show All Stories")
    expect(vscode.row("Unread")).to_be_visible()


def test_several_folders_share_the_tree(vscode: Workbench, example: Path) -> None:
    kit = example.parent / "Design Kit é"
    kit.mkdir()
    (kit / "Badge.swift").write_text('import SwiftUI\n#Preview("Unread") { Badge() }\n')
    later = example.parent / "Later"
    later.mkdir()
    (later / "Chip.swift").write_text('#Preview("Plain") { Chip() }\n')
    workspace = example.parent / "all.code-workspace"
    workspace.write_text(json.dumps({"folders": [{"path": example.name}, {"path": kit.name}]}))
    vscode.open(workspace, example / TAG_STORIES)
    vscode.show_tree()

    expect(vscode.row(kit.name)).to_be_visible()
    vscode.row("Unread").click()
    vscode.expect_cursor("Badge.swift", 2, 1)

    workspace.write_text(json.dumps({"folders": [{"path": example.name}, {"path": later.name}]}))
    expect(vscode.row("Plain")).to_be_visible()
    expect(vscode.row("Unread")).to_have_count(0)
