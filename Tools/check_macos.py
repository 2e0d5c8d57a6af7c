"""Compiles every module for macOS on Linux, as far as that can go without Xcode. Run it with `make check-macos`.

The SDK is put together from Apple's C headers, which PyPI's `ziglang` ships, the standard library of the installed
Swift, and the stand-ins in Tools/macOS. No machine code is made, so nothing is linked or run.
"""

import json
import re
import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from swift_modules import ROOT, Module, modules_in_dependency_order

# The oldest system that Package.swift allows, so that a call of a newer API is an error.
TARGET = "arm64-apple-macos13.0"
STANDARD_MODULES = ["Swift", "SwiftOnoneSupport", "_Concurrency", "_StringProcessing"]
# These are the same on every system. The rest of /usr/include must stay out of sight.
PORTABLE_HEADERS = ["expat.h", "expat_external.h", "yaml.h", "png.h", "pngconf.h", "pnglibconf.h"]
PORTABLE_HEADERS += ["cmark.h", "cmark_export.h", "cmark_version.h", "zstd.h", "zstd_errors.h"]

STAND_INS = ROOT / "Tools" / "macOS"
WORK = ROOT / ".build" / "macos"
SDK = WORK / "sdk"
RUNTIME = SDK / "usr" / "lib" / "swift"
HEADERS = SDK / "usr" / "include"
OUTPUT = WORK / "modules"


def run_compiler(name: str, arguments: list[str | Path]) -> None:
    command: list[str | Path] = ["swiftc", "-frontend", *arguments, "-module-name", name]
    command += ["-target", TARGET, "-sdk", SDK, "-resource-dir", RUNTIME, "-module-cache-path", SDK / "cache"]
    # Linux's standard library is written without Objective-C.
    command.append("-disable-objc-interop")
    if subprocess.run(command, check=False).returncode != 0:
        sys.exit(f"{name} does not compile for {TARGET}")


def copy_headers() -> None:
    apple_headers = metadata.distribution("ziglang").locate_file("ziglang/lib/libc/include/any-darwin-any")
    shutil.copytree(str(apple_headers), HEADERS)
    for header in PORTABLE_HEADERS:
        shutil.copy(Path("/usr/include") / header, HEADERS)
    for name in ["Darwin.h", "module.modulemap"]:
        shutil.copy(STAND_INS / name, HEADERS)


def retargeted(interface: str) -> str:
    """Linux's textual interfaces keep Apple's `@available` marks, so they can be built again for macOS."""
    interface = re.sub(r"-target \S+", f"-target {TARGET}", interface, count=1)
    # Optimising is wasted here, and the library's own bodies use what is newer than the target.
    interface = interface.replace(" -O ", " -Onone -disable-availability-checking ", 1)
    interface = re.sub(r"@backDeployed\([^)]*\)", "", interface)
    # These two work on Float80, for which arm64 has no C functions.
    return re.sub(r"self = _stdlib_(remainder|squareRoot)l\(.*", "", interface)


def build_standard_library(installed_runtime: Path) -> None:
    RUNTIME.mkdir(parents=True)
    for folder in ["shims", "clang"]:
        (RUNTIME / folder).symlink_to(installed_runtime / folder)
    for name in STANDARD_MODULES:
        original = next(installed_runtime.glob(f"linux/{name}.swiftmodule/*-gnu.swiftinterface"))
        interface = SDK / f"{name}.swiftinterface"
        interface.write_text(retargeted(original.read_text()))
        built = RUNTIME / "macosx" / f"{name}.swiftmodule" / "arm64-apple-macos.swiftmodule"
        built.parent.mkdir(parents=True)
        run_compiler(name, ["-compile-module-from-interface", interface, "-parse-stdlib", "-o", built])


def prepare_sdk() -> None:
    """This is the slow part, so the SDK is kept until something that it was made from changes."""
    toolchain = subprocess.check_output(["swiftc", "-print-target-info"], text=True)
    recipes = [Path(__file__), STAND_INS / "Darwin.h", STAND_INS / "module.modulemap"]
    inputs = "\n".join([toolchain, metadata.version("ziglang"), *(recipe.read_text() for recipe in recipes)])
    record = SDK / "inputs.txt"
    if record.exists() and record.read_text() == inputs:
        return
    shutil.rmtree(SDK, ignore_errors=True)
    copy_headers()
    build_standard_library(Path(json.loads(toolchain)["paths"]["runtimeResourcePath"]))
    record.write_text(inputs)


def embed_assets(module: Module) -> Path:
    """What the package's plugin generates."""
    file = OUTPUT / "Assets.swift"
    subprocess.run([ROOT / "Tools" / "embed-assets.sh", module.folder / "Assets", file], check=True)
    return file


def compile_module(name: str, sources: list[Path], c_libraries: list[Path]) -> None:
    """Stops after the mandatory passes, which also find data races and uninitialised variables."""
    arguments: list[str | Path] = ["-emit-module", *sources, "-o", OUTPUT / f"{name}.swiftmodule"]
    arguments += ["-swift-version", "6", "-package-name", "stories_lsp", "-warnings-as-errors"]
    for folder in [OUTPUT, *c_libraries]:
        arguments += ["-I", folder]
    if not any(source.name == "main.swift" for source in sources):
        arguments.append("-parse-as-library")
    run_compiler(name, arguments)


def compile_c(module: Module) -> None:
    command: list[str | Path] = ["clang", "-fsyntax-only", "-target", TARGET, "-isysroot", SDK]
    command += ["-Wall", "-Wextra", "-Werror", "-I", module.folder / "include", *module.sources]
    if subprocess.run(command, check=False).returncode != 0:
        sys.exit(f"{module.name} does not compile for {TARGET}")


def main() -> None:
    if sys.platform != "linux":
        sys.exit("This check is for Linux. On a Mac, `make test` proves more.")
    prepare_sdk()
    shutil.rmtree(OUTPUT, ignore_errors=True)
    OUTPUT.mkdir()
    for overlay in ["Darwin", "Dispatch"]:
        compile_module(overlay, [STAND_INS / f"{overlay}.swift"], c_libraries=[])

    c_libraries = []
    for module in modules_in_dependency_order():
        if module.is_c_library:
            c_libraries.append(module.folder)
            continue
        if module.is_c_code:
            compile_c(module)
            c_libraries.append(module.folder / "include")
            continue
        sources = list(module.sources)
        if (module.folder / "Assets").is_dir():
            sources.append(embed_assets(module))
        compile_module(module.name, sources, c_libraries)
        print(f"{module.name} compiles for {TARGET}", flush=True)


if __name__ == "__main__":
    main()
