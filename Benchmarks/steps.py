"""The random changes of a soak: what a developer does to a project, in the editor and on the disk."""

import random
import re
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tangle
import workspace
from server import Server

BRANCHES = ["one", "two", "three"]
FILE_CHANGED = 2
MOST_OPEN_FILES = 4
# Each kind of name, as the first group of a pattern.
NAMES = {
    "story": r'(?:previewDisplayName\("|#Preview\("|Scenario\("|func story_)(\w+)',
    "test": r"(?:func test|@Test func )(\w+)",
    "test class": r"(?:class|extension) (\w*(?:Tests|Case))\b",
    "type": r"(?:struct|class|typealias) (\w+)",
    "protocol": r"protocol (\w+)",
    "extended type": r"extension (\w+)",
    "parent": r"(?:struct|class|protocol|extension|typealias) \w+(?::| =) (\w+)",
    "used type": r"\b([A-Z]\w+)(?:\(\)|\.previews|\._allPreviews)",
    "helper": r"\b(verify|makeSubject|framed|previews)\b",
    "silence": r"stories-lsp:ignore \S+ (\S+)",
}
TEST_FUNCTION = r"(?s)  func test\w+\(\) \{\n.*?\n  \}\n"
TYPED = ["{", "}", '"', "\n", " ", "/*", "*/", "//", "x", "#Preview { Tag() }\n", "func story_X() {}\n"]
NEW_NAMES = [*tangle.STATES, "Gone", "Sold out"]


def git(root: Path, *arguments: str) -> None:
    identity = ["-c", "user.name=soak", "-c", "user.email=soak@localhost", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, *arguments], cwd=root, check=True, capture_output=True)


def make_branches(root: Path, dice: random.Random) -> None:
    git(root, "init")
    for branch in BRANCHES:
        git(root, "switch", "--orphan", branch)
        git(workspace.write_all(root, tangle.generate(dice)), "add", "--all")
        git(root, "commit", "--message", branch)


def position(text: str, offset: int) -> tuple[int, int]:
    return text.count("\n", 0, offset), offset - text.rfind("\n", 0, offset) - 1


