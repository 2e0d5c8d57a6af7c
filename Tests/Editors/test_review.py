"""The report of `diff --out` in Chromium, from file://, and its viewer as another host uses it."""

import io
import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from PIL import Image
from playwright.sync_api import Browser, FloatRect, Locator, Page, expect
from support import LFS_POINTER, REPOSITORY, wait_for

SNAPSHOTS = "Tests/__Snapshots__/TagTests"
HOSTILE = "</script><img src=x onerror=document.title='owned'>"
ODD_NAME = "testOdd.<b> #1?%é.png"
WIDTH, HEIGHT = 400, 800
# Left, top, right and bottom of what changes in the story `Dot`.
DOT = (300, 600, 310, 610)
WHITE, RED, BLUE, MARKED = (255, 255, 255), (200, 0, 0), (0, 0, 200), (255, 0, 170)
VISIBLE = 10

Colour = tuple[int, int, int]


def screen(colour: Colour, height: int = HEIGHT) -> Image.Image:
    return Image.new("RGB", (WIDTH, height), colour)


def write_tests(root: Path, names: list[str], text: str) -> None:
    functions = [
        f'  func test{name}() {{\n    let tag = Tag("{text if name == "Colour" else ""}")\n'
        "    assertSnapshot(of: tag, as: .image)\n  }\n"
        for name in names
    ]
    (root / "Tests/TagTests.swift").write_text(f"class TagTests: XCTestCase {{\n{''.join(functions)}}}\n")


def make_project(root: Path) -> None:
    """A repository whose work tree has a change of each kind."""
    images = root / SNAPSHOTS
    images.mkdir(parents=True)
    (root / "Tag.swift").write_text('struct Tag: View { var body: some View { Text("") } }\n')
    kept = ["Colour", "Dot", "Short", "Faint", "Broken", "Pointer", "Photo", "Odd"]
    write_tests(root, [*kept, "Gone", "Old"], "old")
    for name, colour in [("Colour", RED), ("Dot", WHITE), ("Short", RED), ("Faint", RED), ("Broken", RED)]:
        screen(colour).save(images / f"test{name}.1.png")
    screen((1, 2, 3)).save(images / "testGone.1.png")
    screen((4, 5, 6)).save(images / "testOld.1.png")
    screen(RED, 100).save(images / "testPhoto.1.jpg")
    (images / "testPointer.1.png").write_text(LFS_POINTER)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"]
    for arguments in [["init"], ["add", "--all"], ["commit", "--message", "Record"]]:
        subprocess.run(["git", "-C", root, *identity, *arguments], check=True, capture_output=True)

    write_tests(root, [*kept, "Fresh", "New"], HOSTILE)
    screen(BLUE).save(images / "testColour.1.png")
    dotted = screen(WHITE)
    dotted.paste(BLUE, DOT)
    dotted.save(images / "testDot.1.png")
    screen(RED, 300).save(images / "testShort.1.png")
    screen((201, 0, 0)).save(images / "testFaint.1.png")
    (images / "testBroken.1.png").write_text("not a picture")
    screen(BLUE, 50).save(images / "testPointer.1.png")
    screen(BLUE, 100).save(images / "testPhoto.1.jpg")
    screen(BLUE, 200).save(images / "testFresh.1.png")
    screen(BLUE, 20).save(images / ODD_NAME)
    (images / "testGone.1.png").unlink()
    (images / "testOld.1.png").rename(images / "testNew.1.png")


