"""Times `check` where history has to judge images, beside a listing of the whole history."""

import os
import subprocess
from pathlib import Path

import workspace
from review import git
from timing import Trial, command, interleaved, report

ROUNDS = 9
CLASSES = 60
TESTS_PER_CLASS = 5
DELETED_EVERY = 4
# `check` may take this many times as long as `git log --name-only`, on top of its time without history.
LOGS_ALLOWED = 3


def generate(root: Path) -> Path:
    """A commit for each class of tests, and then one for each that is deleted without its images."""
    root.mkdir()
    git(root, "init", "--quiet")
    for number in range(CLASSES):
        tests = [f"testState{state}" for state in range(TESTS_PER_CLASS)]
        body = "".join(f"func {test}() {{ assertSnapshot(of: View{number}(.{test}), as: .image) }}\n" for test in tests)
        workspace.write(root / f"Tests/View{number}Tests.swift", f"class View{number}Tests: XCTestCase {{\n{body}}}\n")
        for test in tests:
            workspace.write(root / f"Tests/__Snapshots__/View{number}Tests/{test}.1.png", test)
        git(root, "add", "--all")
        git(root, "commit", "--quiet", "--message", "Record")
    for number in range(0, CLASSES, DELETED_EVERY):
        git(root, "rm", "--quiet", f"Tests/View{number}Tests.swift")
        git(root, "commit", "--quiet", "--message", "Delete")
    return root


def check(binary: str, folder: Path, environment: dict[str, str]) -> Trial:
    """Its exit status tells of findings, and is no failure here."""
    arguments = [binary, "check", "--json", "--root", "."]
    return lambda: subprocess.run(arguments, cwd=folder, env=environment, stdout=subprocess.DEVNULL, check=False)


def measure(binary: str, scratch: Path) -> None:
    """`HISTORY` names a clone with dead images. With no git on the PATH, `check` goes by today's names alone."""
    given = os.environ.get("HISTORY")
    folder = Path(given).resolve() if given else generate(scratch / "history")
    with_history = check(binary, folder, dict(os.environ))
    without = check(binary, folder, {**os.environ, "PATH": str(scratch / "nothing")})
    ours, plain, log = interleaved(ROUNDS, with_history, without, command(folder, "git", "log", "--name-only"))
    allowed = plain + LOGS_ALLOWED * log
    name = f"`check` on {folder.name}, against {LOGS_ALLOWED} `git log --name-only` and a `check` without history"
    report(name, ours, allowed)
