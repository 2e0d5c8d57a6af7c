"""The package's modules without its tests, for the tools that compile them without the package manager.

As a command, it prints a line `KIND NAME FOLDER` for each module, after those of its dependencies.
"""

import json
import subprocess
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
C_CODE = "c-code"
SKIPPED = ["test", "plugin"]


@dataclass(frozen=True)
class Module:
    name: str
    # As the package manager says it: `library`, `executable`, or `system-target` for the module map of a C library.
    # Our own C is `c-code`.
    kind: str
    folder: Path
    sources: list[Path]

    @property
    def is_c_library(self) -> bool:
        return self.kind == "system-target"

    @property
    def is_c_code(self) -> bool:
        return self.kind == C_CODE


def module_of(target: dict[str, Any]) -> Module:
    folder = ROOT / target["path"]
    return Module(
        name=target["c99name"],
        kind=C_CODE if target["module_type"] == "ClangTarget" else target["type"],
        folder=folder,
        sources=[folder / source for source in target["sources"]],
    )


def modules_in_dependency_order() -> list[Module]:
    description = subprocess.check_output(["swift", "package", "describe", "--type", "json"], cwd=ROOT)
    targets = {target["name"]: target for target in json.loads(description)["targets"] if target["type"] not in SKIPPED}
    dependencies = {name: targets.keys() & target.get("target_dependencies", []) for name, target in targets.items()}
    return [module_of(targets[name]) for name in TopologicalSorter(dependencies).static_order()]


if __name__ == "__main__":
    for module in modules_in_dependency_order():
        print(module.kind, module.name, module.folder)
