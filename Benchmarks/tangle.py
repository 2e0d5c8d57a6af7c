"""A seeded project in which what a file means depends on other files, in as many ways as possible.

Names come from a few words and paths from the names. So two such projects have most paths in common, and a file of one
makes sense in the other.
"""

import random

import shapes
import workspace
from shapes import IMAGE, Files

# Each module's folder of sources, and that of its tests. All declare views of the same names.
MODULES = {
    "App": "AppTests",
    "Packages/Cart/Sources/Cart": "Packages/Cart/Tests/CartTests",
    "Packages/Pay/Sources/Pay": "Packages/Pay/Tests/PayTests",
}
PREFIRE_PACKAGES = ["Feed", "Search"]
VIEWS = ["Tag", "Badge", "Banner", "Avatar", "Row"]
CONTROLS = ["Dial", "Knob", "Slider"]
STATES = ["Full", "Empty", "Wide"]
# Each refines the one before it, when all goes well.
PROTOCOLS = ["PreviewProvider", "Previewing", "ScreenPreviewing", "ThemedPreviewing"]
# Whole, another picture, not downloaded, empty, cut off and no image.
IMAGE_WEIGHTS: dict[bytes, int] = {
    IMAGE: 30,
    shapes.blank_png(3): 4,
    workspace.POINTER.encode(): 2,
    b"": 1,
    IMAGE[:40]: 1,
    b"<html>": 1,
}


def image(dice: random.Random) -> bytes:
    return dice.choices(list(IMAGE_WEIGHTS), list(IMAGE_WEIGHTS.values()))[0]


def recorded(dice: random.Random, paths: list[str]) -> Files:
    """Now and then one is missing."""
    return {path: image(dice) for path in paths if dice.random() < 0.9}


def states(dice: random.Random) -> list[str]:
    return STATES[: dice.choice([2, 3, 3])]


def silence(dice: random.Random) -> str:
    rules = ["snapshot-missing", "snapshot-orphan testGone*.png", "snapshot-orphan *Wide*", "snapshot-corrupt *Full*"]
    return f"// stories-lsp:ignore {dice.choice(rules)}\n" if dice.random() < 0.06 else ""


def shared_types(dice: random.Random, sources: str) -> Files:
    files: Files = {}
    for parent, name in zip(PROTOCOLS, PROTOCOLS[1:], strict=False):
        if sources == "App" or dice.random() < 0.2:
            refined = dice.choice([parent, parent, parent, "PreviewProvider", "Sendable"])
            files[f"{sources}/Support/{name}.swift"] = f"protocol {name}: {refined} {{}}\n"
    shorthand = f"  func framed() -> some View {{ modifier({dice.choice(['Frame', 'Border'])}()) }}\n"
    base = dice.choice(["UIView", "UIControl", "NSObject"])
    return files | {
        f"{sources}/Support/Base.swift": f"class BaseControl: {base} {{}}\n",
        f"{sources}/Support/Screen.swift": f"protocol Screen: {dice.choice(['View', 'View', 'Hashable'])} {{}}\n",
        f"{sources}/Support/Aliases.swift": f"typealias Chip = {dice.choice(VIEWS)}\ntypealias Root = BaseControl\n",
        f"{sources}/Support/Frame.swift": "struct Frame: ViewModifier {}\nstruct Border: ViewModifier {}\n",
        f"{sources}/Support/Shorthands.swift": f"extension View {{\n{shorthand}}}\n",
    }


