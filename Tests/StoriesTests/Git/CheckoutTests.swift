import Basics
import StoryProtocol
import Testing

@testable import Platform
@testable import StoryIndex
@testable import StoryWorkspace

private let story = "\nfunc story_A() {}\n"

@Suite struct CheckoutTests {
  private let hiddenFiles =
    "//- .gitignore\nLogs/\n*.gen.swift\n//- {A,B.gen,C.gen,Logs/D,Logs/E,Logs/F/G}.swift" + story

  @Test(arguments: [
    ("", "true"), ("", "git add -fN Logs/F/G.swift"), ("", "git update-index --index-version 4"),
    ("", "git update-index --split-index"), ("--object-format=sha256", "git update-index --index-version 4"),
    ("--object-format=sha256", "git update-index --split-index"),
  ])
  func trackedFilesStayInEveryFormOfIndex(options: String, change: String) throws {
    let workspace = try Fixture(hiddenFiles)
    try workspace.shell("git init -q \(options); git add -f A.swift Logs/D.swift; \(change); git add -f B.gen.swift")
    let intended = change.includes("-fN") ? ["Logs/F/G"] : []
    #expect(try workspace.storyFiles() == ["A", "B.gen", "Logs/D"] + intended)
    #expect(try workspace.findings() == [])
  }

  @Test func aSparseIndexIsRead() throws {
    let workspace = try Fixture(hiddenFiles + "//- Far/H.swift" + story)
    try workspace.shell(
      "git init -q; git add -f Far Logs/D.swift; git commit -qm t; git sparse-checkout set --cone --sparse-index Logs")
    #expect(try workspace.storyFiles() == ["A", "Logs/D"])
    #expect(try workspace.findings() == [])
  }

  @Test func aDamagedIndexIsNamedAndMakesNoOrphan() throws {
    let workspace = try Fixture(
      """
      //- .gitignore
      Logs/
      //- Shop/Card.swift
      #Preview("One") { Tag() }
      #Preview("Two") { Tag() }
      //- Shop/Logs/Log.swift
      #Preview("Log") { Tag() }
      //- ShopTests/__Snapshots__/PreviewTests.generated/{Log,One,Two}.1.png
      """)
    try workspace.shell("git init -q")
    #expect(try workspace.ask(CheckRequest()).unknown.map(\.images) == [1])
    try workspace.shell("echo DIRC > .git/index")
    #expect(try workspace.check().map(\.code) == ["file-skipped"])
    try workspace.shell("rm .git/index; git add -Af")
    #expect(try workspace.findings() == [])
    #expect(try workspace.stories().count == 3)
  }

  @Test func aFolderThatIsNotTrustedGetsItsIgnoreFilesAlone() throws {
    let workspace = try Fixture(hiddenFiles + "//- Z.swift" + story)
    try workspace.shell("git init -q; git add -f B.gen.swift; echo Z.swift > .git/info/exclude")
    #expect(try workspace.start(options: ["git": false]).storyFiles() == ["A", "Z"])
  }

  @Test func noProgramOfTheRepositoryIsRun() throws {
    let workspace = try Fixture(hiddenFiles)
    try workspace.shell(
      """
      git init -q; git add -f B.gen.swift
      for key in core.fsmonitor core.pager pager.config pager.ls-files; do git config $key "touch '$PWD/ran'"; done
      """)
    #expect(try workspace.storyFiles() == ["A", "B.gen"])
    #expect(!workspace.exists("ran"))
  }

  @Test func anIncludedSettingChoosesTheExcludesFile() throws {
    let workspace = try Fixture("//- more\n[core]\nexcludesFile = rules\n//- rules\nB.swift\n//- {A,B}.swift" + story)
    try workspace.shell("git init -q; git config include.path ../more")
    #expect(try workspace.storyFiles() == ["A"])
  }

  @Test func theIndexIsNotReadUnlessARuleHidesWhatMatters() throws {
    let workspace = try Fixture("//- .gitignore\n*.log\nPods\n//- {A.swift,a.log,Pods/B.swift}" + story)
    try workspace.shell("git init -q; echo broken > .git/index")
    #expect(try workspace.storyFiles() == ["A"])
    #expect(try workspace.findings() == [])
  }

