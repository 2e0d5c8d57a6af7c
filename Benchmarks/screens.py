"""Seeded pictures of a phone's screen, and a project whose tests recorded them."""

import random
import struct
import zlib
from pathlib import Path

import workspace
from PIL import Image, ImageDraw, ImageFont
from shapes import chunk

SIZE = (1170, 2532)
ROW_HEIGHT = 240
MARGIN = 48
# UIKit records a scale of 3 so.
PIXELS_PER_METRE = 8504


def screen(dice: random.Random) -> Image.Image:
    """A list from top to bottom, so that it has no empty canvas."""
    image = Image.new("RGBA", SIZE, "#f2f2f7")
    pen = ImageDraw.Draw(image)
    font = ImageFont.load_default(51)
    for top in range(MARGIN, SIZE[1], ROW_HEIGHT):
        pen.rounded_rectangle((MARGIN, top, SIZE[0] - MARGIN, top + ROW_HEIGHT - MARGIN), MARGIN, "white")
        pen.ellipse((2 * MARGIN, top + MARGIN, 4 * MARGIN, top + 3 * MARGIN), f"#{dice.randrange(1 << 24):06x}")
        pen.text((5 * MARGIN, top + MARGIN), " ".join(dice.sample(workspace.WORDS, 5)), "black", font)
    return image


def unfiltered_png(image: Image.Image) -> bytes:
    """As real snapshots come. Pillow would choose filters, which libpng takes several times as long to undo."""
    pixels = image.tobytes()
    row_length = image.width * 4
    rows = b"".join(b"\0" + pixels[start : start + row_length] for start in range(0, len(pixels), row_length))
    chunks = [
        chunk(b"IHDR", struct.pack(">IIBBBBB", *image.size, 8, 6, 0, 0, 0)),
        chunk(b"pHYs", struct.pack(">IIB", PIXELS_PER_METRE, PIXELS_PER_METRE, 1)),
        chunk(b"IDAT", zlib.compress(rows)),
        chunk(b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def write_project(root: Path, count: int, dice: random.Random) -> list[Path]:
    """A view `Feed` on the first line of `Feed.swift`, with a test for each screen. Returns the images."""
    tests = "".join(
        f"  func testFeed{number}() {{ assertSnapshot(of: Feed(), as: .image) }}\n" for number in range(count)
    )
    workspace.write(root / "Feed.swift", "struct Feed: View {}\n")
    workspace.write(root / "Tests/FeedTests.swift", f"class FeedTests: XCTestCase {{\n{tests}}}\n")
    folder = root / "Tests/__Snapshots__/FeedTests"
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"testFeed{number}.1.png" for number in range(count)]
    for path in paths:
        path.write_bytes(unfiltered_png(screen(dice)))
    return paths
