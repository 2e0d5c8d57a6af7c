"""The catalog site in Chromium, from file:// and from under a URL prefix."""

import functools
import http.server
import subprocess
import threading
from collections.abc import Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, expect

HOSTILE = "</script><img src=x onerror=document.title='owned'>"


@pytest.fixture
def site(binary: Path, example: Path, tmp_path: Path) -> Path:
    source = f'/// {HOSTILE}\n#Preview("{HOSTILE}") {{\n  Text("{HOSTILE}")\n}}\n'
    (example / "Examples/Odd #1?.swift").write_text(source)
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
    picture = story.locator("img:visible")
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth / image.width)") == 3
    expect(picture).to_have_attribute("alt", "Tag, Discount, default")
    story.get_by_role("button", name="Copy").click()
    expect(story.get_by_role("button")).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").startswith("let percent = 20\nreturn Tag(")


def test_the_variant_and_the_theme_persist_across_pages(page: Page) -> None:
    page.get_by_role("button", name="dark", exact=True).click()
    page.locator("#theme").click()
    page.evaluate("localStorage.clear()")
    page.locator(".card", has_text="BuyButton").click()
    expect(page.locator("#ready figure:visible")).to_have_attribute("data-variant", "dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 22, 26)")
    page.get_by_role("button", name="Side by side").click()
    page.locator("#contents").get_by_role("link", name="Tag").click()
    expect(page.locator("#sold-out figure:visible")).to_have_count(7)


def test_names_stay_text_and_a_story_without_pictures_says_so(page: Page) -> None:
    page.locator(".card", has_text="Odd #1?").click()
    expect(page.locator(".story h2")).to_have_text(HOSTILE)
    expect(page.locator("#contents .inner")).to_have_text(HOSTILE)
    expect(page.locator(".placeholder")).to_contain_text("No snapshot")
    expect(page.locator("img")).to_have_count(0)


def test_pages_fit_a_phone_and_storyboards_are_drawn(page: Page) -> None:
    page.set_viewport_size({"width": 360, "height": 700})
    for name in ["CartScreen", "Tag", "Main"]:
        page.get_by_role("button", name="Menu").click()
        page.locator("#contents").get_by_role("link", name=name, exact=True).click()
        expect(page.locator("h1")).to_have_text(name)
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator(".flow rect")).to_have_count(4)
