"""Times the first hover on a view in a monorepo, from the server's start, beside ripgrep's search of it.

Usage: first_hover.py BINARY [FILES]
"""

import random
import sys
import tempfile
from pathlib import Path

import shapes
import workspace
from server import Server
from timing import HEADER, interleaved, report, ripgrep

SWIFT_FILES = 50_000
# So many Swift files to a snapshot folder: a view with its provider, its test, and others that have no story.
FILES_PER_SNAPSHOT_FOLDER = 10
PROPERTIES = range(4, 24)
ROUNDS = 3


def generate(root: Path, files: int) -> Path:
    tested = files // FILES_PER_SNAPSHOT_FOLDER
    workspace.write_all(root, shapes.snapshot_folders(tested))
    dice = random.Random(files)
    for number in range(files - 2 * tested):
        path = root / f"Modules/Module{number // shapes.VIEWS_IN_FOLDER}/Part{number}.swift"
        workspace.write(path, workspace.view(path.stem, dice, dice.choice(PROPERTIES)))
    return root


def measure(binary: str, scratch: Path, files: int = SWIFT_FILES) -> None:
    root = generate(scratch / "monorepo", files)
    path = root / shapes.card_path(0)

    def start_and_hover() -> None:
        with Server(binary, root) as server:
            server.open(path, path.read_text())
            assert server.hover(path, 0, len("struct C")), "no hover"

    times = interleaved(ROUNDS, start_and_hover, ripgrep(root))
    report(f"Start to the first hover on a view, {files:,} files, against `rg -c`", times[0], times[1])


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    print(HEADER)
    with tempfile.TemporaryDirectory() as name:
        measure(str(Path(sys.argv[1]).resolve()), Path(name), *map(int, sys.argv[2:]))
