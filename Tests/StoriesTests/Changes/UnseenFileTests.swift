import Basics
import Foundation
import StoryProtocol
import Testing

@testable import Platform

/// The ways to keep a tracked folder out of sight.
enum Hiding: CaseIterable {
  case sparse, sparseIndex, link, submodule

  var word: String { self == .link ? "symbolic link" : self == .submodule ? "submodule" : "sparse checkout" }
}

extension Fixture {
  /// `folder` lies in `repo`, which becomes a checkout.
  fileprivate func hide(_ folder: String, by hiding: Hiding) throws {
    let commit = "git init -q; git add -A; git commit -qm All"
    switch hiding {
    case .sparse:
      try shell("cd repo; \(commit); git sparse-checkout set --no-cone '/*' '!/\(folder)/'")
    case .sparseIndex:
      let kept =
        "$(git ls-tree -r -d --name-only HEAD | grep -v -e '^\(folder)' -e '^\(WorkspacePath(folder).parentFolder)$')"
      try shell("cd repo; \(commit); git sparse-checkout set --cone --sparse-index \(kept)")
    case .link:
      try shell("mv repo/\(folder) away; ln -s \"$PWD/away\" repo/\(folder); cd repo; \(commit)")
    case .submodule:
      try shell(
        """
        mv repo/\(folder) away; (cd away; \(commit)); away=$PWD/away; cd repo; git init -q
        git submodule -q add "$away" \(folder); \(commit); git submodule -q deinit --all
        """)
    }
    try #require(FileSystem.stamp(of: location("repo/" + folder))?.type != .folder || hiding == .submodule)
  }

  fileprivate func expectRefusal(_ hiding: Hiding, of run: () -> (status: Int32, output: String, errors: String)) throws
  {
    let before = try everything()
    let result = run()
    #expect(result.status == 1)
    #expect(result.errors.includes(hiding.word), "\(result.errors)")
    #expect(try everything() == before)
  }
}

@Suite struct UnseenFileTests {
  private let previews = """
    //- repo/App/Tag.swift
    #Preview("Old") { Tag() }
    //- repo/AppTests/__Snapshots__/PreviewTests.generated/Old.1.png
    //- repo/Docs/Guide/logo.png
    """

  @Test(arguments: Hiding.allCases)
  func aRenameDoesNotStrandImages(hiding: Hiding) throws {
    let workspace = try Fixture(previews)
    try workspace.hide("AppTests/__Snapshots__", by: hiding)
    try workspace.expectRefusal(hiding) { workspace.command("rename", "Old", "New", "--write", in: "repo") }
  }

  @Test(arguments: Hiding.allCases)
  func otherFoldersOutOfSightStopNothing(hiding: Hiding) throws {
    let workspace = try Fixture(previews)
    try workspace.hide("Docs/Guide", by: hiding)
    #expect(workspace.command("rename", "Old", "New", "--write", in: "repo").errors.includes("moved 1 file"))
  }

  @Test(arguments: ["testTwo.1.png", "testOne.2.png", "testOne.1.txt"])
  func aSingleFileThatIsLeftOutStopsARename(name: String) throws {
    let workspace = try recordedTags("One")
    try workspace.write("//- Tests/__Snapshots__/TagTests/\(name)")
    try workspace.commit()
    try workspace.shell("git sparse-checkout set --no-cone '/*' '!\(name)'")
    try workspace.expectRefusal(.sparse) { workspace.command("rename", "One", "Two", "--write") }
  }

  @Test(arguments: Hiding.allCases)
  func aTestOrAReferenceThatIsOutOfSightIsExplained(hiding: Hiding) throws {
    let workspace = try recordedTags("One", under: "repo/")
    try workspace.write(Drawing().png(), to: "failures/TagTests/testOne.1.png")
    try workspace.hide("Tests/__Snapshots__", by: hiding)
    try workspace.expectRefusal(hiding) { workspace.command("accept", "../failures", "--write", in: "repo") }
    try workspace.expectRefusal(hiding) { workspace.command("rename", "testOne", "Two", "--write", in: "repo") }
  }

