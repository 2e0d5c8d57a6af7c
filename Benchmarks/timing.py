"""Running trials in turns, and printing their ratios."""

import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

Trial = Callable[[], object]

HEADER = "| Measure | Ours | Compared with | Ratio |\n|---|--:|--:|--:|"


def interleaved(rounds: int, *trials: Trial) -> list[float]:
    """The median milliseconds of each trial, after a round that warms the caches."""
    samples: list[list[float]] = [[] for _ in trials]
    for _ in range(rounds + 1):
        for trial, times in zip(trials, samples, strict=True):
            start = time.perf_counter()
            trial()
            times.append((time.perf_counter() - start) * 1000)
    return [statistics.median(times[1:]) for times in samples]


def report(measure: str, ours: float, theirs: float, unit: str = "ms", is_speedup: bool = False) -> None:
    ratio = f"{theirs / ours:.1f} times as fast" if is_speedup else f"{ours / theirs:.2f} times"
    print(f"| {measure} | {ours:.2f} {unit} | {theirs:.2f} {unit} | {ratio} |", flush=True)


def command(folder: Path, *arguments: str) -> Trial:
    return lambda: subprocess.run(
        arguments, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=True
    )


def ripgrep(folder: Path) -> Trial:
    return command(folder, "rg", "-c", "#Preview|PreviewProvider|story_", "-t", "swift")