@pytest.fixture(scope="module")
def report(binary: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    root = tmp_path_factory.mktemp("project")
    make_project(root)
    subprocess.run([binary, "diff", "--root", root, "--out", root / "report"], check=True)
    return root / "report"


@pytest.fixture
def blank(browser: Browser) -> Iterator[Page]:
    """The test fails if the page has a script error, or something is refused or missing."""
    with browser.new_context(viewport={"width": 1400, "height": 900}) as context:
        page = context.new_page()
        errors: list[str] = []
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
        yield page
        assert errors == []


@pytest.fixture
def page(blank: Page, report: Path) -> Page:
    blank.goto((report / "index.html").as_uri())
    return blank


def show(page: Page, name: str) -> None:
    page.locator(f'.row[title*="/test{name}."]').click()
    expect(page.locator(".stage")).to_have_attribute("aria-busy", "false")


def bounds(locator: Locator) -> FloatRect:
    found = locator.bounding_box()
    assert found
    return found


def colour_at(sheet: Locator, x: float, y: float) -> Any:
    """What the screen shows at this pixel of the snapshot."""
    box = bounds(sheet)
    factor = box["width"] / WIDTH
    spot: FloatRect = {"x": box["x"] + x * factor, "y": box["y"] + y * factor, "width": 1, "height": 1}
    return Image.open(io.BytesIO(sheet.page.screenshot(clip=spot))).convert("RGB").getpixel((0, 0))


def test_side_by_side_shows_both_versions_and_how_the_story_changed(page: Page) -> None:
    show(page, "Colour")
    assert [colour_at(sheet, 200, 400) for sheet in page.locator(".sheet").all()] == [RED, BLUE]
    expect(page.locator(".facts")).to_contain_text("story edited320,000 pixels (100.0%)")
    expect(page.locator(".views")).to_have_text("Tag")
    expect(page.locator(".cause summary")).to_have_text("TagTests.testColourTests/TagTests.swift:3")
    expect(page.locator(".snippet del")).to_have_text(['let tag = Tag("old")'] * 2)
    expect(page.locator(".snippet ins")).to_have_text([f'let tag = Tag("{HOSTILE}")'] * 2)
    expect(page.locator(".story img")).to_have_count(0)


def test_the_slider_follows_the_pointer_and_the_keys(page: Page) -> None:
    show(page, "Colour")
    page.keyboard.press("2")
    sheet = page.locator(".sheet")
    assert [colour_at(sheet, x, 400) for x in (150, 250)] == [RED, BLUE]
    box = bounds(sheet)
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 50)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 4, box["y"] + 50)
    page.mouse.up()
    assert [colour_at(sheet, x, 400) for x in (50, 150)] == [RED, BLUE]
    page.get_by_role("slider").press("End")
    assert colour_at(sheet, 380, 400) == RED


def test_blink_alternates_by_itself_and_by_hand(page: Page) -> None:
    show(page, "Colour")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.keyboard.press("3")
    sheet = page.locator(".sheet")
    assert colour_at(sheet, 200, 400) == BLUE
    page.clock.run_for(500)
    assert colour_at(sheet, 200, 400) == RED
    page.keyboard.press("f")
    page.clock.run_for(500)
    assert colour_at(sheet, 200, 400) == BLUE


def test_the_difference_marks_only_what_changed_and_the_mode_lasts(page: Page) -> None:
    show(page, "Colour")
    page.keyboard.press("4")
    show(page, "Dot")
    sheet = page.locator(".sheet")
    assert colour_at(sheet, 305, 605) == MARKED
    assert len(set(colour_at(sheet, 100, 100))) == 1
    show(page, "Short")
    expect(page.locator(".facts")).to_contain_text("500 pixels shorter")
    expect(page.get_by_role("button", name="Zoom to change")).to_be_enabled()
    assert len(set(colour_at(sheet, 200, 100))) == 1


def test_zoom_jumps_to_the_change_and_both_sides_scroll_together(page: Page) -> None:
    show(page, "Dot")
    page.keyboard.press("z")
    expect(page.locator(".percent")).to_have_text("600%")
    for pane in page.locator(".viewport").all():
        frame, outline = bounds(pane), bounds(pane.locator(".outline"))
        assert outline["width"] == pytest.approx(60, abs=1)
        assert outline["x"] + 30 == pytest.approx(frame["x"] + frame["width"] / 2, abs=10)
        assert outline["y"] + 30 == pytest.approx(frame["y"] + frame["height"] / 2, abs=10)
    assert [colour_at(sheet, 305, 605) for sheet in page.locator(".sheet").all()] == [WHITE, BLUE]
    page.locator(".viewport").first.evaluate("pane => pane.scrollTo(40, 70)")
    expect(page.locator(".viewport").last).to_have_js_property("scrollTop", 70)
    page.keyboard.press("+")
    expect(page.locator(".percent")).to_have_text("900%")
    page.keyboard.press("0")
    assert page.locator(".viewport").first.evaluate("pane => pane.scrollHeight === pane.clientHeight")


