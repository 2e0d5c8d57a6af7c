"""Random changes under each watcher. Answers and diagnostics must equal a fresh server's, and memory stay flat."""

import argparse
import random
import shutil
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import comparing
from server import PATIENCE_SECONDS, Server
from steps import Developer, make_branches

# Each source of file events, and the `watch` option that selects it.
WATCH_OPTIONS = {"inotify": "auto", "polling": "poll", "client": "off"}
# In a project of this size, polling shows a change within this time. The others need none.
POLLING_SECONDS = 3
STEPS_BETWEEN_COMPARISONS = {"inotify": 20, "polling": 200, "client": 20}
STEPS_BETWEEN_WEIGHINGS = 500
# The workspace's size wanders, and memory with it. A leak of a little for each step goes beyond this.
ALLOWED_GROWTH = 1.1
SHOWN_ACTIONS = 30


@dataclass(frozen=True)
class Soak:
    binary: str
    watcher: str
    seed: int
    steps: int
    every: int

    def run(self) -> None:
        """The workspace is kept if the soak fails."""
        root = Path(tempfile.mkdtemp(prefix="soak-")).resolve()
        dice = random.Random(f"{self.watcher} {self.seed}")
        make_branches(root, dice)
        with Server(self.binary, root, {"watch": WATCH_OPTIONS[self.watcher]}) as server:
            developer = Developer(root, server, dice, reports_files=self.watcher == "client")
            memory = []
            for number in range(1, self.steps + 1):
                try:
                    with server.deadline(PATIENCE_SECONDS):
                        self.step(developer, number)
                except (comparing.Difference, RuntimeError, BrokenPipeError) as fault:
                    sys.exit(self.account(developer, number, fault))
                if number % STEPS_BETWEEN_WEIGHINGS == 0 or number == self.steps:
                    memory.append(server.megabytes())
        shutil.rmtree(root)
        sizes = ", ".join(f"{size:.1f}" for size in memory)
        print(f"{self.watcher}, seed {self.seed}: {self.steps} steps, no difference; {sizes} MB", flush=True)
        # Caches are still filling at the first weighing.
        if len(memory) > 2 and memory[-1] > memory[1] * ALLOWED_GROWTH:
            sys.exit(f"{self.watcher}: memory grows")

    def step(self, developer: Developer, number: int) -> None:
        developer.step()
        # Questions have dice of their own, so that a seed makes the same changes however often they are compared.
        dice = random.Random(f"{self.seed} {number}")
        if number % self.every != 0 and number != self.steps:
            comparing.glance(developer, dice)
            return
        if self.watcher == "polling":
            time.sleep(POLLING_SECONDS)
        comparing.compare(self.binary, developer, dice)
        developer.note(f"  step {number}: no difference")

    def account(self, developer: Developer, number: int, fault: Exception) -> str:
        options = f"--watch {self.watcher} --seed {self.seed} --steps {number} --every {self.every}"
        unsaved = ", ".join(str(path.relative_to(developer.root)) for path in developer.buffers)
        lines = [
            "The last steps:",
            *(f"  {action}" for action in developer.log[-SHOWN_ACTIONS:]),
            f"After step {number}: {fault}",
            f"The workspace is kept in {developer.root}. Open with unsaved edits: {unsaved or 'nothing'}",
            f"To repeat it: python3 {sys.argv[0]} {self.binary} {options}",
        ]
        return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="chooses the project and the steps (default: 0)")
    parser.add_argument("--steps", type=int, default=3000, help="for each watcher (default: 3000)")
    parser.add_argument("--every", type=int, help="steps between comparisons (default: 20, and 200 with polling)")
    parser.add_argument("--watch", action="append", choices=WATCH_OPTIONS, help="may be repeated (default: all)")
    options = parser.parse_args()
    for watcher in options.watch or WATCH_OPTIONS:
        every = options.every or STEPS_BETWEEN_COMPARISONS[watcher]
        Soak(str(options.binary.resolve()), watcher, options.seed, options.steps, every).run()


if __name__ == "__main__":
    main()
