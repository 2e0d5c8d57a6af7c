"""Packs Editors/vscode as a .vsix, the same bytes every time. Usage: make_vsix.py [FOLDER], by default dist."""

import json
import re
import stat
import sys
import zipfile
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

ROOT = Path(__file__).resolve().parent.parent
EXTENSION = ROOT / "Editors" / "vscode"
# The viewer of `diff --out`, which the extension shows too.
VIEWER = [ROOT / "Sources" / "Site" / "Assets" / name for name in ["Shared", "Viewer"]]
VERSION_FILE = ROOT / "Sources" / "StoryDaemon" / "Server" / "EmbeddedServer.swift"
SHIPPED = ["README.md", "src/*.js", "media/*.js", "media/*.css", "media/*.svg"]
CONTENT_TYPES = {
    ".css": "text/css",
    ".js": "application/javascript",
    ".json": "application/json",
    ".md": "text/markdown",
    ".svg": "image/svg+xml",
    ".vsixmanifest": "text/xml",
}
# A zip keeps the Unix mode in the upper half of an entry's attributes.
REGULAR_FILE_ATTRIBUTES = (stat.S_IFREG | 0o644) << 16
ASSETS = {
    "Microsoft.VisualStudio.Code.Manifest": "extension/package.json",
    "Microsoft.VisualStudio.Services.Content.Details": "extension/README.md",
}


def serialized(root: Element) -> bytes:
    indent(root)
    return b'<?xml version="1.0" encoding="utf-8"?>\n' + tostring(root, encoding="unicode").encode() + b"\n"


def manifest(package: dict[str, Any]) -> bytes:
    root = Element("PackageManifest", Version="2.0.0", xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011")
    metadata = SubElement(root, "Metadata")
    identity = {"Id": package["name"], "Version": package["version"], "Publisher": package["publisher"]}
    SubElement(metadata, "Identity", identity, Language="en-US")
    SubElement(metadata, "DisplayName").text = package["displayName"]
    SubElement(metadata, "Description").text = package["description"]
    SubElement(metadata, "Tags").text = ",".join(package["keywords"])
    SubElement(metadata, "Categories").text = ",".join(package["categories"])
    SubElement(metadata, "GalleryFlags").text = "Public"
    properties = SubElement(metadata, "Properties")
    for name, value in [
        ("Engine", package["engines"]["vscode"]),
        ("ExtensionKind", ",".join(package["extensionKind"])),
    ]:
        SubElement(properties, "Property", Id=f"Microsoft.VisualStudio.Code.{name}", Value=value)
    SubElement(SubElement(root, "Installation"), "InstallationTarget", Id="Microsoft.VisualStudio.Code")
    SubElement(root, "Dependencies")
    assets = SubElement(root, "Assets")
    for kind, path in ASSETS.items():
        SubElement(assets, "Asset", Type=kind, Path=path, Addressable="true")
    return serialized(root)


def content_types() -> bytes:
    root = Element("Types", xmlns="http://schemas.openxmlformats.org/package/2006/content-types")
    for suffix, content_type in CONTENT_TYPES.items():
        SubElement(root, "Default", Extension=suffix, ContentType=content_type)
    return serialized(root)


def joined_viewer(suffix: str) -> bytes:
    """The viewer's files of one kind, in the order in which they must be loaded."""
    return b"\n".join(file.read_bytes() for folder in VIEWER for file in sorted(folder.glob(f"*{suffix}")))


def pack(folder: Path) -> Path:
    package = json.loads((EXTENSION / "package.json").read_bytes())
    [package["version"]] = re.findall(r'let version = "(.+)"', VERSION_FILE.read_text())
    entries = {"extension.vsixmanifest": manifest(package), "[Content_Types].xml": content_types()}
    entries["extension/package.json"] = json.dumps(package, indent=2).encode()
    for file in sorted(file for pattern in SHIPPED for file in EXTENSION.glob(pattern)):
        entries[f"extension/{file.relative_to(EXTENSION).as_posix()}"] = file.read_bytes()
    for suffix in [".css", ".js"]:
        entries[f"extension/media/viewer/viewer{suffix}"] = joined_viewer(suffix)

    folder.mkdir(parents=True, exist_ok=True)
    target = folder / f"{package['name']}-{package['version']}.vsix"
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in entries.items():
            # A bare ZipInfo is dated 1980, so neither the clock nor the checkout shows in the archive.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = REGULAR_FILE_ATTRIBUTES
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return target


if __name__ == "__main__":
    print(pack(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "dist"))
