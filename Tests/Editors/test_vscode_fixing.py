"""Code actions and Rename Story, applied and undone."""

import re
from pathlib import Path
from typing import Any

from playwright.sync_api import Locator, expect
from support import (
    CARD_SNAPSHOTS,
    CARD_TESTS,
    TAG_SNAPSHOTS,
    TAG_STORIES,
    VIEW_WITHOUT_STORY,
    Sent,
    commit_dead_image,
    files_in,
    renamed,
    wait_for,
)
from workbench import Workbench

CARD = "Examples/Shop/Components/ProductCard.swift"
CARD_SHOTS = "Examples/Shots/ProductCard"
# History adds this to a missing image's finding, a moment after that first appears.
HISTORYS_ADVICE = "since it was renamed"


def expect_files(folder: Path, expected: dict[str, bytes]) -> None:
    wait_for(lambda: files_in(folder) == expected, lambda: f"{sorted(expected)}, not {sorted(files_in(folder))}")


def expect_on_disk(file: Path, text: str) -> None:
    """Saving is the last step of an edit. Before it, Undo would take back only a part."""
    wait_for(lambda: text in file.read_text(), f"{text} in {file.name}")


def line_with(vscode: Workbench, text: str) -> Locator:
    return vscode.page.locator(
        ".editor-instance .view-line", has_text=re.compile(re.escape(text).replace("\\ ", r"\s"))
    )


def expect_light_bulb(vscode: Workbench) -> None:
    """It comes unasked, after the finding at the cursor. An earlier one may linger, so the finding counts too."""
    expect(vscode.page.locator(".editor-instance .squiggly-warning").first).to_be_attached()
    expect(vscode.page.locator(".lightBulbWidget:visible, [class*=gutter-lightbulb]:visible")).to_be_visible()


def wait_until_asked(sent: Sent, file: Path, line: int, finding: str = "") -> None:
    """VS Code asks for actions by itself shortly after the cursor moves or findings come, and then drops a user's open
    question. So this waits for its last such request: the one for this line, with this finding."""

    def is_awaited(params: dict[str, Any]) -> bool:
        messages = " ".join(diagnostic["message"] for diagnostic in params["context"]["diagnostics"])
        place = (params["textDocument"]["uri"], params["range"]["start"]["line"] + 1)
        return place == (file.as_uri(), line) and finding in messages

    wait_for(lambda: [m for m in sent("textDocument/codeAction")[-1:] if is_awaited(m["params"])], "its own request")


def offered_actions(vscode: Workbench, command: str = "Quick Fix") -> Locator:
    vscode.run(f"{command}...")
    rows = vscode.page.locator(".action-widget .monaco-list-row.action")
    expect(rows.first).to_be_visible()
    return rows


def take_action(vscode: Workbench, title: str, command: str = "Quick Fix") -> None:
    expect(offered_actions(vscode, command).first).to_contain_text(title)
    vscode.press("Enter")


def choose_from_menu(vscode: Workbench, title: str) -> None:
    """By keys, because a menu ignores a click that comes at once."""
    item = vscode.page.locator(".monaco-menu").get_by_role("menuitem", name=title)
    item.hover()
    expect(item).to_be_focused()
    vscode.press("Enter")


def enter_name(vscode: Workbench, old: str, new: str) -> None:
    expect(vscode.page.locator(".quick-input-title")).to_have_text("Rename Story")
    box = vscode.page.locator(".quick-input-box input")
    expect(box).to_have_value(old)
    box.fill(new)
    vscode.press("Enter")


def answer_preview(vscode: Workbench, file_name: str, button: str) -> None:
    preview = vscode.page.locator(".bulk-edit-panel")
    expect(preview).to_contain_text(file_name)
    expect(preview.locator("input[type=checkbox]:not(:checked)")).to_have_count(0)
    preview.get_by_role("button", name=button).click()
    expect(preview).to_be_hidden()


