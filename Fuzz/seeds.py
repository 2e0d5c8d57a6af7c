"""Writes the fuzzer's first inputs, from the example and the tests. Usage: seeds.py PROJECT CORPUS"""

import json
import re
import sys
import textwrap
from pathlib import Path

IMAGES = """\0T/__Snapshots__/PreviewTests.generated/A.1.png
T/__Snapshots__/A/testTag.A-dark.png
R/M.TagTests/test_A__xs@2x.png"""
PROJECT = """{objects={F={isa=PBXFileReference;path=Base.lproj/Main.storyboard;};B={isa=PBXBuildFile;fileRef=V;};
V={isa=PBXVariantGroup;children=(F,);};R={files=(B,);};};}"""
CURSOR_METHODS = ["hover", "definition", "references", "completion", "codeAction", "codeLens", "documentSymbol"]
OWN_METHODS = ["list", "show", "locate", "snapshots", "check", "status", "sync", "style", "storyboardSplit"]
# The parts of each format that are read. A seed is written as Latin-1, so each of these characters is one byte.
PICTURES = {
    "png": "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x08\0\0\0\x08" + "\0" * 13 + "IEND\0\0\0\0",
    "jpg": "\xff\xd8\xff\xc0\0\x08\x08\0\x08\0\x08\0\xff\xda\0\x02a\xff\xd9",
    "heic": "\0\0\0\x0cftypheic\0\0\0\x30meta\0\0\0\0\0\0\0\x24iprp\0\0\0\x1cipco"
    "\0\0\0\x14ispe\0\0\0\0\0\0\0\x08\0\0\0\x08\0\0\0\x09mdata",
}
FAILURE = 'Snapshot does not match reference.\n"file:///A/__Snapshots__/T/a%20.png" Automatically recorded snapshot'


def bundle_object(value: object) -> str:
    """In the format of a result bundle."""
    if isinstance(value, dict):
        return (
            "[T[K2:_nV1:R]" + "".join(f"K{len(key)}:{key}{bundle_object(inner)}" for key, inner in value.items()) + "]"
        )
    if isinstance(value, list):
        return "[S5:Array" + "".join(map(bundle_object, value)) + "]"
    return f"[S6:StringK2:_vV{len(str(value))}:{value}]"


def test_summaries() -> list[bytes]:
    """Each as it is, and as one stored block of zstd."""
    names = ["reference", "failure.png", "a .png", "Reference Image", "Failed Image", "Recorded Image"]
    attachments = [{"name": name, "timestamp": 1, "payloadRef": {"id": name}} for name in names]
    summaries = [
        {
            "identifier": "A/`b/c`()",
            "activitySummaries": [{"subactivities": [{"title": "t", "attachments": attachments}]}],
            "failureSummaries": [{"message": message, "timestamp": 2, "attachments": attachments[:1]}],
        }
        for message in [FAILURE, FAILURE.rpartition(" A")[0]]
    ]
    plain = [bundle_object(summary).encode() for summary in summaries]
    return plain + [b"\x28\xb5\x2f\xfd\0\x58" + (len(text) << 3 | 1).to_bytes(3, "little") + text for text in plain]


def expanded(pattern: str) -> list[str]:
    """`a{1,2}` gives `a1` and `a2`."""
    braces = re.search(r"\{([^{}]*)\}", pattern)
    if not braces:
        return [pattern]
    before, after = pattern[: braces.start()], pattern[braces.end() :]
    return [path for choice in braces[1].split(",") for path in expanded(before + choice + after)]


def workspace(fixture: str) -> bytes:
    """A test's workspace, with a picture in each image and a number for each `§`."""
    text = "\n" + textwrap.dedent(fixture).replace("§", "1")
    archive = b""
    for section in text.split("\n//- ")[1:]:
        pattern, _, content = section.partition("\n")
        for path in expanded(pattern):
            picture = PICTURES.get(path.rpartition(".")[2])
            archive += f"\n//- {path}\n".encode() + (picture.encode("latin-1") if picture else content.encode())
    return archive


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
    corpora = {target: [text.encode() for text in texts] for target, texts in seeds.items()}
    corpora["workspace"] = [workspace(source) for source in sources if "//- " in source]
    icons = [path.read_bytes() for path in sorted((project / "Examples").rglob("bin@3x.png"))]
    corpora["picture"] = [one + other for one in icons for other in icons]
    corpora["bundle"] = test_summaries()
    for target, inputs in corpora.items():
        (corpus / target).mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(inputs):
            (corpus / target / f"seed-{number}").write_bytes(seed)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
