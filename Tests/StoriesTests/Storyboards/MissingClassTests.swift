import Basics
import Testing

/// An app whose one scene names a class. Only `PlotController` is declared.
private func app(naming name: String = "BedController", in module: String = ownModule) -> String {
  board("App/Main", scene("a", class: name, with: module))
    + "//- App/Plot.swift\n// Was BedController.\n@MainActor class PlotController: UIViewController {}\n"
}

private func project(building source: String) -> String {
  """
  //- App.xcodeproj/project.pbxproj
  { objects = { M = {isa = PBXFileReference; path = App/Main.storyboard; };
  S = {isa = PBXFileReference; path = \(source); }; B = {isa = PBXBuildFile; fileRef = S; }; }; }
  """
}

@Suite struct MissingClassTests {
  @Test(arguments: [
    "", "//- App/Old.m\n@implementation FlowerBedController", "//- App/A.swift\n#Preview { Text() }",
    "//- App/A.swift\ntypealias BedController = PlotController", project(building: "App/Plot.swift"),
  ])
  func aClassThatCanBeNowhereIsFound(others: String) throws {
    #expect(try Fixture(app() + others).findings() == ["class-missing Main.storyboard:3"])
  }

  @Test(arguments: [
    "//- Kit/Bed.swift\n#if DEBUG\nclass BedController: UIViewController {}\n#endif",
    "//- App/Bed.swift\n@objc(BedController) class Bed: UIViewController {}",
    "//- App/Old.m\n@implementation BedController",
    "//- Vendor/Kit.framework/Headers/Kit.h\n@interface BedController : UIViewController",
    "//- Pods/Kit/Kit.swift\nclass BedController: UIViewController {}",
    "//- .gitignore\nGenerated/\n//- Generated/All.swift\nclass BedController: UIViewController {}",
    "//- .gitignore\nAll.swift\n//- App/All.swift\nclass BedController: UIViewController {}",
    "//- .stories.yaml\nsources:\n  exclude: [Legacy]\n//- Legacy/A.swift\n",
    "//- App/Bed.swift\n@Screen struct Bed {}",
    "//- App/Bed.swift\n#screens()",
    project(building: "App/Generated.swift"),
    project(building: "../Shared/Screens.swift"),
  ])
  func aClassThatMayBeOutOfSightIsNot(others: String) throws {
    #expect(try Fixture(app() + others).findings() == [])
  }

  @Test(arguments: [app(in: ""), app(in: #"customModule="Kit""#), app(naming: "GLKViewController")])
  func aClassOfAnotherModuleIsNot(files: String) throws {
    #expect(try Fixture(files).findings() == [])
  }

  @Test(arguments: ["", "//- .gitignore\ntrees\n"]) func anotherWorktreeDeclaresNothing(rules: String) throws {
    let workspace = try Fixture(app() + rules + "//- App/Bed.swift\nclass BedController: UIViewController {}")
    try workspace.commit()
    try workspace.shell("git worktree add -q trees/old; rm App/Bed.swift")
    #expect(try workspace.findings() == ["class-missing Main.storyboard:3"])
  }

  @Test func theFindingFollowsTheSources() throws {
    let workspace = try Fixture(
      app() + "//- App/Cell.xib\n<document><view id=\"v\" customClass=\"Cell\" \(ownModule)/></document>")
    #expect(try workspace.findings() == ["class-missing Cell.xib:1", "class-missing Main.storyboard:3"])
    try workspace.write("//- App/Cell.m\n@implementation Cell")
    try workspace.request("stories/sync")
    #expect(try workspace.findings() == ["class-missing Main.storyboard:3"])
    try workspace.open("App/Plot.swift", "class BedController: UIViewController {}")
    #expect(try workspace.findings() == [])
  }
}
