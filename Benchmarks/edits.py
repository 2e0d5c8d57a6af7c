"""The processor time that one change costs a running server."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import shapes
import workspace
from server import Server

# The processor's seconds, for a binary in a workspace.
Cost = Callable[[str, Path], float]

ROUNDS = 9
# Fewer rounds do where each is slow.
ENOUGH_SECONDS = 3
# The kernel books a thread's time when it goes to sleep. This is far less than the pause that brings diagnostics.
BOOKING_SECONDS = 0.005
# The server reads a file again until the clock has moved on from its last change.
SETTLING_SECONDS = 0.1


@dataclass(frozen=True)
class Place:
    """In a file, right after the first occurrence of some text."""

    path: str
    after: str

    def position(self, root: Path) -> tuple[int, int]:
        text = (root / self.path).read_text()
        lines = text[: text.index(self.after) + len(self.after)].split("\n")
        return len(lines) - 1, len(lines[-1])


def median_cost(server: Server, step: Callable[[int], None]) -> float:
    """Round 0 is not counted: it fills the caches. The rounds follow each other as fast as keys do."""
    time.sleep(SETTLING_SECONDS)
    server.request("stories/sync")
    step(0)
    time.sleep(BOOKING_SECONDS)
    costs: list[float] = []
    while len(costs) < ROUNDS and sum(costs) < ENOUGH_SECONDS:
        start = server.cpu_seconds()
        step(len(costs) + 1)
        time.sleep(BOOKING_SECONDS)
        costs.append(server.cpu_seconds() - start)
    return statistics.median(costs)


def hovering(server: Server, root: Path, view: Place) -> Callable[[], None]:
    position = view.position(root)

    def hover() -> None:
        assert server.hover(root / view.path, *position), f"no hover in {view.path}"

    return hover


def keystroke(place: Place, view: Place) -> Cost:
    """One more letter at a place, then a hover on a view."""

    def cost(binary: str, root: Path) -> float:
        path = root / place.path
        position = place.position(root)
        with Server(binary, root) as server:
            server.open(path, path.read_text())
            hover = hovering(server, root, view)

            def step(_: int) -> None:
                server.insert(path, *position, "X")
                hover()

            return median_cost(server, step)

    return cost


def new_image(pattern: str, view: Place) -> Cost:
    """An image at a path that has the round's number in it, then a hover on a view."""

    def cost(binary: str, root: Path) -> float:
        with Server(binary, root) as server:
            hover = hovering(server, root, view)

            def step(number: int) -> None:
                workspace.write(root / pattern.format(number), shapes.IMAGE)
                hover()

            return median_cost(server, step)

    return cost


def diagnostics(place: Place) -> Cost:
    """A letter that is typed and deleted in turns, each time until the findings that this changes are published."""

    def cost(binary: str, root: Path) -> float:
        path = root / place.path
        line, column = place.position(root)
        with Server(binary, root) as server:
            server.open(path, path.read_text())

            def step(number: int) -> None:
                if number % 2 == 0:
                    server.insert(path, line, column, "X")
                else:
                    server.replace(path, (line, column), (line, column + 1), "")
                server.await_diagnostics()
                # The findings of other files come with these, and all are in before the next answer.
                server.request("stories/list", {"uri": path.as_uri()})

            return median_cost(server, step)

    return cost
