"""Times `diff` beside blazediff, which is given the same pairs as files on disk."""

import os
import random
import subprocess
from pathlib import Path

import blazediff
import screens
from timing import command, interleaved, report

ROUNDS = 5
GENERATED_PAIRS = 40


def git(folder: Path, *arguments: str) -> bytes:
    identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
    return subprocess.check_output(["git", "-C", str(folder), *identity, *arguments])


def generate(root: Path) -> Path:
    """A repository whose last commit records every screen again."""
    for seed in range(2):
        screens.write_project(root, GENERATED_PAIRS, random.Random(seed))
        git(root, "init", "--quiet")
        git(root, "add", "--all")
        git(root, "commit", "--quiet", "--message", "Record")
    return root


def pairs_on_disk(checkout: Path, commit: str, folder: Path) -> list[list[str]]:
    folder.mkdir(parents=True)
    changed = git(checkout, "diff", "-z", "--name-only", "--diff-filter=M", f"{commit}^", commit, "--", "*.png")
    pairs = []
    for number, name in enumerate(changed.decode().split("\0")[:-1]):
        pair = []
        for side, revision in {"before": f"{commit}^", "after": commit}.items():
            path = folder / f"{number}-{side}.png"
            path.write_bytes(git(checkout, "show", f"{revision}:{name}"))
            pair.append(str(path))
        pairs.append(pair)
    return pairs


def peak_megabytes(folder: Path, arguments: list[str]) -> float:
    """Sampled while it runs. `getrusage` would count the memory of this script, from which it is forked."""
    script = '"$@" >/dev/null & program=$!; while grep VmHWM /proc/$program/status 2>/dev/null; do sleep 0.01; done'
    samples = subprocess.check_output(["sh", "-c", script, "sh", *arguments], cwd=folder, text=True)
    return int(samples.split()[-2]) * 1024 / 1e6


def against_blazediff(binary: str, checkout: Path, commit: str, scratch: Path) -> None:
    pairs = pairs_on_disk(checkout, commit, scratch / f"pairs-{checkout.name}-{commit}")
    arguments = [binary, "diff", f"{commit}^", commit, "--json", "--root", "."]

    def peer() -> None:
        for before, after in pairs:
            blazediff.compare(before, after, threshold=0)

    times = interleaved(ROUNDS, command(checkout, *arguments), peer)
    report(f"`diff --json` of {checkout.name} {commit}, {len(pairs)} pairs, against blazediff", times[0], times[1])
    print(f"| Peak memory for the same | {peak_megabytes(checkout, arguments):.0f} MB | | |")


def measure(binary: str, scratch: Path) -> None:
    """`COMMITS` in the environment lists `CHECKOUT@COMMIT`s."""
    chosen = [entry.rsplit("@", 1) for entry in os.environ.get("COMMITS", "").split()]
    for checkout, commit in chosen or [[str(generate(scratch / "screens")), "HEAD"]]:
        against_blazediff(binary, Path(checkout).resolve(), commit, scratch)
