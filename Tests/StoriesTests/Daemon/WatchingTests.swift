import Basics
import Foundation
import StoryProtocol
import Testing

@testable import Platform
@testable import SourceModel
@testable import StoryDaemon

enum Source: CaseIterable {
  case inotify, poll, client

  static let available = allCases.filter { $0 != .inotify || Inotify.isAvailable }
  static let ofServer = available.filter { $0 != .client }
}

extension Fixture {
  func start(watchedBy source: Source) throws {
    let setting = source == .inotify ? "auto" : source == .poll ? "poll" : "off"
    try start(options: ["watch": setting.json, "storyEvents": true])
  }

  /// Lets the one source of changes under test do its work. A client names `paths`; the others need no help.
  func notice(_ source: Source, _ paths: String...) throws {
    switch source {
    case .inotify: server.handle(.watcherIsReady)
    case .poll: passTime()
    case .client:
      try notify(
        "workspace/didChangeWatchedFiles", ["changes": .array(paths.map { ["uri": uri($0).json, "type": 2] })])
    }
  }

  func passTime() { server.handle(.timeHasPassed(until: System.now + 60_000)) }
}

@Suite struct WatchingTests {
  @Test(arguments: Source.available)
  func savesByWriteAndByRenameAndDeletionsShow(source: Source) throws {
    let workspace = try Fixture("//- UI/A.swift\nfunc story_One() {}")
    try workspace.start(watchedBy: source)
    try workspace.write("//- UI/A.swift\nfunc story_Two() {}")
    try workspace.notice(source, "UI/A.swift")
    #expect(try workspace.titles() == ["A/Two"])
    try workspace.write("//- UI/.A.tmp\nfunc story_Six() {}")
    try workspace.move("UI/.A.tmp", to: "UI/A.swift")
    try workspace.notice(source, "UI/A.swift")
    #expect(try workspace.titles() == ["A/Six"])
    try workspace.remove("UI/A.swift")
    try workspace.notice(source, "UI/A.swift")
    #expect(try workspace.titles() == [])
  }

  @Test(arguments: Source.available)
  func newAndMovedFoldersAreFollowed(source: Source) throws {
    let workspace = try Fixture()
    let outside = try Fixture()
    try workspace.start(watchedBy: source)
    try workspace.write("//- n/m/A.swift\nfunc story_A() {}")
    try workspace.notice(source, "n/m/A.swift")
    #expect(try workspace.stories().map(\.path) == ["n/m/A.swift"])
    try workspace.move("n", to: "o")
    try workspace.notice(source, "n", "o")
    #expect(try workspace.stories().map(\.path) == ["o/m/A.swift"])
    try workspace.write("//- o/m/B.swift\nfunc story_B() {}")
    try workspace.notice(source, "o/m/B.swift")
    #expect(try workspace.titles() == ["A/A", "B/B"])
    try FileSystem.move(workspace.location("o"), to: outside.location("o"))
    try workspace.notice(source, "o")
    #expect(try workspace.titles() == [])
  }

  @Test(arguments: Source.available)
  func imagesSettingsAndIgnoreRulesAreWatchedToo(source: Source) throws {
    let workspace = try Fixture(tagProject + "//- B.swift\nfunc demo_B() {}")
    try workspace.start(watchedBy: source)
    let image = "\(tagFolder)/test_New__xs@3x.png"
    try workspace.write("//- " + image)
    try workspace.notice(source, image)
    #expect(try workspace.links().last == "Tag/New: default xs dark")
    try workspace.write("//- .stories.yaml\nstories: {functionPrefixes: [demo_]}")
    try workspace.notice(source, ".stories.yaml")
    #expect(try workspace.titles() == ["B/B"])
    try workspace.write("//- .gitignore\nB.swift")
    try workspace.notice(source, ".gitignore")
    #expect(try workspace.titles() == [])
  }

  @Test(arguments: Source.available)
  func unsavedTextOutranksTheDiskUntilItIsClosed(source: Source) throws {
    let workspace = try Fixture("//- A.swift\nfunc story_Disk() {}")
    try workspace.start(watchedBy: source)
    try workspace.open("A.swift", "func story_Typed() {}")
    try workspace.remove("A.swift")
    try workspace.notice(source, "A.swift")
    #expect(try workspace.titles() == ["A/Typed"])
    try workspace.write("//- A.swift\nfunc story_Back() {}")
    try workspace.close("A.swift")
    #expect(try workspace.titles() == ["A/Back"])
  }

  @Test(arguments: Source.available)
  func diagnosticsAndEventsFollowTheDiskUnasked(source: Source) throws {
    let workspace = try Fixture(tagProject)
    try workspace.start(watchedBy: source)
    workspace.passTime()
    let image = "\(tagFolder)/test_New__dark@3x.png"
    for content in [Array("broken".utf8), png()] {
      workspace.received = []
      try workspace.write(content, to: image)
      try workspace.notice(source, image)
      workspace.passTime()
      let published = workspace.sent("textDocument/publishDiagnostics").only
      #expect(published?["uri"].text == workspace.uri(image))
      #expect(published?["diagnostics"].elements.map { $0["code"] } == (content == png() ? [] : ["snapshot-corrupt"]))
      #expect(!workspace.sent("stories/didChange").isEmpty)
    }
  }

