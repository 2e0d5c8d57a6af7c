import Basics
import StoryProtocol
import Testing

private let recordings = "Tests/__Snapshots__/TagTests"

/// Tests of a `Tag`, each with one image, all different.
func recordedTags(_ names: String..., under top: String = "") throws -> Fixture {
  let workspace = try Fixture("//- \(top)Sources/Tag.swift\nstruct Tag: View { var body: some View { Text(\"\") } }")
  try workspace.writeTagTests(names, under: top)
  for (index, name) in names.enumerated() {
    try workspace.write(
      Drawing().painting(0..<1, index..<index + 1).png(), to: "\(top)\(recordings)/test\(name).1.png")
  }
  return workspace
}

extension Fixture {
  func writeTagTests(_ names: [String], under top: String = "", arguments: String = "") throws {
    let functions = names.map { "  func test\($0)() { assertSnapshot(of: Tag(\(arguments)), as: .image) }" }
    try write("//- \(top)Tests/TagTests.swift\nclass TagTests: XCTestCase {\n\(functions.joined(separator: "\n"))\n}")
  }

  func record(_ name: String, _ bytes: [UInt8]) throws {
    try write(bytes, to: "\(recordings)/test\(name).1.png")
  }

  /// `status Component/Name` for each change.
  fileprivate func changes(_ base: String? = nil, _ head: String? = nil) throws -> [String] {
    try request("stories/sync")
    return try ask(DiffRequest(base: base, head: head)).changes.map {
      "\($0.status) \($0.owner?.title ?? $0.path.fileName)"
    }
  }
}

@Suite struct DiffTests {
  @Test func everyKindOfChangeIsToldWithItsStory() throws {
    let workspace = try recordedTags("Small", "Large", "Faint", "Same", "Gone", "Old", "Broken", "Touched", "Wide")
    try workspace.write(Drawing().png(), to: "docs/logo.png")
    try workspace.commit()
    try workspace.writeTagTests(["Small", "Large", "Faint", "Same", "New", "Fresh", "Broken", "Touched", "Wide"])
    try workspace.record("Small", Drawing().png())
    try workspace.record("Large", Drawing().painting(0..<5, 1..<3).png())
    try workspace.record("Faint", Drawing().painting(0..<1, 2..<3, Drawing.grey(3)).png())
    try workspace.record("Same", Drawing().painting(0..<1, 3..<4).png(.grey, depth: 1))
    try workspace.remove("\(recordings)/testGone.1.png")
    try workspace.move("\(recordings)/testOld.1.png", to: "\(recordings)/testNew.1.png")
    try workspace.record("Fresh", Drawing(width: 2).png())
    try workspace.record("Broken", Array(Drawing().png().dropLast(40)))
    try workspace.record("Touched", Drawing().painting(0..<1, 7..<8).png())
    try workspace.record("Wide", Drawing(width: 13).png())
    try workspace.write(Drawing(width: 2).png(), to: "docs/logo.png")
    let expected = [
      "changed Tag/Wide", "changed Tag/Large", "changed Tag/Small", "added Tag/Fresh", "removed Tag/Gone",
      "renamed Tag/New", "unreadable Tag/Broken", "noise Tag/Faint", "identical Tag/Same",
    ]
    #expect(try workspace.changes() == expected)
    let changes = try workspace.request("stories/diff")["changes"].elements
    #expect(changes.map { $0["changedPixels"].int } == [nil, 9, 1, nil, nil, nil, nil, 0, 0])
    #expect(changes[1]["box"] == ["x": 0, "y": 1, "width": 5, "height": 2])
    #expect(changes[0]["after"] == ["width": 13, "height": 10])
    #expect(changes[5]["oldPath"].text.fileName == "testOld.1.png")
    let text = workspace.command("diff", "--exit-code")
    #expect(text.status == 1)
    #expect(text.output.includes("9 px (7.5%)"))
    #expect(text.output.hasSuffix("Not listed: 1 snapshot with only noise, and 1 snapshot with identical pixels.\n"))
    try workspace.commit()
    #expect(try workspace.changes("HEAD~", "HEAD") == expected)
    #expect(workspace.command("diff", "--exit-code").status == 0)
  }

  @Test func rangesMeanWhatTheyDoToGit() throws {
    let workspace = try recordedTags("Ours", "Theirs", "Unsaved")
    try workspace.commit()
    try workspace.shell("git branch topic")
    try workspace.record("Theirs", Drawing().png())
    try workspace.commit()
    try workspace.shell("git checkout --quiet topic")
    try workspace.record("Ours", Drawing().png())
    try workspace.commit()
    try workspace.record("Unsaved", Drawing().png())
    #expect(try workspace.changes("main...") == ["changed Tag/Ours"])
    #expect(try workspace.changes("...main") == ["changed Tag/Theirs"])
    #expect(try workspace.changes("main..") == ["changed Tag/Ours", "changed Tag/Theirs"])
    #expect(try workspace.changes("main").count == 3)
    #expect(try workspace.changes() == ["changed Tag/Unsaved"])
  }