  @Test(arguments: Hiding.allCases)
  func aSplitDoesNotStrandTranslations(hiding: Hiding) throws {
    let workspace = try Fixture(
      board("repo/App/Base.lproj/Main", initial: "a", scene("a", segue("go", to: "b")), scene("b", as: "Pay"))
        + "//- repo/App/fr.lproj/Main.strings\n\"b.title\" = \"Payer\";")
    try workspace.hide("App/fr.lproj", by: hiding)
    try workspace.expectRefusal(hiding) {
      workspace.command("storyboard", "split", "Main", "--scenes", "Pay", "--into", "Pay", "--write", in: "repo")
    }
  }

  @Test func aSplitMovesNoSceneToAFileThatGitIgnores() throws {
    let workspace = try Fixture(
      board("Main", initial: "a", scene("a", segue("go", to: "b")), scene("b", as: "Pay")) + "//- .gitignore\nPay*")
    try workspace.commit()
    let refusal = workspace.command("storyboard", "split", "Main", "--scenes", "Pay", "--into", "Pay", "--write")
    #expect(refusal.status == 1 && refusal.errors.includes("would ignore Pay.storyboard"))
    #expect(workspace.command("storyboard", "split", "Main", "--scenes", "Pay", "--into", "Buy", "--write").status == 0)
  }

  @Test func aSplitDoesNotTakeTheNameOfAFileThatIsLeftOut() throws {
    let workspace = try Fixture(
      board("Main", initial: "a", scene("a", segue("go", to: "b")), scene("b", as: "Pay")) + board("PAY", scene("c")))
    try workspace.commit()
    try workspace.shell("git sparse-checkout set --no-cone '/*' '!PAY.storyboard'")
    try workspace.expectRefusal(.sparse) {
      workspace.command("storyboard", "split", "Main", "--scenes", "Pay", "--into", "Pay", "--write")
    }
    #expect(workspace.command("storyboard", "split", "Main", "--scenes", "Pay", "--into", "Buy", "--write").status == 0)
  }

  @Test func aReplacedFileKeepsItsModeAndOwner() throws {
    let workspace = try Fixture("//- Tag.swift\n#Preview(\"Old\") { Tag() }")
    let path = workspace.absolute("Tag.swift")
    // Only root can give a file away.
    _ = chown(path, 1234, 4321)
    chmod(path, 0o2754)
    func ownership() throws -> [Int?] {
      let attributes = try FileManager.default.attributesOfItem(atPath: path)
      return [.ownerAccountID, .groupOwnerAccountID, .posixPermissions].map { (attributes[$0] as? NSNumber)?.intValue }
    }
    let before = try ownership()
    #expect(workspace.command("rename", "Old", "New", "--write").status == 0)
    #expect(try ownership() == before)
  }

  @Test(arguments: Source.available)
  func aLinkedPrefireFileIsFollowedAndWatched(source: Source) throws {
    let workspace = try Fixture(
      """
      //- Shared/prefire.yml
      test_configuration:
        snapshot_devices: [Kiosk]
      //- Kit/Tag.swift
      #Preview("One") { Tag() }
      //- Kit/Tests/__Snapshots__/PreviewTests.generated/One-Kiosk.1.png
      """)
    try workspace.link("Kit/.prefire.yml", to: "../Shared/prefire.yml")
    try workspace.start(watchedBy: source)
    #expect(try workspace.links() == ["Tag/One: Kiosk"])
    #expect(try workspace.findings() == [])
    try workspace.write("//- Shared/prefire.yml\ntest_configuration:")
    try workspace.notice(source, "Shared/prefire.yml")
    #expect(try workspace.links() == ["Tag/One:"])
  }
}