  @Test(arguments: Source.ofServer)
  func aDeletedRootIsReportedAndItsReturnIsNoticed(source: Source) throws {
    let workspace = try Fixture("//- A.swift\nfunc story_A() {}")
    try workspace.start(watchedBy: source)
    // Editors start the server in the root, which keeps the folder alive as this does.
    let holder = open(workspace.root, O_RDONLY)
    defer { close(holder) }
    try workspace.remove("")
    try workspace.notice(source)
    #expect(try workspace.titles() == [])
    #expect(try workspace.check().map(\.code) == ["file-skipped"])
    try workspace.write("//- B.swift\nfunc story_B() {}")
    workspace.passTime()
    #expect(try workspace.titles() == ["B/B"])
  }

  @Test(arguments: [true, false])
  func pollingIsRareOnceTheEditorWatches(isAccepted: Bool) throws {
    let workspace = try Fixture("//- A.swift\nfunc story_A() {}")
    let capabilities: JSON = ["workspace": ["didChangeWatchedFiles": ["dynamicRegistration": true]]]
    try workspace.start(capabilities: capabilities, options: ["watch": "poll"])
    workspace.send(.response(id: "stories-1", isAccepted ? .success(.null) : .failure(.failed("no"))))
    workspace.passTime()
    try workspace.write("//- A.swift\nfunc story_B() {}")
    workspace.server.handle(.timeHasPassed(until: System.now + 15_000))
    #expect(try workspace.titles() == [isAccepted ? "A/A" : "A/B"])
    workspace.passTime()
    #expect(try workspace.titles() == ["A/B"])
  }

  @Test func namesThatAreEqualAsStringsHideNoDeletion() throws {
    let workspace = try Fixture("//- Sub/Gone.swift\nfunc story_Gone() {}")
    for name in ["Caf\u{E9}", "Cafe\u{301}"] { close(creat(workspace.absolute(name + ".swift"), 0o644)) }
    #expect(try workspace.titles() == ["Gone/Gone"])
    try workspace.remove("Sub")
    try workspace.request("stories/sync")
    #expect(try workspace.titles() == [])
  }

  @Test(.enabled(if: Inotify.isAvailable))
  func anOverflowingQueueLosesNothing() throws {
    let workspace = try Fixture("//- A.swift\nfunc story_A() {}")
    try workspace.start(watchedBy: .inotify)
    let limit = try String(contentsOfFile: "/proc/sys/fs/inotify/max_queued_events", encoding: .utf8).trimmed
    for index in 0...min(limit.asNumber ?? 0, 100_000) { try workspace.write([], to: "\(index % 2).txt") }
    try workspace.write("//- New/B.swift\nfunc story_B() {}")
    #expect(try workspace.titles() == ["A/A", "B/B"])
    #expect(try workspace.status()["watcher"] == "inotify")
  }

  /// Edits, saves, renames and whole branches, after which the answers must be those of a fresh scan.
  @Test(arguments: Source.available, 0..<3)
  func randomChangesEndInTheSameAnswersAsAFreshScan(source: Source, seed: Int) throws {
    var random = Seeded(seed)
    let workspace = try Fixture(tagProject)
    try workspace.start(watchedBy: source)
    let folders = ["UI", "UI/Deep", "Other", "Branch"]
    let texts = [
      "class TagStories { static func story_New() -> UIView { A() } }", "protocol P: PreviewProvider {}", "",
      "struct A_Previews: P { static var previews: some View { A() } }", "#Preview { A() }",
    ]
    for step in 0..<120 {
      let folder = folders.randomElement(using: &random)!
      let other = folders.randomElement(using: &random)!
      var path = "\(folder)/\(Int.random(in: 0..<3, using: &random)).swift"
      let text = texts.randomElement(using: &random)!
      switch Int.random(in: 0..<9, using: &random) {
      case 0: try? workspace.remove(path)
      case 1: try? workspace.move(folder, to: other)
      case 2:
        try? workspace.remove(folder)
        try workspace.write("//- \(folder)/{0,1}.swift\n\(text)")
      case 3:
        try workspace.open(path, text)
        _ = try workspace.titles()
        try workspace.close(path)
      case 4:
        path = "\(tagFolder)/test_New__\(step % 3)@3x.png"
        try workspace.exists(path) ? workspace.remove(path) : workspace.write("//- " + path)
      case 5:
        path = ".gitignore"
        try workspace.write("//- .gitignore\n\(other)")
      default: try workspace.write("//- \(path)\n\(text)")
      }
      try workspace.notice(source, path, folder, other)
      guard step % 4 == 0 else { continue }
      for (method, command) in [("stories/list", "list"), ("stories/check", "check")] {
        let fresh = workspace.command(command, "--json", "--root", workspace.root).output
        try #require(try workspace.request(method).encodedText(pretty: true) + "\n" == fresh, "step \(step)")
      }
    }
  }
}