def test_quick_fixes_move_and_delete_snapshots_and_are_undone(vscode: Workbench, repository: Path, sent: Sent) -> None:
    cards = files_in(repository / CARD_SNAPSHOTS)
    tags = files_in(repository / TAG_SNAPSHOTS)
    dead = commit_dead_image(repository)
    vscode.open(repository, repository / CARD_TESTS)
    expect(vscode.lenses).to_have_text(["2 snapshots"])

    vscode.move_to(10, 18)
    vscode.page.keyboard.insert_text("s")
    wait_until_asked(sent, repository / CARD_TESTS, 10, HISTORYS_ADVICE)
    expect_light_bulb(vscode)
    take_action(vscode, "Move 2 snapshots from testTeaPot")
    expect_files(repository / CARD_SNAPSHOTS, renamed(cards, "testTeaPot", "testTeaPots"))
    expect_on_disk(repository / CARD_TESTS, "testTeaPots")
    vscode.press("Control+z")
    expect_files(repository / CARD_SNAPSHOTS, cards)
    expect(line_with(vscode, "testTeaPots")).to_be_visible()

    shots = files_in(repository / CARD_SHOTS)
    vscode.open_file(repository / CARD)
    vscode.move_to(17, 18)
    vscode.page.keyboard.insert_text("Size")
    wait_until_asked(sent, repository / CARD, 17, HISTORYS_ADVICE)
    expect_light_bulb(vscode)
    take_action(vscode, "Move 2 snapshots from Regular")
    expect_files(repository / CARD_SHOTS, renamed(shots, "Regular", "RegularSize"))
    expect_on_disk(repository / CARD, "RegularSize")
    vscode.press("Control+z")
    expect_files(repository / CARD_SHOTS, shots)

    vscode.open_file(repository / TAG_STORIES)
    source = (repository / TAG_STORIES).read_text()
    vscode.move_to(10, 18)
    wait_until_asked(sent, repository / TAG_STORIES, 10)
    take_action(vscode, "Delete 1 dead snapshot")
    expect_files(repository / TAG_SNAPSHOTS, tags)
    expect(vscode.active_tab).not_to_have_class(re.compile(r"\bdirty\b"))
    assert (repository / TAG_STORIES).read_text() == source
    vscode.press("Control+z")
    expect_files(repository / TAG_SNAPSHOTS, tags | dead)


def test_a_preview_is_added_and_undone(vscode: Workbench, example: Path, sent: Sent) -> None:
    badge = example / "Examples/Shop/Badge.swift"
    badge.write_text(VIEW_WITHOUT_STORY)
    vscode.open(example, badge)
    vscode.show_tree()
    expect(vscode.row("Tag")).to_be_visible()
    vscode.open_file(badge)
    vscode.move_to(3, 9)
    wait_until_asked(sent, badge, 3)

    take_action(vscode, "Add a preview", "Refactor")
    expect(line_with(vscode, "Badge(count: ")).to_be_visible()
    expect(vscode.row("Badge").first).to_contain_text("1 story")
    vscode.press("Control+z")
    expect(line_with(vscode, "#Preview")).to_have_count(0)
    expect(vscode.row("Badge")).to_have_count(0)


def test_a_rename_is_previewed_saved_and_undone_in_one_step(vscode: Workbench, example: Path) -> None:
    use = example / "Examples/Shop/Use.swift"
    use.write_text('let view = TagStories.story_New()\nlet name = "story_New"\n')
    images = files_in(example / TAG_SNAPSHOTS)
    vscode.open(example, example / TAG_STORIES)
    expect(vscode.lenses).to_have_count(3)
    vscode.move_to(11, 5)

    vscode.run("Stories: Rename Story")
    enter_name(vscode, "New", "Discount")
    expect(vscode.notifications).to_contain_text("Discount")
    vscode.run("Notifications: Clear All Notifications")

    vscode.run("Stories: Rename Story")
    enter_name(vscode, "New", "Stale")
    answer_preview(vscode, "test_Stale__dark@3x.png", "Discard")
    vscode.expect_editor("TagStories.swift")
    assert files_in(example / TAG_SNAPSHOTS) == images

    vscode.press("Shift+F10")
    choose_from_menu(vscode, "Rename Story")
    enter_name(vscode, "New", "Fresh")
    answer_preview(vscode, "test_Fresh__dark@3x.png", "Apply")
    expect_files(example / TAG_SNAPSHOTS, renamed(images, "_New_", "_Fresh_"))
    expect_on_disk(example / TAG_STORIES, "story_Fresh()")
    expect_on_disk(use, "story_Fresh()")
    expect(vscode.notifications).to_contain_text("left 1 place that may still use the old name")

    vscode.expect_editor("TagStories.swift")
    vscode.press("Control+z")
    expect_files(example / TAG_SNAPSHOTS, images)
    expect(line_with(vscode, "func story_New()")).to_be_visible()

    vscode.notifications.get_by_role("button", name="Show", exact=True).click()
    expect(vscode.page.locator(".peekview-title")).to_contain_text("Use.swift")
    expect(line_with(vscode, "TagStories.story_New()").first).to_be_visible()


