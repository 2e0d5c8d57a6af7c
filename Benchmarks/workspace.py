"""Seeded workspaces: story files of three kinds, with their snapshots."""

import os
import random
from enum import Enum
from pathlib import Path

POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 1\n"
WORDS = ["title", "count", "price", "badge", "image", "detail", "state", "index"]
FILES_IN_FOLDER = 20


class StoryKind(Enum):
    FUNCTION = 0
    PREVIEW = 1
    PROVIDER = 2


def kind_in_turn(number: int) -> StoryKind:
    return StoryKind(number % len(StoryKind))


def source_path(root: Path, number: int) -> Path:
    return root / f"App/Feature{number // FILES_IN_FOLDER}/Card{number}.swift"


def view(name: str, dice: random.Random, properties: int) -> str:
    lines = [f"struct {name}: View {{"]
    for number in range(properties):
        word = dice.choice(WORDS)
        lines += [
            f"  /// The {word} as it is shown.",
            f"  var {word}{number}: some View {{",
            f'    Text("{word} \\({number} + offset)").padding({dice.randrange(32)}).opacity(isOn ? 1 : 0.5)',
            "  }",
        ]
    return "\n".join([*lines, "}", ""])


def stories(name: str, kind: StoryKind) -> str:
    if kind is StoryKind.FUNCTION:
        functions = "".join(f"  static func story_{state}() -> UIView {{ {name}() }}\n" for state in ["Full", "Empty"])
        return f"enum {name}Stories {{\n{functions}}}\n"
    if kind is StoryKind.PREVIEW:
        return f'#Preview("{name} full") {{\n  {name}()\n}}\n'
    views = f'    {name}()\n    {name}().previewDisplayName("Wide")\n'
    return f"struct {name}_Previews: PreviewProvider {{\n  static var previews: some View {{\n{views}  }}\n}}\n"


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def write_all(root: Path, files: dict[str, str | bytes]) -> Path:
    for path, content in files.items():
        write(root / path, content)
    return root


def files_in(root: Path, suffix: str) -> list[Path]:
    """In a fixed order, and without Git's own."""
    found = []
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(set(folders) - {".git"})
        found += [Path(folder, name) for name in sorted(names) if name.endswith(suffix)]
    return found


def generate(root: Path, files: int, story_every: int = 1) -> Path:
    dice = random.Random(files)
    for number in range(files):
        path = source_path(root, number)
        name = path.stem
        kind = kind_in_turn(number)
        has_stories = number % story_every == 0
        text = view(name, dice, dice.randrange(4, 40)) + (stories(name, kind) if has_stories else "")
        write(path, text)
        if has_stories and kind is StoryKind.FUNCTION:
            for image in ["Full__default", "Full__dark", "Empty__default", "Empty__dark"]:
                write(root / f"Tests/ReferenceImages_64/Tests.{name}Tests/test_{image}@3x.png", POINTER)
        elif has_stories and kind is StoryKind.PREVIEW:
            write(root / f"Tests/__Snapshots__/PreviewTests.generated/{name}-full.1.png", POINTER)
    return root


def long_file(lines: int) -> str:
    """Starts with function stories, the first of which is on line 1."""
    dice = random.Random(lines)
    text = ""
    while (count := text.count("\n")) < lines:
        text += stories(f"Long{count}", kind_in_turn(count)) + view(f"Long{count}", dice, 25)
    return text
