"""Workspaces in the shapes that real projects have, each at any size."""

import struct
import zlib
from collections.abc import Callable

Files = dict[str, str | bytes]
Shape = Callable[[int], Files]

VIEWS_IN_FOLDER = 50
PREVIEWS_IN_PACKAGE = 10


def chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def blank_png(width: int) -> bytes:
    """One row of black pixels."""
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, 1, 8, 2, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(bytes(1 + 3 * width))) + chunk(b"IEND", b"")


IMAGE = blank_png(2)


def view(name: str) -> str:
    return f'struct {name}: View {{\n  var body: some View {{ Text("Hello") }}\n}}\n'


def provider(name: str, protocol: str = "PreviewProvider") -> str:
    previews = f'  static var previews: some View {{\n    {name}().previewDisplayName("Plain")\n  }}\n'
    return f"struct {name}_Previews: {protocol} {{\n{previews}}}\n"


def preview(name: str) -> str:
    return f'#Preview("{name} plain") {{\n  {name}()\n}}\n'


def test_class(name: str, subject: str) -> str:
    test = f"  func testPlain() {{\n    assertSnapshot(of: {subject}, as: .image)\n  }}\n"
    return f"import SnapshotTesting\n\nfinal class {name}Tests: XCTestCase {{\n{test}}}\n"


def card_path(number: int) -> str:
    return f"App/Feature{number // VIEWS_IN_FOLDER}/Card{number}.swift"


def snapshot_folders(count: int) -> Files:
    """Each view has a provider, a test that renders it, and a folder with that test's image."""
    files: Files = {}
    for number in range(count):
        name = f"Card{number}"
        files[card_path(number)] = view(name) + provider(name)
        files[f"Tests/{name}Tests.swift"] = test_class(name, f"{name}_Previews.previews")
        files[f"Tests/__Snapshots__/{name}Tests/testPlain.1.png"] = IMAGE
    return files


def leftovers(count: int) -> Files:
    orphans = {f"Tests/__Snapshots__/Card{number}Tests/testGone{number}.1.png": IMAGE for number in range(count)}
    return snapshot_folders(count) | orphans


def building_tests(count: int) -> Files:
    names = [f"Card{number}" for number in range(count)]
    return snapshot_folders(count) | {f"Tests/{name}Tests.swift": test_class(name, f"{name}()") for name in names}


def prefire_package(package: str, previews: int) -> Files:
    files: Files = {f"{package}/.prefire.yml": f"test_configuration:\n  - target: {package}\n"}
    for number in range(previews):
        name = f"{package}Card{number}"
        files[f"{package}/Sources/{package}/{name}.swift"] = view(name) + preview(name)
        files[f"{package}/Tests/{package}Tests/__Snapshots__/PreviewTests.generated/{name}-plain.1.png"] = IMAGE
    return files


def prefire_packages(count: int) -> Files:
    files: Files = {}
    for number in range(count):
        files |= prefire_package(f"Kit{number}", PREVIEWS_IN_PACKAGE)
    return files


def prefire_folder(count: int) -> Files:
    return prefire_package("Kit0", count)


def namesake_providers(count: int) -> Files:
    return {f"Kit{number}/Sources/Kit{number}/ContentView.swift": provider("ContentView") for number in range(count)}


def reference_folders(count: int) -> Files:
    return {f"ReferenceImages_64/Shop.Card{number}Tests/testPlain@3x.png": IMAGE for number in range(count)}


def protocol_file(number: int, parent: str) -> str:
    name = f"Card{number}Previewing"
    return f"protocol {name}: {parent} {{}}\n" + provider(f"Card{number}", name)


def provider_protocols(count: int) -> Files:
    return {card_path(number): protocol_file(number, "PreviewProvider") for number in range(count)}


def protocol_chain(count: int) -> Files:
    """Each protocol refines the one in the file before."""
    refining = {card_path(number): protocol_file(number, f"Card{number - 1}Previewing") for number in range(1, count)}
    return provider_protocols(1) | refining


def styles_sharing_a_token(count: int) -> Files:
    styles = "".join(f'    Style("group{number}/title") {{ $0 }},\n' for number in range(count))
    files: Files = {
        "Theme.swift": f"import StylableSwiftUI\nfunc theme() {{\n  stylist.addStyles([\n{styles}  ])\n}}\n"
    }
    for number in range(count):
        body = f'  var body: some View {{ StylableGroup("group{number}") {{ Text("Hello").style("title") }} }}\n'
        files[card_path(number)] = f"import StylableSwiftUI\nstruct Card{number}: View {{\n{body}}}\n"
    return files


def ignore_rules(count: int) -> Files:
    """As many rules as files, in the forms that people write. None matches, so none can end a search early."""
    forms = ["Scratch{}.swift", "/App/Generated{}/", "*.cache{}", "**/Build{}/**", "Draft{}*.swift"]
    rules = "".join(forms[number % len(forms)].format(number) + "\n" for number in range(count))
    files: Files = {card_path(number): preview(f"Card{number}") for number in range(count)}
    return files | {".gitignore": rules}


def file_silences(count: int) -> Files:
    """Each test file silences the leftover in its folder."""
    files = leftovers(count)
    for number in range(count):
        name = f"Card{number}"
        silence = f"// stories-lsp:ignore snapshot-orphan testGone{number}.*.png\n"
        files[f"Tests/{name}Tests.swift"] = silence + test_class(name, f"{name}_Previews.previews")
    return files


def scene(number: int, following: int) -> str:
    return f"""\
    <scene sceneID="scene{number}">
      <objects>
        <viewController storyboardIdentifier="Step{number}" id="step{number}" customClass="Step{number}Controller"
            sceneMemberID="viewController">
          <connections>
            <segue destination="step{following}" kind="show" identifier="next" id="segue{number}"/>
          </connections>
        </viewController>
      </objects>
    </scene>
"""


def scenes_with_calls(count: int) -> Files:
    """A ring of scenes, whose controllers each perform the segue to the next."""
    document = '<document type="com.apple.InterfaceBuilder3.CocoaTouch.Storyboard.XIB" initialViewController="step0">'
    scenes = "".join(scene(number, (number + 1) % count) for number in range(count))
    files: Files = {"App/Main.storyboard": f"{document}\n  <scenes>\n{scenes}  </scenes>\n</document>\n"}
    method = '  func proceed() { performSegue(withIdentifier: "next", sender: self) }\n'
    for number in range(count):
        files[f"App/Step{number}Controller.swift"] = f"class Step{number}Controller: UIViewController {{\n{method}}}\n"
    return files
