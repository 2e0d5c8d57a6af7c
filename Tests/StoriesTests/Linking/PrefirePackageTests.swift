import Basics
import Testing

/// Packages that each run Prefire for themselves. The names of their images do not tell them apart.
struct PrefirePackageTests {
  private static func shots(_ name: String) -> String {
    "\(name)/Tests/\(name)Tests/__Snapshots__/PreviewTests.generated"
  }

  private static func package(_ name: String, previews: [String], images: String, isSetUp: Bool = true) -> String {
    """
    //- \(name)/Package.swift
    //- \(name)/\(isSetUp ? ".prefire.yml" : "README.md")
    test_configuration:
      - target: \(name)
    //- \(name)/Sources/\(name)/\(name).swift
    \((previews + [name]).map { "#Preview(\"\($0)\") { \(name)View() }" }.joined(separator: "\n"))
    //- \(shots(name))/{\(images)}.1.png

    """
  }

  @Test func anImageIsNotGivenToAnotherPackagesPreview() throws {
    let cart = Self.package("Cart", previews: [], images: "Cart,Loading")
    let linked = try Linked(cart + Self.package("Login", previews: ["Loading"], images: "Login"))
    #expect(linked.owners["Loading.1.png"] == "orphan")
    #expect(linked.missingFiles == ["Loading.1.png"])
  }

  @Test func unlessThatPackageHasNoPrefireOfItsOwn() throws {
    let cart = Self.package("Cart", previews: [], images: "Cart,Loading")
    let linked = try Linked(cart + Self.package("Login", previews: ["Loading"], images: "Login", isSetUp: false))
    #expect(linked.owners["Loading.1.png"] == "Login/Loading")
  }

  @Test(arguments: [("LoginTests/", 1), ("", 1), ("CartTests/", 0)])
  func aFirstRecordingReplacesNoOtherPackagesImage(level: String, status: Int32) throws {
    let workspace = try Fixture(
      Self.package("Cart", previews: ["Loading"], images: "Cart,Loading")
        + Self.package("Login", previews: ["Loading"], images: "Login"))
    try workspace.commit()
    try workspace.write(
      Drawing().painting(0..<3, 5..<6).png(), to: ".failures/\(level)PreviewTests.generated/Loading.1.png")
    #expect(workspace.command("accept", ".failures", "--write").status == status)
    #expect(try workspace.shell("git diff --name-only").isEmpty == (status == 1))
  }
}