class Developer:
    """Each step notes what it does in `log`, and does nothing if the project has nothing for it."""

    def __init__(self, root: Path, server: Server, dice: random.Random, reports_files: bool) -> None:
        self.root = root
        self.server = server
        self.dice = dice
        self.reports_files = reports_files
        # The text of each open file, which the disk may not have.
        self.buffers: dict[Path, str] = {}
        self.log: list[str] = []

    def step(self) -> None:
        # Those that touch many files are rare, as they are in a day's work. A branch switch also clears the debris.
        weights: dict[Callable[[], None], int] = {
            self.type_in_name: 26,
            self.swap_name: 8,
            self.type_anywhere: 5,
            self.close_file: 5,
            self.rewrite_file: 14,
            self.add_test: 3,
            self.move_test: 4,
            self.add_image: 5,
            self.delete_file: 6,
            self.move_file: 6,
            self.add_folder: 3,
            self.delete_folder: 2,
            self.move_folder: 4,
            self.rename_story: 4,
            self.fix: 2,
            self.switch_branch: 2,
        }
        self.dice.choices(list(weights), list(weights.values()))[0]()

    def note(self, action: str) -> None:
        self.log.append(action.replace(f"{self.root}/", ""))

    def touched(self, action: str, *paths: Path) -> None:
        self.note(f"{action} {' '.join(map(str, paths))}")
        if self.reports_files:
            changes = [{"uri": path.as_uri(), "type": FILE_CHANGED} for path in paths]
            self.server.notify("workspace/didChangeWatchedFiles", {"changes": changes})

    def files(self, suffix: str = "") -> list[Path]:
        return workspace.files_in(self.root, suffix)

    def folders(self) -> list[Path]:
        """Those with files in them, at any depth."""
        homes = {path.parent for path in self.files()}
        return sorted({folder for home in homes for folder in [home, *home.parents] if self.root in folder.parents})

    def text(self, path: Path) -> str:
        return self.buffers[path] if path in self.buffers else path.read_text()

    def find(self, pattern: str) -> tuple[Path, re.Match[str]] | None:
        """A random match in a Swift file. Half the time the open files come first."""
        paths = self.files(".swift")
        self.dice.shuffle(paths)
        for path in [*self.buffers, *paths] if self.dice.random() < 0.5 else paths:
            if matches := list(re.finditer(pattern, self.text(path))):
                return path, self.dice.choice(matches)
        return None

    def edit(self, path: Path, start: int, end: int, new: str) -> None:
        if path not in self.buffers:
            if len(self.buffers) == MOST_OPEN_FILES:
                self.close_file()
            self.buffers[path] = path.read_text()
            self.server.open(path, self.buffers[path])
        text = self.buffers[path]
        line, column = position(text, start)
        self.note(f"edit {path}:{line + 1}:{column + 1}, {text[start:end]!r} to {new!r}")
        self.server.replace(path, (line, column), position(text, end), new)
        self.buffers[path] = text[:start] + new + text[end:]

    def type_in_name(self) -> None:
        """Takes back an earlier letter if the name has one, so that links come back as well as break."""
        found = self.find(self.dice.choice(list(NAMES.values())))
        if not found:
            return
        path, match = found
        end = match.end(1)
        if match[1].endswith("X"):
            self.edit(path, end - 1, end, "")
        else:
            self.edit(path, end, end, "X")

    def swap_name(self) -> None:
        """Gives a name to something else of its kind, which makes namesakes, collisions and cycles."""
        pattern = self.dice.choice(list(NAMES.values()))
        found = self.find(pattern)
        other = self.find(pattern)
        if found and other:
            self.edit(found[0], *found[1].span(1), other[1][1])

    def type_anywhere(self) -> None:
        if found := self.find(r"(?s)."):
            path, match = found
            self.edit(path, match.start(), match.start(), self.dice.choice(TYPED))

    def close_file(self) -> None:
        if not self.buffers:
            return
        path = next(iter(self.buffers))
        text = self.buffers.pop(path)
        if self.dice.random() < 0.5:
            workspace.write(path, text)
            self.touched("save", path)
        self.note(f"close {path}")
        self.server.notify("textDocument/didClose", {"textDocument": {"uri": path.as_uri()}})

    def rewrite_file(self) -> None:
        """Takes a file from another such project. It is new here, or replaces one."""
        name, content = self.dice.choice(list(tangle.generate(self.dice).items()))
        path = self.root / name
        if self.dice.random() < 0.5:
            workspace.write(path, content)
            self.touched("write", path)
        else:
            workspace.write(path.with_suffix(".tmp"), content)
            path.with_suffix(".tmp").replace(path)
            self.touched("write atomically", path)

    def insert_test(self, function: str) -> None:
        if found := self.find(r"(?:class|extension) \w*(?:Tests|Case)\b.*\{\n"):
            path, match = found
            self.edit(path, match.end(), match.end(), function)

    def add_test(self) -> None:
        state = self.dice.choice([*tangle.STATES, "Gone", "New"])
        self.insert_test(tangle.test_function(self.dice, self.dice.choice(tangle.VIEWS), state))

    def move_test(self) -> None:
        """Cuts a test, and may paste it elsewhere."""
        if found := self.find(TEST_FUNCTION):
            path, match = found
            self.edit(path, *match.span(), "")
            if self.dice.random() < 0.5:
                self.insert_test(match[0])

    def add_image(self) -> None:
        """Beside another: with its very name, as another variant, or for another story."""
        if images := self.files(".png"):
            model = self.dice.choice(images)
            old, new = self.dice.choice([("", ""), (".1.", ".2."), (".1.", ".dark."), ("@3x", "@2x"), ("Full", "New")])
            path = model.with_name(model.name.replace(old, new))
            workspace.write(path, tangle.image(self.dice))
            self.touched("record", path)

    def delete_file(self) -> None:
        if files := self.files():
            path = self.dice.choice(files)
            path.unlink()
            self.touched("delete", path)

    def move_file(self) -> None:
        """To the folder of another of its kind, or to that one's name."""
        if files := self.files(self.dice.choice([".swift", ".png"])):
            path, other = self.dice.choices(files, k=2)
            target = self.dice.choice([other.with_name(path.name), path.with_name(other.name)])
            self.touched("move", path, path.replace(target))

    def add_folder(self) -> None:
        """A folder of another such project, with all that is in it: in its own place, or some levels down."""
        files = tangle.generate(self.dice)
        folder = self.dice.choice(Path(self.dice.choice(list(files))).parents[:-1])
        home = self.root / self.dice.choice(["", "", "Extra/Nested"])
        workspace.write_all(home, {name: content for name, content in files.items() if folder in Path(name).parents})
        self.touched("write folder", home / folder)

    def delete_folder(self) -> None:
        if folders := self.folders():
            folder = self.dice.choice(folders)
            shutil.rmtree(folder)
            self.touched("delete folder", folder)

    def move_folder(self) -> None:
        if not (folders := self.folders()):
            return
        folder, other = self.dice.choices(folders, k=2)
        target = self.dice.choice([other / folder.name, folder.with_name(other.name), folder.with_name("Moved")])
        if not target.exists() and folder not in target.parents:
            self.touched("move folder", folder, folder.rename(target))

    def write(self, method: str, params: dict[str, Any]) -> None:
        result = self.server.answer(method, params | {"write": True})
        paths = [move[side] for move in result.get("moved", []) for side in ["from", "to"]]
        paths += [file["path"] for file in result.get("files", []) + result.get("removed", [])]
        outcome = "refused" if "refused" in result else "done"
        self.touched(f"{method} {params}, {outcome}", *(self.root / path for path in paths))

    def rename_story(self) -> None:
        if stories := self.server.request("stories/list")["stories"]:
            self.write(
                "stories/rename", {"story": self.dice.choice(stories)["id"], "name": self.dice.choice(NEW_NAMES)}
            )

    def fix(self) -> None:
        self.write("stories/fix", {"force": self.dice.random() < 0.5})

    def switch_branch(self) -> None:
        branch = self.dice.choice(BRANCHES)
        before = set(self.root.iterdir())
        git(self.root, "switch", "--force", branch)
        git(self.root, "clean", "-d", "--force")
        changed = (before | set(self.root.iterdir())) - {self.root / ".git"}
        self.touched(f"switch to {branch}:", *sorted(changed))
