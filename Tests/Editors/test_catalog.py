"""The catalog site in Chromium, from file:// and from under a URL prefix."""

import functools
import http.server
import subprocess
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import Browser, Locator, Page, expect
from support import PATIENCE, wait_for

HOSTILE = "</script><img src=x onerror=document.title='owned'>"


PROFILE_TESTS = """import SnapshotTesting
import XCTest

class ProfileTests: XCTestCase {
  func testScreen() { for name in names { assertSnapshot(of: Profile(), as: .image, named: name) } }
  func testBanner() { assertSnapshot(of: Profile(), as: .image) }
  func testFrames() { for name in names { assertSnapshot(of: Profile(), as: .image, named: name) } }
}
"""


def add_profile(example: Path) -> None:
    """A component with two screens, a banner on a screen's canvas, and many frames."""
    view = "/// Who you are.\nstruct Profile: View { var body: some View { Tag() } }\n"
    (example / "Examples/Shop/Screens/Profile.swift").write_text(view)
    (example / "Examples/ShopTests/ProfileTests.swift").write_text(PROFILE_TESTS)
    folder = example / "Examples/ShopTests/__Snapshots__/ProfileTests"
    folder.mkdir()
    screen = Image.linear_gradient("L").resize((390, 844))
    for name in ["small-light", "small-dark"]:
        screen.save(folder / f"testScreen.{name}.png")
    canvas = Image.new("RGB", (390, 844), "black")
    ImageDraw.Draw(canvas).rectangle((95, 400, 294, 439), "teal")
    canvas.save(folder / "testBanner.1.png")
    for frame in range(30):
        Image.new("RGB", (40, 40), (frame, 0, 0)).save(folder / f"testFrames.frame-{frame:02}.png")


def box(image: Locator) -> dict[str, int]:
    """Where a decoded image is drawn."""
    image.scroll_into_view_if_needed()
    image.evaluate("image => image.decode()")
    edges = image.evaluate("image => image.getBoundingClientRect().toJSON()")
    return {name: round(value) for name, value in edges.items()}


@pytest.fixture
def site(binary: Path, example: Path, tmp_path: Path) -> Path:
    source = f'/// {HOSTILE}\n#Preview("{HOSTILE}") {{\n  Text("{HOSTILE}")\n}}\n'
    (example / "Examples/Odd #1?.swift").write_text(source)
    add_profile(example)
    folder = tmp_path / "www/deep/prefix"
    subprocess.run([binary, "catalog", "--root", example, "--out", folder], check=True)
    return folder


@pytest.fixture(params=["file", "http"])
def address(request: pytest.FixtureRequest, site: Path, tmp_path: Path) -> Iterator[str]:
    if request.param == "file":
        yield site.as_uri()
        return
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "www")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/deep/prefix"
        server.shutdown()


@pytest.fixture
def page(browser: Browser, address: str) -> Iterator[Page]:
    """The overview. The test fails if any page has a script error or asks for something outside the site."""
    with browser.new_context(permissions=["clipboard-read", "clipboard-write"]) as context:
        page = context.new_page()
        errors: list[str] = []
        requested: list[str] = []
        page.on("pageerror", lambda error: errors.append(error.message))
        page.on("request", lambda request: requested.append(request.url))
        page.goto(f"{address}/index.html")
        yield page
        assert errors == []
        assert [url for url in requested if not url.startswith(address)] == []


def test_search_by_keyboard_leads_to_a_picture_at_point_size_and_its_snippet(page: Page) -> None:
    page.keyboard.press("/")
    page.keyboard.type("tag o")
    expect(page.locator("#contents a")).to_have_text(["SoldOutTag", "DiscountTag"])
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    story = page.locator(":target")
    expect(story.locator("h2")).to_have_text("Discount")
    picture = story.get_by_alt_text("Tag, Discount, default")
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth / image.width)") == 3
    story.locator("summary").click()
    story.get_by_role("button", name="Copy").click()
    expect(story.get_by_role("button")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith("let percent = 20\nreturn Tag(")


def test_the_variant_and_the_theme_persist_across_pages(page: Page) -> None:
    page.get_by_role("button", name="dark", exact=True).click()
    page.locator("#theme").click()
    page.evaluate("localStorage.clear()")
    page.locator(".card", has_text="BuyButton").click()
    # All show until the page's script has run, and only a count waits for that.
    expect(page.locator("#ready figure:visible")).to_have_count(1)
    expect(page.locator("#ready figure:visible")).to_have_attribute("data-variant", "dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 22, 26)")
    page.get_by_role("button", name="Side by side").click()
    page.locator("#contents").get_by_role("link", name="Tag").click()
    expect(page.locator("#sold-out figure:visible")).to_have_count(7)


def test_names_stay_text_and_a_story_without_pictures_says_so(page: Page) -> None:
    page.locator(".names a", has_text="Odd #1?").click()
    expect(page.locator(".story h2")).to_have_text(HOSTILE)
    expect(page.locator("#contents .inner")).to_have_text(HOSTILE)
    expect(page.locator(".placeholder")).to_contain_text("No snapshot")
    expect(page.locator("img")).to_have_count(0)


def test_pages_fit_a_phone_and_storyboards_are_drawn(page: Page) -> None:
    page.set_viewport_size({"width": 360, "height": 700})
    for name in ["CartScreen", "Profile", "Tag", "Main"]:
        page.get_by_role("button", name="Menu").click()
        page.locator("#contents").get_by_title(name, exact=True).click()
        expect(page.locator("h1")).to_have_text(name)
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator(".flow rect")).to_have_count(4)