def view_files(dice: random.Random, sources: str, name: str) -> Files:
    """A view and its provider. An extension in another file may supply a conformance, or `previews`."""
    body = f"  var body: some View {{ {dice.choice([*VIEWS, 'Chip', 'Text'])}() }}\n"
    shown = dice.choice([f"{name}()", f"{name}()", f"{name}().framed()", "Chip()", f"{name}.Detail()"])
    views = "".join(f'    {shown}.previewDisplayName("{state}")\n' for state in states(dice))
    previews = f"  static var previews: some View {{\n{views}  }}\n"
    protocol = dice.choice(PROTOCOLS)
    provider = f"{name}_Previews"
    declaration, extension = dice.choice(
        [
            (f"struct {provider}: {protocol} {{\n{previews}}}\n", ""),
            (f"struct {provider}: {protocol} {{\n{previews}}}\n", ""),
            (f"struct {provider} {{\n{previews}}}\n", f"extension {provider}: {protocol} {{}}\n"),
            (f"struct {provider}: {protocol} {{}}\n", f"extension {provider} {{\n{previews}}}\n"),
            (f"struct {provider} {{}}\n", f"extension {provider}: {protocol} {{\n{previews}}}\n"),
        ]
    )
    conformance = dice.choice([": View", ": View", ": Screen", ""])
    if not conformance:
        extension += f"extension {name}: View {{}}\n"
    extension += f"extension {name} {{\n  struct Detail: View {{}}\n}}\n"
    view = f"/// Shows {dice.choice(workspace.WORDS)}.\nstruct {name}{conformance} {{\n{body}}}\n"
    return {
        f"{sources}/Views/{name}/{name}.swift": view + silence(dice) + declaration,
        f"{sources}/Extensions/{name}+Extras.swift": extension,
    }


def test_function(dice: random.Random, name: str, state: str) -> str:
    subject = dice.choice([f"{name}_Previews.previews", f"{name}()", f"{dice.choice(VIEWS)}()", "makeSubject()"])
    statements = [
        f"assertSnapshot(of: {subject}, as: .image)",
        f"assertSnapshot(of: {subject}, as: .image)",
        f"verify({subject})",
        f"for preview in {name}_Previews._allPreviews {{ assertSnapshot(of: preview.content, as: .image) }}",
    ]
    return f"  func test{state}() {{\n    {dice.choice(statements)}\n  }}\n"


def test_files(dice: random.Random, tests: str, name: str) -> Files:
    """The last test may be in an extension, whose file then names the folder of its image."""
    *first, last = STATES
    own = "".join(test_function(dice, name, state) for state in first)
    header = dice.choice(["final class {}: XCTestCase", "final class {}: SnapshotCase"]).format(f"{name}Tests")
    files: Files = {}
    home = f"{name}Tests"
    if dice.random() < 0.3:
        home = f"{name}Tests+More"
        extension = f"extension {name}Tests {{\n{test_function(dice, name, last)}}}\n"
        files[f"{tests}/{home}.swift"] = f"import SnapshotTesting\n{extension}"
    else:
        own += test_function(dice, name, last)
    files[f"{tests}/{name}Tests.swift"] = f"import SnapshotTesting\n{silence(dice)}{header} {{\n{own}}}\n"
    stems = [*(f"{name}Tests/test{state}" for state in first), f"{home}/test{last}"]
    if dice.random() < 0.3:
        stems.append(f"{name}Tests/testGone")
    return files | recorded(dice, [f"{tests}/__Snapshots__/{stem}.1.png" for stem in stems])


def test_support(dice: random.Random, tests: str) -> Files:
    name = dice.choice(["testName", "testName", "testName", "computedName()"])
    assertion = f"assertSnapshot(of: view, as: .image, file: file, testName: {name})"
    parameters = "_ view: some View, file: StaticString = #file, testName: String = #function"
    helper = f"func verify({parameters}) {{\n  {assertion}\n}}\n"
    inherited = test_function(dice, dice.choice(VIEWS), "Gone") if dice.random() < 0.3 else ""
    subject = f"  func makeSubject() -> some View {{ {dice.choice(VIEWS)}() }}\n"
    parent = dice.choice(["XCTestCase", "XCTestCase", "XCTestCase", "VendorCase"])
    base = f"class SnapshotCase: {parent} {{\n{subject}{inherited}}}\n"
    assertion = f"assertSnapshot(of: {dice.choice(VIEWS)}(), as: .image)"
    suite = f"@Suite struct Gallery {{\n  @Test func overview() {{\n    {assertion}\n  }}\n}}\n"
    files: Files = {
        f"{tests}/Support/Verify.swift": f"import SnapshotTesting\n{helper}",
        f"{tests}/Support/SnapshotCase.swift": f"import XCTest\n{base}",
        f"{tests}/Gallery.swift": f"import SnapshotTesting\nimport Testing\n{suite}",
    }
    return files | recorded(dice, [f"{tests}/__Snapshots__/Gallery/overview.1.png"])


