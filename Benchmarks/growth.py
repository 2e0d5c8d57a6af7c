"""Processor time at ten times the size, for commands and for edits. Exits with 1 if any grows beyond its limit.

Usage: growth.py BINARY [WORD], where WORD chooses the measures that have it in their name.
"""

import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import edits
import shapes
import workspace
from shapes import Shape

FACTOR = 10
# A command reads everything, so it may grow in step, with some room for caches that no longer fit.
COMMAND_LIMIT = 13
# An edit touches as much in a large workspace as in a small one.
EDIT_LIMIT = 3
COMMAND_ROUNDS = 3
# A run that takes longer is steady enough without a second.
LONG_RUN_SECONDS = 1


@dataclass(frozen=True)
class Measure:
    name: str
    shape: Shape
    size: int
    # The processor's seconds, for a binary in a workspace of a size.
    cost: Callable[[str, Path, int], float]
    limit: int


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def command_seconds(root: Path, *arguments: str, rounds: int = COMMAND_ROUNDS) -> float:
    """The least of a few runs, since other load only ever adds."""
    costs = []
    for _ in range(rounds):
        start = children_seconds()
        run = subprocess.run([*arguments, "--root", "."], cwd=root, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        costs.append(children_seconds() - start)
        has_findings = run.returncode == 1 and "check" in arguments
        if run.returncode != 0 and not has_findings:
            sys.exit(f"`{arguments[1]}` ended with {run.returncode}: {run.stderr.decode()}")
        if costs[-1] > LONG_RUN_SECONDS:
            break
    return min(costs)


def command(line: str, name: str, shape: Shape, size: int) -> Measure:
    def cost(binary: str, root: Path, _: int) -> float:
        return command_seconds(root, binary, *line.split())

    return Measure(f"`{line}`, {name}", shape, size, cost, COMMAND_LIMIT)


def catalog_seconds(binary: str, root: Path, _: int) -> float:
    """One run, since a second would find its pages and pictures there."""
    with tempfile.TemporaryDirectory() as site:
        return command_seconds(root, binary, "catalog", "--out", site, rounds=1)


def split_seconds(binary: str, root: Path, size: int) -> float:
    """Moves every other scene, so that the diff has as many hunks as it can."""
    scenes = ",".join(f"Step{number}" for number in range(1, 2 * size, 2))
    return command_seconds(root, binary, "storyboard", "split", "Main", "--scenes", scenes, "--into", "Moved")


def commands() -> Iterator[Measure]:
    for line in ["check", "list --json", "views --json", "status", "affected --json --of Card0"]:
        yield command(line, "snapshot folders", shapes.snapshot_folders, 300)
    yield Measure("`catalog`, snapshot folders", shapes.snapshot_folders, 300, catalog_seconds, COMMAND_LIMIT)
    check = partial(command, "check")
    yield check("folders with a leftover each", shapes.leftovers, 300)
    yield check("tests that build their views", shapes.building_tests, 300)
    yield check("Prefire packages", shapes.prefire_packages, 30)
    yield check("previews in one Prefire folder", shapes.prefire_folder, 300)
    yield check("providers of one name", shapes.namesake_providers, 200)
    yield check("reference folders", shapes.reference_folders, 200)
    yield check("provider protocols", shapes.provider_protocols, 300)
    yield check("a chain of protocols", shapes.protocol_chain, 100)
    yield check("styles that share a token", shapes.styles_sharing_a_token, 300)
    yield check("ignore rules against files", shapes.ignore_rules, 300)
    yield check("file silences", shapes.file_silences, 300)
    yield check("scenes with calls", shapes.scenes_with_calls, 200)
    yield Measure(
        "`storyboard split`, moved scenes",
        lambda size: shapes.scenes_with_calls(2 * size),
        100,
        split_seconds,
        COMMAND_LIMIT,
    )


def edit(name: str, shape: Shape, size: int, cost: edits.Cost) -> Measure:
    return Measure(name, shape, size, lambda binary, root, _: cost(binary, root), EDIT_LIMIT)


def with_protocol(size: int) -> shapes.Files:
    return shapes.snapshot_folders(size) | {"App/Previewing.swift": shapes.protocol_file(size, "PreviewProvider")}


def daemon_edits() -> Iterator[Measure]:
    card = edits.Place(shapes.card_path(0), "struct Card")
    story = edits.Place(card.path, '"Plain')
    test = edits.Place("Tests/Card1Tests.swift", "func test")
    view = edits.Place(shapes.card_path(1), "struct Card")
    protocol = edits.Place("App/Previewing.swift", "protocol Card")
    for name, place in {"story": story, "test": test, "view": view, "provider protocol": protocol}.items():
        yield edit(f"Keystroke in a {name}'s name, snapshot folders", with_protocol, 300, edits.keystroke(place, card))
    packaged = edits.Place("Kit0/Sources/Kit0/Kit0Card0.swift", "struct Kit")
    in_preview = edits.keystroke(edits.Place(packaged.path, "plain"), packaged)
    yield edit("Keystroke in a story's name, Prefire packages", shapes.prefire_packages, 30, in_preview)
    yield edit("Keystroke in a story's name, previews in one Prefire folder", shapes.prefire_folder, 300, in_preview)
    image = edits.new_image("Tests/__Snapshots__/Card0Tests/testPlain.look{}.png", card)
    yield edit("New image, snapshot folders", shapes.snapshot_folders, 300, image)
    folder = edits.new_image("Tests/__Snapshots__/Added{}Tests/testPlain.1.png", card)
    yield edit("New folder with an image, snapshot folders", shapes.snapshot_folders, 300, folder)
    yield edit("Diagnostics after an edit, snapshot folders", shapes.snapshot_folders, 300, edits.diagnostics(test))
    yield edit(
        "Diagnostics after an edit, folders with a leftover each", shapes.leftovers, 300, edits.diagnostics(test)
    )


def milliseconds(binary: str, measure: Measure, size: int) -> float:
    with tempfile.TemporaryDirectory() as name:
        root = workspace.write_all(Path(name), measure.shape(size))
        return measure.cost(binary, root, size) * 1000


def measure_all(binary: str, word: str = "") -> bool:
    """Prints a table, and tells whether every ratio is within its limit."""
    measures = [measure for measure in [*commands(), *daemon_edits()] if word.lower() in measure.name.lower()]
    if not measures:
        sys.exit(f"No measure has `{word}` in its name.")
    print("| Processor time | Size | There | At ten times that | Ratio | Limit |\n|---|--:|--:|--:|--:|--:|")
    misses = 0
    for measure in measures:
        small = milliseconds(binary, measure, measure.size)
        large = milliseconds(binary, measure, measure.size * FACTOR)
        is_missed = large / small > measure.limit
        misses += is_missed
        figures = f"{measure.size} | {small:.2f} ms | {large:.2f} ms | {large / small:.1f} times"
        print(f"| {measure.name} | {figures} | {measure.limit}{', missed' if is_missed else ''} |", flush=True)
    return misses == 0


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    sys.exit(0 if measure_all(str(Path(sys.argv[1]).resolve()), *sys.argv[2:]) else 1)