def test_the_overview_and_the_sidebar_fold_by_folder(page: Page) -> None:
    expect(page.locator(".card strong")).to_have_text(["BuyButton", "ProductCard", "Tag", "CartScreen", "Profile"])
    page.locator("main summary", has_text="Shop").first.press("Enter")
    expect(page.locator(".card:visible")).to_have_count(0)

    page.keyboard.press("/")
    for key in ["ArrowDown", "ArrowDown", "ArrowLeft", "ArrowDown", "ArrowDown", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("CartScreen")
    expect(page.locator(".trail")).to_have_text("Shop \u203a Screens")


def test_screens_lie_side_by_side_and_a_banner_is_trimmed_until_it_is_opened(page: Page) -> None:
    page.locator(".card", has_text="Profile").click()
    expect(page.locator(".lead")).to_contain_text("Who you are.")
    expect(page.locator(".related", has_text="Made of").get_by_role("link")).to_have_text(["Tag"])
    first, second = [box(image) for image in page.locator("#screen img").all()]
    assert first["width"] == 277
    assert first["height"] == pytest.approx(600, abs=1)
    assert second["top"] == first["top"]
    assert second["left"] > first["right"]

    banner = box(page.locator("#banner img"))
    assert (banner["width"], banner["height"]) == (216, 56)
    expect(page.locator("#banner figcaption")).to_contain_text("trimmed")
    page.locator("#banner .whole").press("Enter")
    whole = box(page.locator("dialog img"))
    assert (whole["width"], whole["height"]) == (390, 844)
    page.keyboard.press("ArrowRight")
    expect(page.locator("dialog img")).to_have_attribute("alt", "Profile, Frames, frame-00")
    page.keyboard.press("Escape")
    expect(page.locator("#frames .whole").first).to_be_focused()


def test_screens_stay_readable_on_a_phone(page: Page) -> None:
    page.set_viewport_size({"width": 360, "height": 700})
    assert box(page.locator(".card", has_text="Profile").locator("img:visible"))["width"] >= 140
    page.locator(".card", has_text="Profile").click()
    assert box(page.locator("#screen img").first)["width"] == 240
    assert box(page.locator("#banner img"))["width"] == 216


def test_a_story_chooses_among_its_own_pictures(page: Page) -> None:
    page.get_by_role("button", name="dark", exact=True).click()
    expect(page.locator(".card", has_text="Profile").locator("figure:visible")).to_have_count(1)
    page.locator(".card", has_text="Tag").click()
    page.locator("#new select").select_option("rtl")
    expect(page.locator("#new figure:visible")).to_have_attribute("data-variant", "rtl")
    expect(page.locator("#discount figure:visible")).to_have_attribute("data-variant", "dark")


def test_a_gallery_loads_only_what_it_shows(page: Page) -> None:
    page.locator(".card", has_text="Profile").click()
    frames = page.locator("#frames figure:visible")
    expect(frames).to_have_count(12)
    box(frames.last.locator("img"))
    expect(page.locator("#frames img").last).to_have_js_property("naturalWidth", 0)
    page.locator("#frames .filter").fill("frame-2")
    expect(frames).to_have_count(10)
    page.locator("#frames .filter").fill("")
    page.get_by_role("button", name="Show more").click()
    expect(frames).to_have_count(30)


def test_open_neither_waits_for_the_browser_nor_ends_it(
    binary: Path, example: Path, environment: dict[str, str], opened_images: Callable[[], list[str]]
) -> None:
    home = Path(environment["HOME"])
    script = f'#!/bin/sh\nuntil [ -e "{home}/ended" ]; do sleep 0.1; done\necho "$1" >> "{home}/opened"\n'
    for name in ["xdg-open", "open"]:
        (home / "bin" / name).write_text(script)
    try:
        command = [str(binary), "catalog", "Tag", "--out", "site", "--open"]
        subprocess.run(command, cwd=example, env=environment, check=True, capture_output=True, timeout=PATIENCE)
    finally:
        (home / "ended").touch()
    wait_for(lambda: opened_images() == [str(example / "site/index.html")], "the browser")