def control_files(dice: random.Random, name: str) -> Files:
    """A UIKit view with NativeBook's stories, and a test for iOSSnapshotTestCase. Both have reference folders."""
    parent = dice.choice(["UIView", "BaseControl", "Root", *CONTROLS])
    stories = "".join(f"  static func story_{state}() -> UIView {{ {name}() }}\n" for state in states(dice))
    tests = "".join(f"  func test{state}() {{ FBSnapshotVerifyView({name}()) }}\n" for state in states(dice))
    base = dice.choice(["FBSnapshotTestCase", "ControlCase"])
    files: Files = {
        f"App/Controls/{name}.swift": f"class {name}: {parent} {{}}\n",
        f"App/Controls/{name}Stories.swift": f"class {name}Stories: DynamicComponentStories {{\n{stories}}}\n",
        f"AppTests/Controls/{name}LookTests.swift": f"class {name}LookTests: {base} {{\n{tests}}}\n",
    }
    stems = [f"{name}Tests/test_{state}__{variant}" for state in STATES for variant in ["default", "dark"]]
    stems += [f"{name}LookTests/test{state}" for state in [*STATES, "Inherited"]]
    return files | recorded(dice, [f"AppTests/ReferenceImages_64/AppTests.{stem}@3x.png" for stem in stems])


def control_case(dice: random.Random) -> Files:
    test = f"  func testInherited() {{ FBSnapshotVerifyView({dice.choice(CONTROLS)}()) }}\n"
    return {"AppTests/Controls/ControlCase.swift": f"class ControlCase: FBSnapshotTestCase {{\n{test}}}\n"}


def prefire_files(dice: random.Random, package: str) -> Files:
    root = f"Packages/{package}"
    files: Files = {f"{root}/.prefire.yml": f"test_configuration:\n  - target: {package}\n"}
    for name in VIEWS[:3]:
        previews = "".join(f'{silence(dice)}#Preview("{name} {state}") {{\n  {name}()\n}}\n' for state in states(dice))
        unnamed = f"#Preview {{\n  {name}()\n}}\n" if dice.random() < 0.3 else ""
        files[f"{root}/Sources/{package}/{name}.swift"] = shapes.view(name) + previews + unnamed
        folder = f"{root}/Tests/{package}Tests/__Snapshots__/PreviewTests.generated"
        files |= recorded(dice, [f"{folder}/{name}-{state}.1.png" for state in STATES])
    return files


def playbook_files(dice: random.Random, name: str) -> Files:
    scenarios = "".join(f'    Scenario("{state}", layout: .fill) {{ {name}() }}\n' for state in states(dice))
    call = f'  book.addScenarios(of: "{name}") {{\n{scenarios}  }}\n'
    code = f"import Playbook\nfunc add{name}(to book: Playbook) {{\n{call}}}\n"
    files: Files = {f"Book/{name}Scenarios.swift": code}
    devices = ["iPhone 15 Pro portrait", "iPhone 15 Pro portrait (dark)"]
    return files | recorded(dice, [f"Shots/{device}/{name}/{state}.png" for device in devices for state in STATES])


def generate(dice: random.Random) -> Files:
    files = control_case(dice)
    for sources, tests in MODULES.items():
        files |= shared_types(dice, sources) | test_support(dice, tests)
        for name in dice.sample(VIEWS, len(VIEWS) - 1):
            files |= view_files(dice, sources, name) | test_files(dice, tests, name)
    for name in CONTROLS:
        files |= control_files(dice, name)
    for package in PREFIRE_PACKAGES:
        files |= prefire_files(dice, package)
    for name in VIEWS[:2]:
        files |= playbook_files(dice, name)
    return files