@pytest.mark.parametrize(
    ("name", "pictures", "words"),
    [
        ("Fresh", ["After"], "added"),
        ("Gone", ["Before"], "removed"),
        ("New", ["After"], f"was {SNAPSHOTS}/testOld.1.png"),
        ("Broken", ["Before"], "The new image cannot be read"),
        ("Pointer", ["After"], "Git LFS has not downloaded"),
        ("Photo", ["Before", "After"], "Compared by bytes"),
    ],
)
def test_a_change_with_no_difference_to_draw_shows_what_it_has(
    page: Page, name: str, pictures: list[str], words: str
) -> None:
    page.keyboard.press("4")
    show(page, name)
    expect(page.locator(".facts")).to_contain_text(words)
    expect(page.get_by_role("button", name="Difference")).to_be_disabled()
    assert page.locator(".stage img").evaluate_all("images => images.map(image => image.alt)") == pictures


def test_keys_move_through_what_the_filters_leave(page: Page) -> None:
    position = page.locator(".position")
    page.keyboard.type("kjjk")
    expect(position).to_have_text(f"2 of {VISIBLE}")
    page.get_by_role("button", name="2 added").click()
    expect(position).to_have_text("1 of 2")
    page.get_by_role("button", name="2 added").click()
    page.keyboard.type("/resized")
    expect(page.locator(".row")).to_have_count(1)
    expect(page.locator("h1")).to_contain_text("Short")
    page.keyboard.type(" jk")
    expect(page.locator(".stage")).to_have_text("No change matches “resized jk”.")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="1 image with no visible change").click()
    page.keyboard.type("j" * VISIBLE)
    expect(page.locator("h1")).to_contain_text("Faint")


def test_the_overview_marks_what_changed_and_leads_to_the_comparison(page: Page) -> None:
    page.keyboard.press("g")
    expect(page.locator(".card")).to_have_count(VISIBLE)
    card = page.locator(".card", has_text="Dot")
    expect(card.locator("img")).to_have_count(2)
    card.click()
    expect(page.locator("h1")).to_contain_text("Dot")
    expect(page.locator(".stage")).to_have_attribute("aria-busy", "false")
    assert [colour_at(sheet, 305, 605) for sheet in page.locator(".sheet").all()] == [WHITE, BLUE]


def test_the_address_keeps_the_change_and_the_theme(page: Page) -> None:
    show(page, "Odd")
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    expect(page.locator(".story")).to_contain_text(ODD_NAME)
    expect(page.locator(".stage img")).to_have_js_property("naturalHeight", 20)
    expect(page.locator(".review")).to_have_css("background-color", "rgb(22, 22, 26)")
    page.evaluate(f"location.hash = '{SNAPSHOTS}/testFaint.1.png'")
    expect(page.locator(".row[aria-current]")).to_contain_text("noise")


def test_it_fits_a_phone(page: Page) -> None:
    page.set_viewport_size({"width": 360, "height": 700})
    page.get_by_role("button", name="List").click()
    show(page, "Colour")
    expect(page.locator(".changes")).to_be_hidden()
    for mode in "1234":
        page.keyboard.press(mode)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert page.locator("main").evaluate("main => main.scrollWidth") <= 360


def test_failed_images_that_fit_no_snapshot_are_named(binary: Path, blank: Page, tmp_path: Path) -> None:
    make_project(tmp_path / "project")
    (tmp_path / "failed").mkdir()
    screen(RED).save(tmp_path / "failed/stray.png")
    options: list[str | Path] = ["--failures", tmp_path / "failed", "--out", tmp_path / "report"]
    subprocess.run([binary, "diff", "--root", tmp_path / "project", *options], check=True)
    blank.goto((tmp_path / "report/index.html").as_uri())
    expect(blank.get_by_role("listitem")).to_have_text("stray.png: no snapshot is called stray.png")


HOST = """
const change = (index) => ({
  path: `${index}.png`, oldPath: null, status: "changed", story: `s${index}`, title: `C/S${index}`,
  component: `C${Math.floor(index / 10)}`, name: `S${index}`, label: "", changedPixels: 1, box: null,
  before: null, after: null, scale: null, note: null, dark: false, location: { uri: "" },
  group: index < 990 ? index : 990, causes: [], unexplained: false,
});
const changes = [...Array(1000).keys()].map(change);
const groups = changes.slice(0, 991).map(({ group, path }) => ({ id: group, summary: "Alike", paths: [path] }));
const result = { base: "a", head: "b", unpaired: [], notes: [], changes, groups };
const calls = { loaded: [], accepted: [], opened: [] };
const viewer = startReview(document.body, {
  result,
  selected: "500.png",
  loadImages: async ({ path }) => (calls.loaded.push(path), { before: "a.png", after: "a.png", mask: null }),
  accept: async (all) => all[0].path !== "502.png" && calls.accepted.push(...all.map(({ path }) => path)) > 0,
  openStory: ({ path }) => calls.opened.push(path),
});
"""


