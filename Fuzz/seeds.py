"""Writes the fuzzer's first inputs, from the example and the tests. Usage: seeds.py PROJECT CORPUS"""

import json
import re
import sys
from pathlib import Path

IMAGES = """\0T/__Snapshots__/PreviewTests.generated/A.1.png
T/__Snapshots__/A/testTag.A-dark.png
R/M.TagTests/test_A__xs@2x.png"""
PROJECT = """{objects={F={isa=PBXFileReference;path=Base.lproj/Main.storyboard;};B={isa=PBXBuildFile;fileRef=V;};
V={isa=PBXVariantGroup;children=(F,);};R={files=(B,);};};}"""
CURSOR_METHODS = ["hover", "definition", "references", "completion", "codeAction", "codeLens", "documentSymbol"]
OWN_METHODS = ["list", "show", "locate", "snapshots", "check", "status", "sync", "style", "storyboardSplit"]


def session(source: str) -> str:
    document = {"uri": "untitled:A", "languageId": "swift", "text": source}
    position = {"line": 1, "character": 16}
    edit = {"range": {"start": position, "end": position}, "text": "x"}
    params = {"story": "A", "identifier": "a/b", "query": "a", "position": position, "range": edit["range"]}
    messages: list[dict[str, object]] = [
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        {
            "method": "textDocument/didChange",
            "params": {"textDocument": {"uri": "untitled:A"}, "contentChanges": [edit]},
        },
    ]
    for method in [f"textDocument/{name}" for name in CURSOR_METHODS] + [f"stories/{name}" for name in OWN_METHODS]:
        messages.append({"id": 1, "method": method, "params": params | {"textDocument": {"uri": "untitled:A"}}})
    return "\n".join(json.dumps({"jsonrpc": "2.0"} | message, separators=(",", ":")) for message in messages)


def main(project: Path, corpus: Path) -> None:
    tests = "".join(path.read_text() for path in sorted((project / "Tests/StoriesTests").rglob("*.swift")))
    sources = [path.read_text() for path in sorted((project / "Examples").rglob("*.swift"))]
    sources += re.findall(r'"""\n(.*?)"""', tests, re.DOTALL)
    board = (project / "Examples/Shop/Base.lproj/Main.storyboard").read_text()
    extras = ["", '"rcp-00-001.title" = "a";', '{"strings": {"a.b": {}, "rcp-00-001.title": {}}}', PROJECT]
    seeds = {
        "source": [source + IMAGES for source in sources],
        "protocol": [session(source[:900]) for source in sources[::4]] + ["Content-Length: 2\r\n\r\n{}"],
        "settings": [(project / "config.yaml").read_text(), "a: &a [b, {c: d}]\nsources: {exclude: *a}"],
        "storyboard": [f"{board}\0{extra}{' ' * padding}" for extra in extras for padding in range(3)],
    }
    for target, texts in seeds.items():
        (corpus / target).mkdir(parents=True, exist_ok=True)
        for number, text in enumerate(texts):
            (corpus / target / f"seed-{number}").write_text(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