def test_a_rename_that_fails_half_way_says_so(vscode: Workbench, example: Path) -> None:
    # If the editor's watcher saw the obstacle in time, it would refuse the whole edit as out of date.
    vscode.open(example, example / TAG_STORIES, {"files.watcherExclude": {"**/ReferenceImages_64/**": True}})
    vscode.wait_for_server()
    vscode.run("Stories: Rename Story")
    vscode.pick("Tag/New", "Tag/New")
    enter_name(vscode, "New", "Fresh")
    expect(vscode.page.locator(".bulk-edit-panel")).to_contain_text("test_Fresh__dark@3x.png")
    obstacle = example / TAG_SNAPSHOTS / "test_Fresh__dark@3x.png"
    obstacle.mkdir()
    answer_preview(vscode, obstacle.name, "Apply")
    expect(vscode.notifications.filter(has_text="not all of its images could be moved")).to_be_visible()
    assert (example / TAG_SNAPSHOTS / "test_New__dark@3x.png").is_file()


def test_a_story_of_the_tree_is_renamed_in_case_alone(vscode: Workbench, example: Path) -> None:
    images = files_in(example / TAG_SNAPSHOTS)
    vscode.open(example, example / TAG_STORIES)
    expect(vscode.lenses).to_have_count(3)
    vscode.show_tree()
    # A row that is being replaced gives its menu no story.
    expect(vscode.row("New")).to_contain_text("7 snapshots")
    expect(vscode.page.locator(".sidebar .monaco-progress-container.active")).to_have_count(0)
    vscode.row("New").click(button="right")
    choose_from_menu(vscode, "Rename Story")
    enter_name(vscode, "New", "NEW")
    answer_preview(vscode, "TagStories.swift", "Apply")

    expect(vscode.notifications).to_contain_text("Changed the case of 7 files")
    assert files_in(example / TAG_SNAPSHOTS) == renamed(images, "_New_", "_NEW_")
    assert "func story_NEW()" in (example / TAG_STORIES).read_text()
    expect(vscode.row("NEW")).to_contain_text("7 snapshots")


def test_restricted_mode_deletes_nothing_until_git_may_vouch_for_it(
    vscode: Workbench, repository: Path, sent: Sent
) -> None:
    images = files_in(repository / TAG_SNAPSHOTS)
    commit_dead_image(repository)
    vscode.open(repository, repository / TAG_STORIES, restricted=True)
    expect(vscode.lenses).to_have_count(3)
    vscode.move_to(11, 12)
    wait_until_asked(sent, repository / TAG_STORIES, 11)
    expect(offered_actions(vscode).filter(has_text="Delete")).to_have_count(0)
    vscode.press("Escape")

    vscode.show_tree()
    vscode.pane("Changed Snapshots").get_by_text("Manage Workspace Trust").click()
    vscode.page.locator(".workspace-trust-editor").get_by_role("button", name=re.compile(r"^Trust\b")).first.click()
    vscode.wait_for_server(2)
    # The page takes the focus once more when it shows the new state, which would close the palette.
    expect(vscode.page.locator(".workspace-trust-editor")).to_contain_text("You trust this folder")
    vscode.open_file(repository / TAG_STORIES)
    expect(vscode.lenses).to_have_count(3)
    vscode.move_to(10, 18)
    wait_until_asked(sent, repository / TAG_STORIES, 10)
    take_action(vscode, "Delete 1 dead snapshot")
    expect_files(repository / TAG_SNAPSHOTS, images)
