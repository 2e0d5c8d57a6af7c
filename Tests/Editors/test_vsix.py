import json
import subprocess
import zipfile
from pathlib import Path, PurePath
from xml.etree import ElementTree

from support import REPOSITORY
from workbench import build_vsix


def test_the_package_is_reproducible(vsix: Path, tmp_path: Path) -> None:
    assert build_vsix(tmp_path).read_bytes() == vsix.read_bytes()
    with zipfile.ZipFile(vsix) as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {1980}


def test_the_manifest_describes_the_content_and_the_servers_version(vsix: Path, binary: Path) -> None:
    with zipfile.ZipFile(vsix) as archive:
        names = set(archive.namelist())
        package = json.loads(archive.read("extension/package.json"))
        manifest = ElementTree.fromstring(archive.read("extension.vsixmanifest"))
        types = ElementTree.fromstring(archive.read("[Content_Types].xml"))
    version = subprocess.run([binary, "--version"], capture_output=True, text=True, check=True).stdout.split()[-1]

    assert vsix.name == f"stories-lsp-{version}.vsix"
    [identity] = manifest.findall(".//{*}Identity")
    assert identity.get("Version") == package["version"] == version
    assert {asset.get("Path") for asset in manifest.iterfind(".//{*}Asset")} < names
    suffixes = {PurePath(name).suffix for name in names - {"[Content_Types].xml"}}
    assert suffixes == {default.get("Extension") for default in types}


def test_the_package_has_the_reports_viewer_in_order(vsix: Path) -> None:
    assets = REPOSITORY / "Sources/Site/Assets/Viewer"
    with zipfile.ZipFile(vsix) as archive:
        for suffix in ["css", "js"]:
            packed = archive.read(f"extension/media/viewer/viewer.{suffix}")
            offsets = [packed.index(file.read_bytes()) for file in sorted(assets.glob(f"*.{suffix}"))]
            assert len(offsets) > 1
            assert offsets == sorted(offsets)
