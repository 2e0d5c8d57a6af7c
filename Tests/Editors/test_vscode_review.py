"""Changed snapshots and failed tests, in the Stories view, the gallery and the review panel."""

import re
import shutil
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Locator, expect
from support import TAG_SNAPSHOTS, TAG_STORIES, Sent, commit, git, program, wait_for, write_script
from workbench import Workbench

SOLD_OUT = f"{TAG_SNAPSHOTS}/test_SoldOut__default@3x.png"
CART_SNAPSHOTS = "Examples/ShopTests/__Snapshots__/CartScreenTests"
SOLD_OUT_ROWS: list[str | re.Pattern[str]] = [re.compile("^10×10 px"), "Tag/SoldOut · default"]
RTL_ROWS = ["removed", "Tag/SoldOut · rtl"]
DARK_EDITOR = "rgb(30, 30, 30)"


def paint(path: Path, side: int) -> None:
    """Changes a square of pixels."""
    image = Image.open(path).convert("RGBA")
    ImageDraw.Draw(image).rectangle((40, 20, 40 + side - 1, 20 + side - 1), fill="#00c8a0")
    image.save(path)


def labels(pane: Locator) -> Locator:
    return pane.locator(".monaco-list-row .label-name")


def test_changes_are_listed_and_compared_in_every_mode(vscode: Workbench, repository: Path) -> None:
    snapshots = repository / TAG_SNAPSHOTS
    paint(repository / f"{CART_SNAPSHOTS}/testCart.Empty-light.png", 200)
    paint(repository / SOLD_OUT, 10)
    (snapshots / "test_SoldOut__rtl@3x.png").unlink()
    Image.open(snapshots / "test_New__xs@3x.png").save(snapshots / "test_New__xs@3x.png", compress_level=0)
    vscode.open(repository, repository / TAG_STORIES, {"workbench.colorTheme": "Visual Studio Dark"})
    vscode.show_tree()
    pane = vscode.pane("Changed Snapshots")
    expect(labels(pane)).to_have_text(
        [re.compile("^200×200 px"), "CartScreen/Empty · light", *SOLD_OUT_ROWS, *RTL_ROWS, "No visible change"]
    )
    expect(vscode.row("Tag/SoldOut · default", pane)).to_contain_text("100 px")
    expect(vscode.row("Tag/SoldOut · rtl", pane)).to_contain_text("removed")

    vscode.row("Tag/SoldOut · default", pane).click()
    review = vscode.webview
    expect(review.locator("h1")).to_have_text("Tag SoldOut default")
    expect(review.locator(".review")).to_have_css("color-scheme", "dark")
    expect(review.locator(".review")).to_have_css("background-color", DARK_EDITOR)
    expect(review.locator(".snippet")).to_contain_text("Tag(")
    expect(review.get_by_role("button", name="Accept")).to_have_count(0)
    for mode, pictures in [
        ("Side by side", ["Before", "After"]),
        ("Slider", ["Before", "After"]),
        ("Blink", ["Before", "After"]),
        ("Difference", ["After", "Changed pixels"]),
    ]:
        button = review.get_by_role("button", name=mode)
        button.click()
        expect(button).to_have_attribute("aria-pressed", "true")
        for picture in pictures:
            expect(review.get_by_alt_text(picture)).to_have_js_property("naturalWidth", 270)

    vscode.row("CartScreen/Empty · light", pane).click()
    expect(review.locator("h1")).to_have_text("CartScreen Empty light")
    Image.new("RGB", (300, 90), "teal").save(repository / f"{CART_SNAPSHOTS}/testCart.Empty-light.png")
    expect(vscode.row("CartScreen/Empty · light", pane)).to_contain_text("→ 300 × 90")
    expect(review.get_by_alt_text("After")).to_have_js_property("naturalWidth", 300)

    review.get_by_role("button", name="Open story").click()
    vscode.expect_cursor("CartScreen.swift", 20, 5)


def test_the_gallery_offers_to_compare_and_follows_head(vscode: Workbench, repository: Path) -> None:
    # Here HEAD and its branch are stored outside the workspace.
    root = repository.with_name("Linked")
    git(repository, "worktree", "add", root)
    paint(root / SOLD_OUT, 10)
    vscode.open(root, root / TAG_STORIES)
    expect(vscode.lenses).to_have_count(3)
    vscode.lenses.first.click()
    changed = vscode.webview.locator("figure", has_text="Compare with HEAD")
    expect(changed.locator("strong")).to_have_text(["default"])

    commit(root)
    expect(changed).to_have_count(0)
    git(root, "reset", "--soft", "HEAD~")
    expect(changed).to_be_visible()
    changed.get_by_text("Compare with HEAD").click()
    expect(vscode.active_tab).to_contain_text("Changed Snapshots")
    review = vscode.page.frame_locator("iframe.webview >> nth=-1").frame_locator("#active-frame")
    expect(review.locator("h1")).to_have_text("Tag SoldOut default")


