import Basics
import StoryProtocol
import Testing

@testable import Platform

private let reference = "repo/Tests/__Snapshots__/TagTests/testOne.1.png"

private func picture(_ number: Int) -> [UInt8] { Drawing().painting(0..<number, 5..<6).png() }

extension Fixture {
  fileprivate func bytes(_ path: String) throws -> [UInt8] { try FileSystem.read(location(path)).bytes }

  fileprivate func write(_ bytes: [UInt8], to path: String, year: Int) throws {
    try write(bytes, to: path)
    try shell("touch -t \(year)01010000 '\(path)'")
  }

  fileprivate func commitRepo() throws { try shell("cd repo; git init -q; git add -A; git commit -qm All") }

  @discardableResult
  fileprivate func accept(_ folder: String = "failures") -> (status: Int32, output: String, errors: String) {
    command("accept", folder, "--root", "repo", "--write")
  }
}

@Suite struct AcceptSafetyTests {
  @Test func whatGitCannotRestoreIsKeptAndAcceptingTwiceIsEasy() throws {
    let workspace = try recordedTags("One", under: "repo/")
    try workspace.commitRepo()
    try workspace.write(picture(1), to: "first/TagTests/testOne.1.png", year: 2020)
    try workspace.write(picture(2), to: "second/TagTests/testOne.1.png", year: 2021)
    #expect(workspace.accept("first").errors == "Replaced 1 reference.\n")
    try workspace.shell("cd repo; git add -A")
    let second = workspace.accept("second")
    #expect(second.status == 0)
    #expect(try workspace.bytes(reference) == picture(2))
    let backup = try #require(second.errors.lines[0].cut(atFirst: "kept: \(workspace.root)/")?.after)
    #expect(try workspace.bytes(backup) == picture(1))
    #expect(try workspace.shell("cd repo; git status --porcelain | wc -l").trimmed == "1")
    #expect(workspace.command("check", "--strict", "--root", "repo").errors.hasPrefix("No findings"))
  }

  @Test func anOlderFailureReplacesAnUncommittedReferenceOnlyByForce() throws {
    let workspace = try recordedTags("One", under: "repo/")
    try workspace.commitRepo()
    try workspace.write(picture(1), to: "failures/TagTests/testOne.1.png", year: 2020)
    try workspace.write(picture(2), to: reference)
    #expect(workspace.accept().errors.includes("it is older than"))
    #expect(try workspace.bytes(reference) == picture(2))
    #expect(workspace.command("accept", "failures", "--root", "repo", "--write", "--force").errors.includes("kept"))
    #expect(try workspace.bytes(reference) == picture(1))
  }

  @Test func anImageThatDoesNotDecodeIsLeftAndTheStatusSaysSo() throws {
    let workspace = try recordedTags("One", "Two", under: "repo/")
    var damaged = picture(1)
    damaged[damaged.count - 40] ^= 1
    try workspace.write(damaged, to: "failures/TagTests/testOne.1.png")
    try workspace.write(picture(1), to: "failures/TagTests/testTwo.1.png")
    #expect(workspace.command("accept", "failures", "Two", "--root", "repo").status == 0)
    #expect(workspace.command("accept", "failures", "--root", "repo", "--json").status == 1)
    let result = workspace.accept()
    #expect(result.status == 1)
    #expect(result.errors.includes("damaged PNG") && result.errors.includes("Replaced 1 reference"))
    #expect(try workspace.bytes(reference) != damaged)
  }

  @Test func theReferenceCopyTellsAStaleFailureByItsPixels() throws {
    let workspace = try Fixture(
      "//- repo/CardTests.swift\nclass CardTests: FBSnapshotTestCase { func testOpen() { FBSnapshotVerifyView(Card()) } }"
    )
    try workspace.write(picture(1), to: "repo/ReferenceImages_64/Shop.CardTests/testOpen@2x.png")
    try workspace.write(picture(2), to: "failures/Shop.CardTests/failed_testOpen@2x.png")
    try workspace.write(picture(3), to: "failures/Shop.CardTests/reference_testOpen@2x.png")
    #expect(workspace.accept().errors.includes("failed against an earlier"))
    let encodedAnew = Drawing().painting(0..<1, 5..<6).png(.rgb)
    try workspace.write(encodedAnew, to: "failures/Shop.CardTests/reference_testOpen@2x.png")
    #expect(workspace.accept().status == 0)
  }

  @Test(arguments: [
    ("", true), ("run-1/", true), ("7/", true), ("17.0/", true), ("iOS17/", true), ("Garden/", true),
    ("GardenTests/", true), ("Garden/Tests/__Snapshots__/iPhone 15/17.0/", true), ("Shed/Garden/", true),
    ("18.0/", false), ("17.5/", false), ("iOS 18/", false), ("snapshots-18.2/", false), ("iPhone 16/", false),
    ("iPad Pro/", false), ("Shed/", false), ("ShedTests/", false), ("Shed/Tests/17.0/", false),
    ("iPhone 15 Pro/", false), ("Shed/run-1/", false), ("9.3/", false), ("12/", true), ("Xcode 16.2/", true),
  ])
  func otherFolderLevelsMustNotDisagree(levels: String, isPaired: Bool) throws {
    let workspace = try Fixture(
      "//- repo/Shed/Tests/SeedTests.swift\nclass SeedTests: XCTestCase { \(plainTest("testOne")) }")
    try workspace.writeTagTests(["One"], under: "repo/Garden/")
    try workspace.write(picture(1), to: "repo/Garden/Tests/__Snapshots__/iPhone 15/17.0/TagTests/testOne.1.png")
    let image = "failures/\(levels)TagTests/testOne.1.png"
    try workspace.write(picture(2), to: image)
    #expect(workspace.command("locate", image, "--root", "repo").status == (isPaired ? 0 : 1))
    #expect(workspace.accept().status == (isPaired ? 0 : 1))
  }

  @Test(arguments: [("Garden/", true), ("Shed/", false), ("", false)])
  func aNamesakeWithNoReferenceMustBeRuledOut(levels: String, isPaired: Bool) throws {
    let workspace = try recordedTags("One", under: "repo/Garden/")
    try workspace.writeTagTests(["One"], under: "repo/Shed/")
    try workspace.write(picture(2), to: "failures/\(levels)TagTests/testOne.1.png")
    #expect(workspace.accept().status == (isPaired ? 0 : 1))
  }

  @Test func aCopyInAnotherTestsFolderIsNotLocated() throws {
    let workspace = try recordedTags("One")
    #expect(workspace.command("locate", "/failures/SeedTests/failed_testOne.1.png").errors.includes("`SeedTests`"))
    #expect(workspace.command("locate", "failed_testOne.1.png").status == 0)
  }
}
