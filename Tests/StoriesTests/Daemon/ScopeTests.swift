import Basics
import Foundation
import StoryProtocol
import Testing

@testable import Platform
@testable import StoryDaemon

private let story = "func story_A() {}"

@Suite struct ScopeTests {
  @Test func ignoredHiddenAndVendorFoldersAreLeftOut() throws {
    let workspace = try Fixture(
      """
      //- .gitignore
      # comment
      /Top.swift
      build/
      *.gen.swift
      !Keep.gen.swift
      Docs/**
      !Docs/Kept.swift
      //- App/.gitignore
      Local*
      //- {Top,App/Top,App/build/A,App/A.gen,App/Keep.gen,App/LocalA,Local,Docs/A,Docs/Kept,build}.swift
      \(story)
      //- {.hidden,Pods,App/Carthage,DerivedData,node_modules}/A.swift
      \(story)
      //- Site/{A.swift,.stories-catalog}
      \(story)
      """)
    #expect(
      try workspace.stories().map(\.path) == [
        "App/Keep.gen.swift", "App/Top.swift", "Docs/Kept.swift", "Local.swift", "build.swift",
      ])
  }

  @Test(arguments: [
    ("exclude: [Vendor/**]", "App/A App/Vendor/B"), ("exclude: [Vendor]", "App/A"),
    ("exclude: ['**/Vendor/**']", "App/A"), ("exclude: ['B.swift', ./App/A.swift]", "Vendor/C"),
    ("include: [App]", "App/A App/Vendor/B"), ("include: ['App/*.swift']", "App/A"),
    ("include: ['**/*.swift'], exclude: [App/]", "Vendor/C"),
  ])
  func sourcesFollowTheSettings(rules: String, expected: String) throws {
    let workspace = try Fixture(
      "//- .stories.yaml\nsources: {\(rules)}\n//- {App/A,App/Vendor/B,Vendor/C}.swift\n" + story)
    #expect(try workspace.stories().map(\.path) == expected.pieces(" ").map { $0 + ".swift" })
  }

  @Test func oddFilesAreSkippedAndTheRestStayListed() throws {
    let workspace = try Fixture("//- Good.swift\n" + story)
    mkfifo(workspace.absolute("Pipe.swift"), 0o644)
    mkfifo(workspace.absolute(".gitignore"), 0o644)
    try workspace.write([UInt8](repeating: 32, count: (16 << 20) + 1), to: "Huge.swift")
    try workspace.write([0xFF, 1, 0xC3] + "\nfunc story_AfterJunk() {}".utf8, to: "Junk.swift")
    try workspace.link("Loop/again", to: workspace.root)
    try workspace.link("Self.swift", to: "Self.swift")
    #expect(try workspace.titles() == ["Good/A", "Junk/AfterJunk"])
    #expect(try workspace.findings() == ["file-skipped Huge.swift:1", "file-skipped Pipe.swift:1"])
    let listing = workspace.command("list")
    #expect(listing.status == 0)
    #expect(listing.errors.includes("Huge.swift"))
    #expect(listing.errors.includes("16 MiB"))
    mkfifo(workspace.absolute("Main.storyboard"), 0o644)
    #expect(workspace.command("storyboard", "list").errors.includes("not a regular file"))
    try workspace.remove("Main.storyboard")
    try workspace.remove("Pipe.swift")
    try workspace.write("//- Huge.swift\n" + story)
    try workspace.request("stories/sync")
    #expect(try workspace.findings() == [])
    #expect(try workspace.titles().contains("Huge/A"))
  }

  @Test func linksDoNotExposeFilesOutside() throws {
    let outside = try Fixture("//- Secret.swift\n\(story)\n//- a.png")
    let workspace = try Fixture(tagProject)
    try workspace.link("Linked", to: outside.root)
    try workspace.link("Secret.swift", to: outside.absolute("Secret.swift"))
    try workspace.link("\(tagFolder)/test_New__xs@3x.png", to: outside.absolute("a.png"))
    try workspace.start()
    for path in ["Linked/Secret.swift", "Secret.swift", "\(tagFolder)/test_New__xs@3x.png"] {
      try workspace.notify(
        "workspace/didChangeWatchedFiles", ["changes": [["uri": workspace.uri(path).json, "type": 1]]])
      #expect(try workspace.links() == ["Tag/SoldOut: default dark", "Tag/New: default dark"])
    }
  }

  @Test func closedFilesAreReadAgainOnlyWhenTheyChange() throws {
    let workspace = try Fixture("//- {A,B,C}.swift\n" + story)
    let settle = { (path: String) in
      while FileSystem.stamp(of: workspace.location(path))?.isSettled == false { usleep(5000) }
    }
    settle("C.swift")
    try workspace.request("stories/sync")
    #expect(try workspace.status()["counts"]["filesRead"] == 3)
    // The same size and an older date, as when a backup is restored.
    try workspace.write("//- B.swift\nfunc story_B() {}")
    try FileManager.default.setAttributes(
      [.modificationDate: Date(timeIntervalSince1970: 9)], ofItemAtPath: workspace.absolute("B.swift"))
    settle("B.swift")
    try workspace.request("stories/sync")
    #expect(try workspace.titles() == ["A/A", "B/B", "C/A"])
    #expect(try workspace.status()["counts"]["filesRead"] == 4)
  }

  @Test func aSnippetIsRightEvenIfNoWatcherSawTheChange() throws {
    let workspace = try Fixture("//- A.swift\nfunc story_A() { old() }")
    try workspace.start()
    try workspace.write("//- A.swift\n// Moved.\nfunc story_A() { new() }")
    let story = try workspace.show("A")
    #expect(story.details?.snippet == "new()")
    #expect(story.selectionRange.start.line == 1)
  }
}
