"""Times a hover over six full screens: the first beside libpng's own decoding, and later ones beside plain text."""

import ctypes
import ctypes.util
import os
import random
import statistics
import time
from pathlib import Path

import screens
from server import Server
from timing import Trial, interleaved, report

SCREENS = 6
FIRST_ROUNDS = 15
LATER_ROUNDS = 300
# The server trusts a file's times only once the clock has moved on.
SETTLING_SECONDS = 0.05


class PNGImage(ctypes.Structure):
    """libpng's `png_image`."""

    _fields_ = (
        ("opaque", ctypes.c_void_p),
        *((name, ctypes.c_uint32) for name in ["version", "width", "height", "format", "flags", "colours", "error"]),
        ("message", ctypes.c_char * 64),
    )


def decoding(paths: list[Path]) -> Trial:
    """On one core, into a buffer that is made once."""
    libpng = ctypes.CDLL(ctypes.util.find_library("png16"))
    pixels = ctypes.create_string_buffer(screens.SIZE[0] * screens.SIZE[1] * 4)

    def trial() -> None:
        for path in paths:
            image = ctypes.pointer(PNGImage(version=1))
            assert libpng.png_image_begin_read_from_file(image, bytes(path))
            assert libpng.png_image_finish_read(image, None, pixels, 0, None)

    return trial


def hovering(server: Server, root: Path, pictures: int) -> Trial:
    params = {"textDocument": {"uri": (root / "Feed.swift").as_uri()}, "position": {"line": 0, "character": 8}}

    def trial() -> None:
        assert server.request("textDocument/hover", params)["contents"]["value"].count("![") == pictures

    return trial


def milliseconds(trial: Trial) -> float:
    start = time.perf_counter()
    trial()
    return (time.perf_counter() - start) * 1000


def measure(binary: str, scratch: Path) -> None:
    root = scratch / "hovers"
    paths = screens.write_project(root, SCREENS, random.Random(0))
    os.environ["XDG_CACHE_HOME"] = str(scratch / "cache")
    with Server(binary, root, {"hoverImages": True}) as pictured, Server(binary, root) as plain:
        hover = hovering(pictured, root, SCREENS)
        decode = decoding(paths)
        firsts = []
        decodings = []
        for _ in range(FIRST_ROUNDS):
            for path in paths:
                path.touch()
            time.sleep(SETTLING_SECONDS)
            firsts.append(milliseconds(hover))
            decodings.append(milliseconds(decode))
        report("First hover over six screens, against libpng", statistics.median(firsts), statistics.median(decodings))
        times = interleaved(LATER_ROUNDS, hover, hovering(plain, root, 0))
        report("A later one, against a hover with no pictures", times[0], times[1])