  @Test func aWorkspaceMayLieBelowTheTopAndHaveNoCommit() throws {
    let workspace = try recordedTags("One", under: "ios/")
    try workspace.write(Drawing().png(), to: "web/__Snapshots__/a.png")
    try workspace.shell("git init --quiet")
    #expect(
      workspace.command("diff", "--root", "ios").errors.hasPrefix("1 added, in 1 story, from the empty repository"))
    try workspace.commit()
    try workspace.remove("ios/Tests")
    try workspace.remove("web")
    try workspace.commit()
    let changes = try JSON(parsing: Array(workspace.command("diff", "HEAD~..", "--root", "ios", "--json").output.utf8))
    #expect(
      changes["changes"].elements.map { [$0["path"], $0["title"]] } == [
        ["\(recordings)/testOne.1.png".json, "Tag/One"]
      ])
  }

  @Test func detailsSayWhetherTheSnippetChanged() throws {
    let workspace = try recordedTags("One")
    try workspace.commit()
    try workspace.record("One", Drawing().png())
    let change = try #require(workspace.ask(DiffRequest(details: true)).changes.first)
    #expect(change.owner?.details?.views == ["Tag"])
    #expect(change.owner?.details?.oldSnippet == nil)
    let images = try workspace.ask(DiffImagesRequest(sources: [change.sources])).images[0]
    #expect(images.before == dataURI(ofImage: Drawing().painting(0..<1, 0..<1).png()))
    #expect(images.after == dataURI(ofImage: Drawing().png()))
    #expect(images.mask != nil)
    try workspace.writeTagTests(["One"], arguments: "count: 2")
    try workspace.request("stories/sync")
    let details = try workspace.ask(DiffRequest(details: true)).changes.first?.owner?.details
    #expect(details?.oldSnippet?.includes("Tag()") == true)
    #expect(details?.snippet.includes("Tag(count: 2)") == true)
  }

  @Test func whatGitCannotAnswerGetsAWayOut() throws {
    let workspace = try recordedTags("One")
    #expect(workspace.command("diff").errors.includes("is in no git repository"))
    try workspace.commit()
    try workspace.commit()
    for revision in ["mian", "--output=made", "HEAD:Tests", "^HEAD", "HEAD..-p", "a\nb"] {
      let result = workspace.command("diff", "--", revision)
      #expect(result.status == 2)
      #expect(result.errors.includes("There is no revision"), "\(revision)")
    }
    #expect(!workspace.exists("made"))
    try workspace.shell("git clone -q --depth 1 file://$PWD shallow")
    #expect(workspace.command("diff", "HEAD~", "--root", "shallow").errors.includes("git fetch --unshallow"))
    let withoutGit = try Child(
      executable: "/usr/bin/env", ["PATH=/none", Child.executable, "diff", "--root", workspace.root])
    #expect(withoutGit.finish().errors.includes("git could not be started: it is not on the PATH"))
  }

  @Test func largeFilesAreComparedWhereTheyAreDownloaded() throws {
    let workspace = try recordedTags("Here", "Away", "Checked")
    let old = Drawing().png()
    let absent = Drawing(width: 3).png()
    for (name, bytes) in [("Here", old), ("Away", absent), ("Checked", absent)] {
      let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:\(sha256(bytes))\nsize \(bytes.count)\n"
      try workspace.record(name, Array(pointer.utf8))
    }
    try workspace.commit()
    let hash = sha256(old)
    try workspace.write(old, to: ".git/lfs/objects/\(hash.prefix(2))/\(hash.dropFirst(2).prefix(2))/\(hash)")
    try workspace.record("Here", Drawing().painting(0..<2, 0..<1).png())
    try workspace.record("Away", old)
    try workspace.record("Checked", absent)
    let changes = try workspace.ask(DiffRequest()).changes
    #expect(changes.map(\.owner?.name) == ["Away", "Here"])
    #expect(changes.map(\.changedPixels) == [nil, 2])
    #expect(changes[0].note?.includes("Git LFS has not downloaded") == true)
  }

  @Test func aJPEGIsComparedByBytesWhateverItsName() throws {
    let workspace = try recordedTags("Photo")
    try workspace.record("Photo", jpeg())
    try workspace.commit()
    try workspace.record("Photo", jpeg(scanLength: 9))
    let change = try #require(workspace.ask(DiffRequest()).changes.first)
    #expect(change.status == .changed)
    #expect(change.note?.hasPrefix("compared by bytes") == true)
  }

  @Test func otherRequestsAreAnsweredMeanwhileAndItCanBeCancelled() throws {
    let workspace = try recordedTags("One")
    try workspace.commit()
    try workspace.record("One", Drawing().png())
    try workspace.start()
    workspace.send(.request(id: "long", method: DiffRequest.method, params: ["workDoneToken": 7]))
    #expect(try workspace.titles() == ["Tag/One"])
    try workspace.notify("$/cancelRequest", ["id": "long"])
    guard case .response("long", .failure(let error))? = workspace.receive() else {
      Issue.record("The request was not refused.")
      return
    }
    #expect(error.code == ResponseError.Code.requestCancelled)
    try workspace.request(DiffRequest.method, ["workDoneToken": "next"])
    let progress = workspace.sent("$/progress")
    #expect(progress.filter { $0["token"] == 7 }.map { $0["value"]["kind"] } == ["begin", "end"])
    #expect(progress.last?["value"]["kind"] == "end")
  }

}
