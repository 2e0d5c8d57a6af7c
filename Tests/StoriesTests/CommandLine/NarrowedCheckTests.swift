import Basics
import StoryProtocol
import Testing

private let images = "Tests/__Snapshots__/TagTests"

private func asking(for names: String...) -> String {
  names.map { "let board\($0) = UIStoryboard(name: \"\($0)\", bundle: nil)\n" }.joined()
}

/// Committed with an orphan, a missing storyboard and two stories of one name.
private func project() throws -> Fixture {
  let workspace = try recordedTags("Kept", "Other", "Dead")
  try workspace.writeTagTests(["Kept", "Other"])
  try workspace.write(board("App/Main", scene("a")) + "//- App/Open.swift\n" + asking(for: "Gone"))
  try workspace.write("//- App/Twins.swift\n#Preview(\"A\") { One() }\n#Preview(\"A\") { Two() }")
  try workspace.commit()
  return workspace
}

extension Fixture {
  /// `code File.swift:line`, or `code image.png`.
  fileprivate func narrowed(to files: String..., since: String? = nil) throws -> [String] {
    try request("stories/sync")
    return try ask(CheckRequest(files: files, since: since)).findings.map {
      "\($0.code) \($0.path.fileName)" + ($0.path.hasSuffix(".png") ? "" : ":\($0.location.range.start.line + 1)")
    }
  }
}

@Suite struct CheckSinceTests {
  @Test func oldFindingsStayOldWhereverTheirLinesMove() throws {
    let workspace = try project()
    try workspace.write("//- App/Twins.swift\n\n\n#Preview(\"A\") { Three() }\n\n#Preview(\"A\") { Four() }")
    try workspace.write("//- App/Open.swift\n\n" + asking(for: "Main", "Gone"))
    let result = workspace.command("check", "--since", "HEAD", "--strict")
    #expect(result.status == 0)
    #expect(result.output == "")
    #expect(result.errors.includes("Left out: 4 older findings, already in HEAD ("))
    #expect(workspace.command("check").status == 1)
  }

  @Test func oneFaultDoesNotPassForAnother() throws {
    let workspace = try project()
    try workspace.write("//- App/Open.swift\n" + asking(for: "Lost"))
    try workspace.writeTagTests(["Kept"])
    #expect(
      try workspace.narrowed(since: "HEAD") == ["storyboard-missing Open.swift:1", "snapshot-orphan testOther.1.png"])
  }

  @Test func ofEqualFindingsTheAddedOneIsNew() throws {
    let workspace = try project()
    try workspace.write(
      "//- App/Open.swift\nlet again = UIStoryboard(name: \"Gone\", bundle: nil)\n" + asking(for: "Gone"))
    #expect(try workspace.narrowed(since: "HEAD") == ["storyboard-missing Open.swift:1"])
  }

  @Test(arguments: ["mv", "git mv"])
  func filesAndFoldersMayMove(command: String) throws {
    let workspace = try project()
    try workspace.shell("\(command) App/Twins.swift App/Pair.swift; \(command) App Shop; \(command) Tests ShopTests")
    #expect(try workspace.check().count == 4)
    #expect(try workspace.narrowed(since: "HEAD") == [])
  }

  @Test func gitTellsOfARenamedFileWhoseFaultyLineChanged() throws {
    let workspace = try project()
    let filler = (1...20).map { "let number\($0) = \($0)\n" }.joined()
    try workspace.write("//- App/Open.swift\n" + filler + asking(for: "Gone"))
    try workspace.commit()
    try workspace.remove("App/Open.swift")
    try workspace.write("//- App/Show.swift\n" + filler + "let other = UIStoryboard(name: \"Gone\", bundle: nil)")
    try workspace.commit()
    #expect(try workspace.narrowed(since: "HEAD~1") == [])
  }

  @Test func eachMissingVariantCounts() throws {
    let workspace = try Fixture(
      """
      //- .stories.yaml
      snapshots: [{pattern: "Shots/{story}-{variant}.png", variants: [a, b, c]}]
      //- Tag.swift
      #Preview("One") { Tag() }
      #Preview("Two") { Tag() }
      //- Shots/{One-a,Two-a,Two-b}.png
      """)
    try workspace.commit()
    try workspace.move("Shots/Two-b.png", to: "Shots/One-b.png")
    #expect(try workspace.narrowed(since: "HEAD") == ["snapshot-missing Tag.swift:2"])
  }

  @Test func whatNoRevisionHasMakesNothingNew() throws {
    let workspace = try project()
    try workspace.write("//- .gitignore\n.stories.yaml\nKit\n//- .stories.yaml\nmisspelt: 1")
    try workspace.write("//- Kit/Kit.swift\n" + asking(for: "Nowhere"))
    try workspace.shell(
      """
      (cd Kit; git init -q; git add -A; git commit -qm Kit)
      git submodule --quiet add ./Kit Shared
      git config filter.lfs.clean "printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:\(sha256(Array("cut".utf8)))\\nsize 3\\n'; cat >/dev/null"
      echo 'testKept.1.png filter=lfs' > .gitattributes
      printf cut > \(images)/testKept.1.png
      """)
    try workspace.commit()
    try workspace.shell("touch -t 200001010000 \(images)/testKept.1.png")
    let codes = try workspace.check().map { "\($0.code) \($0.path.fileName)" }
    #expect(codes.contains("snapshot-corrupt testKept.1.png"))
    #expect(codes.contains("storyboard-missing Kit.swift"))
    #expect(codes.contains("config-unknown-key .stories.yaml"))
    #expect(try workspace.narrowed(since: "HEAD") == [])
  }

  @Test func theMistakesOfNewSettingsAreNew() throws {
    let workspace = try project()
    try workspace.write("//- .stories.yaml\nmisspelt: 1")
    #expect(try workspace.narrowed(since: "HEAD") == ["config-unknown-key .stories.yaml:1"])
  }

  @Test func threeDotsStartWhereTheBranchDid() throws {
    let workspace = try project()
    try workspace.shell("git branch topic; git rm -q App/Open.swift; git commit -qm Fix; git checkout -q topic")
    #expect(try workspace.narrowed(since: "main") == ["storyboard-missing Open.swift:1"])
    #expect(try workspace.narrowed(since: "main...") == [])
    #expect(workspace.command("check", "--since", "topic...main").status == 2)
  }

  @Test(arguments: ["text", "xcode", "github", "sarif"])
  func everyFormatFollows(format: String) throws {
    let workspace = try project()
    try workspace.write("//- App/New.swift\n" + asking(for: "Lost"))
    let result = workspace.command("check", "--since", "HEAD", "--format", format)
    #expect(result.status == 1)
    #expect(result.output.includes("Lost.storyboard"))
    #expect(!result.output.includes("Gone.storyboard"))
    #expect(result.errors.includes("4 older findings"))
  }

  @Test func aBadRevisionIsAMistakeOfUsage() throws {
    let result = try project().command("check", "--since", "mian")
    #expect(result.status == 2)
    #expect(result.errors.includes("There is no revision `mian`"))
    let plain = try Fixture(board("Main", scene("a")) + "//- Open.swift\n" + asking(for: "Gone"))
    #expect(plain.command("check", "--since", "HEAD").status == 2)
    try plain.shell("git init -q")
    #expect(plain.command("check", "--since", "HEAD").status == 1)
  }
}