def test_git_runs_only_for_what_is_visible_and_an_outdated_run_is_cancelled(
    vscode: Workbench, repository: Path, sent: Sent
) -> None:
    gate = vscode.home / "closed"
    gate.touch()
    hold_comparisons = f'case "$*" in *diff-index*) while [ -e "{gate}" ]; do sleep 0.1; done ;; esac'
    write_script(vscode.home / "bin/git", f'{hold_comparisons}; exec "{program("git")}" "$@"')
    vscode.open(repository, repository / TAG_STORIES)
    expect(vscode.lenses).to_have_count(3)
    (repository / TAG_SNAPSHOTS / "test_SoldOut__rtl@3x.png").unlink()
    expect(vscode.lenses.first).to_contain_text("6 snapshots")
    assert sent("stories/diff") == []

    vscode.show_tree()
    pane = vscode.pane("Changed Snapshots")
    expect(pane).to_contain_text("Comparing with HEAD…")
    first = wait_for(lambda: sent("stories/diff"), "a comparison")[0]
    paint(repository / SOLD_OUT, 10)
    wait_for(lambda: {"id": first["id"]} in [cancel["params"] for cancel in sent("$/cancelRequest")], "its cancelling")
    gate.unlink()
    expect(labels(pane)).to_have_text([*SOLD_OUT_ROWS, *RTL_ROWS])

    commit(repository)
    expect(pane).to_contain_text("No snapshot differs from HEAD.")
    expect(labels(pane)).to_have_count(0)
    expect(vscode.notifications).to_have_count(0)


def test_the_list_is_absent_until_there_is_a_repository(vscode: Workbench, example: Path, sent: Sent) -> None:
    vscode.open(example, example / TAG_STORIES)
    vscode.show_tree()
    expect(vscode.row("SoldOut")).to_be_visible()
    vscode.run("Stories: Show Gallery")
    expect(vscode.webview.locator("h1")).to_have_text("Tag / SoldOut")
    pane = vscode.pane("Changed Snapshots")
    expect(pane).to_have_count(0)
    expect(vscode.notifications).to_have_count(0)
    assert sent("stories/diff") == []

    git(example, "init")
    expect(vscode.row("added", pane).first).to_be_visible()


def test_restricted_mode_runs_no_git_until_the_folder_is_trusted(
    vscode: Workbench, repository: Path, sent: Sent
) -> None:
    paint(repository / SOLD_OUT, 10)
    vscode.open(repository, repository / TAG_STORIES, restricted=True)
    vscode.show_tree()
    pane = vscode.pane("Changed Snapshots")
    expect(pane).to_contain_text("not compared in Restricted Mode")
    vscode.run("Stories: Show Gallery")
    expect(vscode.webview.locator("img")).to_have_count(7)
    for command in ["Compare Snapshots with HEAD", "Review Failed Tests"]:
        vscode.run(f"Stories: {command}")
        expect(vscode.notifications).to_contain_text("not compared in Restricted Mode")
        vscode.run("Notifications: Clear All Notifications")
        expect(vscode.notifications).to_have_count(0)
    assert sent("stories/list") != []
    assert sent("stories/diff") == []
    assert sent("stories/diffImages") == []

    pane.get_by_text("Manage Workspace Trust").click()
    vscode.page.locator(".workspace-trust-editor").get_by_role("button", name=re.compile(r"^Trust\b")).first.click()
    expect(labels(pane)).to_have_text(SOLD_OUT_ROWS)


def test_failed_tests_are_accepted_or_skipped(vscode: Workbench, example: Path, tmp_path: Path) -> None:
    references = example / CART_SNAPSHOTS
    failures = tmp_path.resolve() / "artifact"
    failed = failures / "CartScreenTests"
    failed.mkdir(parents=True)
    accepted, skipped, lost = [f"testCart.{name}.png" for name in ["Empty-light", "Empty-dark", "Three-items-light"]]
    for name, side in [(accepted, 300), (skipped, 200), (lost, 100)]:
        paint(Path(shutil.copy(references / name, failed)), side)
    shutil.copy(failed / accepted, failed / "testGone.1.png")
    untouched = {name: (references / name).read_bytes() for name in [skipped, lost]}
    vscode.open(example, example / TAG_STORIES)

    vscode.run("Stories: Review Failed Tests")
    vscode.choose_folder(failures, "Review")
    review = vscode.webview
    expect(review.locator("h1")).to_have_text("CartScreen Empty light")
    expect(review.get_by_alt_text("After")).to_have_js_property("naturalWidth", 1170)
    expect(review.locator(".notices")).to_contain_text("testGone.1.png")

    review.get_by_role("button", name="Accept", exact=True).click()
    expect(review.locator("h1")).to_have_text("CartScreen Empty dark")
    review.get_by_role("button", name="Skip", exact=True).click()
    expect(review.locator("h1")).to_have_text("CartScreen Three items light")
    (failed / lost).unlink()
    review.get_by_role("button", name="Accept", exact=True).click()
    expect(review.locator(".verdict")).to_contain_text("Not accepted")

    assert (references / accepted).read_bytes() == (failed / accepted).read_bytes()
    assert {name: (references / name).read_bytes() for name in untouched} == untouched


def test_the_history_of_a_story_opens_in_the_viewer(vscode: Workbench, repository: Path) -> None:
    paint(repository / SOLD_OUT, 10)
    commit(repository)
    vscode.open(repository, repository / TAG_STORIES)
    vscode.run("Stories: Show Snapshot History")
    expect(vscode.page.locator(".quick-input-list")).to_contain_text("Tag/SoldOut")
    vscode.page.keyboard.type("Tag/SoldOut")
    vscode.page.keyboard.press("Enter")
    review = vscode.webview
    expect(review.locator(".changes h2")).to_contain_text(["10×10 px", "added"])
    expect(review.get_by_alt_text("Before")).to_have_js_property("naturalWidth", 270)