  @Test func ignoreCaseCountsForPatternsAndTrackedFiles() throws {
    let workspace = try Fixture("//- .gitignore\nbuild/\n//- {A,Build/B,Build/kept}.swift" + story)
    try workspace.shell("git init -q; git config core.ignoreCase true; git add -f Build/kept.swift")
    try workspace.move("Build/kept.swift", to: "Build/Kept.swift")
    #expect(try workspace.storyFiles() == ["A", "Build/Kept"])
  }

  @Test func worktreesAndClonesAreOutAndSubmodulesAreIn() throws {
    let library = try Fixture("//- {L,L.gen}.swift" + story)
    try library.shell("git init -q; git add -A; git commit -qm t")
    let workspace = try Fixture("//- .gitignore\nNew.swift\n//- {A,Own/B}.swift" + story)
    try workspace.shell(
      """
      git init -q; git add -A; git commit -qm t; git init -q Own
      git worktree add -q trees/fix; git add trees/fix; git clone -q "\(library.root)" Clone
      git submodule -q add "\(library.root)" Lib
      cp A.swift Lib/New.swift; cp A.swift Lib/Local.swift
      mkdir -p .git/modules/Lib/info; echo Local.swift > .git/modules/Lib/info/exclude
      """)
    #expect(try workspace.storyFiles() == ["A", "Lib/L", "Lib/L.gen", "Lib/New", "Own/B"])
  }

  @Test func aFolderOfClonesHoldsThemAll() throws {
    let workspace = try Fixture("//- {One/A,Two/B,Two/C}.swift" + story)
    try workspace.shell("git init -q One; git init -q Two; echo C.swift > Two/.git/info/exclude")
    #expect(try workspace.storyFiles() == ["One/A", "Two/B"])
  }

  @Test func aLinkedWorktreeSharesTheExcludesAndHasItsOwnIndex() throws {
    let workspace = try Fixture("//- A.swift" + story)
    try workspace.shell(
      """
      git init -q; git add -A; git commit -qm t; git worktree add -q fix; echo '[BC].swift' > .git/info/exclude
      cd fix; cp A.swift B.swift; cp A.swift C.swift; git add -f C.swift
      """)
    #expect(try workspace.start(roots: ["fix"]).storyFiles() == ["A", "C"])
  }

  @Test(arguments: [("/ios/App/B.swift", ["A"]), ("*", ["A", "B", "C"]), ("B.*\n!C.swift", ["A"])])
  func rulesAboveTheRootCountUnlessTheyHideIt(rules: String, expected: [String]) throws {
    let workspace = try Fixture(
      "//- .gitignore\n\(rules)\n//- ios/.gitignore\nApp/C.swift\n//- ios/App/{A,B,C}.swift" + story)
    try workspace.shell("git init -q")
    #expect(try workspace.start(roots: ["ios/App"]).storyFiles() == expected)
  }

  @Test(arguments: Source.ofServer)
  func aRunningServerFollowsGit(source: Source) throws {
    let workspace = try Fixture("//- .gitignore\nLogs/\n//- {A,B,Logs/C}.swift" + story)
    try workspace.start(watchedBy: source)
    let steps = [
      ("git init -q; git add A.swift; git commit -qm t", "A B"), ("git add -f Logs", "A B Logs/C"),
      ("echo b.swift >> .git/info/exclude; git config core.ignoreCase true", "A Logs/C"),
      ("git config core.ignoreCase false", "A B Logs/C"), ("git worktree add -q fix", "A B Logs/C"),
      ("rm fix/.git", "A B Logs/C fix/A"), ("git init -q fix", "A B Logs/C"), ("git rm -qr --cached Logs", "A B"),
      ("git config core.excludesFile .later/rules", "A B"), ("mkdir .later; echo B.swift > .later/rules", "A"),
    ]
    for (script, expected) in steps {
      try workspace.shell(script)
      try workspace.notice(source)
      #expect(try workspace.storyFiles() == expected.pieces(" "), "\(script)")
    }
  }

  @Test(arguments: Source.ofServer)
  func theMoveOfAFolderAboveTheRootIsNoticed(source: Source) throws {
    let workspace = try Fixture("//- a/b/root/Old.swift" + story)
    try workspace.start(options: ["watch": source == .poll ? "poll" : "auto"], roots: ["a/b/root"])
    #expect(try workspace.storyFiles() == ["Old"])
    try workspace.move("a", to: "moved")
    try workspace.write("//- a/b/root/New.swift" + story)
    try workspace.notice(source)
    #expect(try workspace.storyFiles() == ["New"])
  }
}