@pytest.fixture
def hosted(blank: Page, tmp_path: Path) -> Page:
    """The viewer's own files with a thousand changes, under a policy that forbids inline scripts and styles."""
    folder = tmp_path / "host"
    for name in ["Shared", "Viewer"]:
        shutil.copytree(REPOSITORY / "Sources/Site/Assets" / name, folder, dirs_exist_ok=True)
    styles = [f'<link rel="stylesheet" href="{path.name}">' for path in sorted(folder.glob("*.css"))]
    scripts = [f'<script src="{path.name}"></script>' for path in [*sorted(folder.glob("*.js")), Path("host.js")]]
    policy = json.dumps("default-src file:; require-trusted-types-for 'script'")
    head = f'<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content={policy}>'
    (folder / "index.html").write_text("".join([head, *styles, "<body>", *scripts]))
    (folder / "host.js").write_text(HOST)
    screen(RED).save(folder / "a.png")
    blank.goto((folder / "index.html").as_uri())
    return blank


def test_of_a_thousand_changes_only_those_near_the_view_are_loaded(hosted: Page) -> None:
    expect(hosted.locator(".row[aria-current]")).to_be_in_viewport()
    wait_for(lambda: hosted.evaluate("calls.loaded.length > 1"), "the next change to load")
    assert hosted.evaluate("calls.loaded") == ["500.png", "501.png"]
    hosted.keyboard.press("J")
    expect(hosted.locator(".position")).to_have_text("502 of 991")
    hosted.keyboard.press("g")
    expect(hosted.locator(".card[aria-current] img")).to_be_in_viewport()
    assert hosted.evaluate("calls.loaded.length") < 100


def test_a_host_accepts_skips_opens_and_updates(hosted: Page) -> None:
    heading = hosted.locator("h1")
    hosted.keyboard.press("a")
    expect(heading).to_contain_text("S501")
    hosted.keyboard.type("sao")
    # The host refused this one.
    expect(heading).to_contain_text("S502")
    assert hosted.evaluate("[calls.accepted, calls.opened]") == [["500.png"], ["502.png"]]
    hosted.evaluate("viewer.select('500.png')")
    expect(hosted.get_by_role("status")).to_have_text("Accepted")
    hosted.evaluate("viewer.update({ ...result, changes: result.changes.filter(({ name }) => name !== 'S500') })")
    expect(heading).to_contain_text("S501")
    expect(hosted.get_by_role("status")).to_have_text("Skipped")


def test_a_group_stands_once_and_is_opened_and_accepted_at_once(hosted: Page) -> None:
    hosted.evaluate("viewer.select('990.png')")
    expect(hosted.locator(".position")).to_have_text("991 of 991")
    hosted.get_by_role("button", name="9 more like this").click()
    hosted.keyboard.type("js")
    expect(hosted.locator(".position")).to_have_text("993 of 1000")
    hosted.keyboard.press("A")
    expect(hosted.get_by_role("status")).to_have_text("Accepted")
    assert hosted.evaluate("calls.accepted") == [f"{number}.png" for number in range(990, 1000) if number != 991]
    hosted.keyboard.press("e")
    expect(hosted.locator(".position")).to_have_text("991 of 991")


def test_the_unexplained_lead_and_a_group_is_marked_as_seen(binary: Path, blank: Page, tmp_path: Path) -> None:
    make_project(tmp_path)
    screen(BLUE).save(tmp_path / SNAPSHOTS / "testFaint.1.png")
    screen(BLUE).save(tmp_path / SNAPSHOTS / "testShort.1.png")
    subprocess.run([binary, "diff", "--root", tmp_path, "--out", tmp_path / "report"], check=True)
    blank.goto((tmp_path / "report/index.html").as_uri())
    expect(blank.locator(".changes h2").first).to_have_text("Unexplained #C80000 became #0000C82")
    expect(blank.locator(".story")).to_contain_text("reaches no edit")
    blank.keyboard.type("em")
    expect(blank.locator('.row[data-mark="seen"]')).to_have_count(3)