@Suite struct CheckFilesTests {
  @Test func pathsStartAtTheCurrentFolderAndNeedNotBeIndexed() throws {
    let workspace = try project()
    try workspace.write("//- {README.md,App/Ope}\n")
    let result = workspace.command("check", "Open.swift", "../README.md", "/dev/null", in: "App")
    #expect(result.status == 1)
    #expect(result.output.pieces("\n").count == 1)
    #expect(result.errors.includes("Left out: 3 findings about other files."))
    #expect(workspace.command("check", "--strict", "Sources", "App/Ope").status == 0)
    #expect(workspace.command("check", ".", in: "App").output.includes("Twins.swift"))
    #expect(workspace.command("check", "..").output == workspace.command("check").output)
    #expect(workspace.error("stories/check", ["files": [1]])?.message == "`files[]` must be a string.")
  }

  @Test func aRelatedPlaceCounts() throws {
    let workspace = try Fixture(
      "//- App/{A,B}.swift\nextension TagStories { static func story_New() -> UIView { Tag() } }")
    #expect(try workspace.narrowed(to: "App/A.swift") == ["story-duplicate A.swift:1", "story-duplicate B.swift:1"])
  }

  @Test func anOrphanIsAboutItsFoldersTests() throws {
    let workspace = try project()
    #expect(try workspace.narrowed(to: "Tests/TagTests.swift") == ["snapshot-orphan testDead.1.png"])
    #expect(try workspace.narrowed(to: "Tests/TagTests.swift", since: "HEAD") == [])
  }

  @Test func theLastCommitTellsWhoseAnImageWas() throws {
    let workspace = try Fixture(
      """
      //- .stories.yaml
      snapshots: [{pattern: "Shots/{story}.png"}]
      //- A.swift
      #Preview("One") { Tag() }
      //- B.swift
      #Preview("Two") { Tag() }
      //- C.swift
      #Preview("Three") { Tag() }
      //- D.swift
      #Preview("Four") { Tag() }
      //- Shots/{One,Two,Three,Four}.png
      """)
    try workspace.commit()
    try workspace.remove("A.swift")
    try workspace.remove("Shots/Two.png")
    #expect(try workspace.narrowed(to: "A.swift") == ["snapshot-orphan One.png"])
    #expect(try workspace.narrowed(to: "Shots/Two.png") == ["snapshot-missing B.swift:1"])
    #expect(try workspace.narrowed(to: "C.swift") == [])
  }
}
