import Basics
import Foundation
import SourceModel
import Testing

@testable import Platform
@testable import StoryWorkspace

private let files = "//- App/Main.swift\nscene\n//- Other.swift\nMain\n//- Old/{dead,moved}.png"

/// Moves a line from one file to a new one, as a split does, and empties a folder.
private var changes: ChangeSet {
  var main = FileChange(path: "App/Main.swift", old: Array("scene\n".utf8))
  main.remove(0..<5)
  var other = FileChange(path: "Other.swift", old: Array("Main\n".utf8))
  other.replace(0..<4, with: "Pay")
  return ChangeSet(
    texts: [main, other, FileChange(path: "App/Pay.strings", new: Array("scene\n".utf8))],
    moves: [ChangeSet.Move(from: "Old/moved.png", to: "App/moved.png")], removals: ["Old/dead.png"])
}

extension Fixture {
  fileprivate var writer: ChangeWriter { ChangeWriter(in: DiskFolder(AbsolutePath(root))) }

  /// The files as a kill at this moment would leave them.
  fileprivate func copy() throws -> Fixture {
    let copy = try Fixture()
    for case (let path, let bytes?) in try everything() { try copy.write(bytes, to: path) }
    return copy
  }

  fileprivate var hasScene: Bool { ["App/Main.swift", "App/Pay.strings"].contains { (try? read($0)) == "scene\n" } }

  /// The message of the refusal, if `atStep` brings one about. It is given the number of each step.
  fileprivate func writeChanges(atStep: @escaping (Int) throws -> Void) -> String? {
    var writer = writer
    var step = 0
    writer.willStep = {
      step += 1
      try atStep(step)
    }
    do {
      try writer.write(changes)
      return nil
    } catch {
      return (error as? ChangeRefusal)?.message ?? "\(error)"
    }
  }
}

@Suite struct ChangeWriterTests {
  private let before: [String: [UInt8]?]
  private let after: [String: [UInt8]?]
  /// One for each step of a whole change.
  private let killed: [Fixture]

  init() throws {
    let workspace = try Fixture(files)
    before = try workspace.everything()
    var copies: [Fixture] = []
    #expect(workspace.writeChanges { _ in copies.append(try workspace.copy()) } == nil)
    after = try workspace.everything()
    killed = copies
  }

  private func halfChanged() throws -> Fixture {
    try #require(killed.first { (try? $0.read("App/Main.swift")) == "\n" })
  }

  @Test func aWholeChangeLeavesNothingElse() {
    #expect(Set(after.keys) == ["App", "App/Main.swift", "App/Pay.strings", "App/moved.png", "Other.swift"])
    #expect(after["Other.swift"] == Array("Pay\n".utf8))
  }

  @Test func afterAKillAtAnyStepNothingIsLostAndTheChangeIsUndone() throws {
    #expect(killed.count > changes.texts.count * 2)
    for workspace in killed {
      #expect(workspace.hasScene)
      #expect(workspace.command("recover", "--write").status == 0)
      #expect(try workspace.everything() == before)
      try workspace.writer.write(changes)
      #expect(try workspace.everything() == after)
    }
  }

  @Test func aKillWhileUndoingIsUndoneToo() throws {
    let workspace = try #require(killed.last)
    var copies: [Fixture] = []
    var writer = workspace.writer
    writer.willStep = { copies.append(try workspace.copy()) }
    #expect(try writer.undoInterrupted()?.count == 5)
    for copy in copies {
      #expect(copy.hasScene)
      _ = try copy.writer.undoInterrupted()
      #expect(try copy.everything() == before)
    }
  }

  @Test func aFailureAtAnyStepChangesNothing() throws {
    for failing in 1...killed.count {
      let workspace = try Fixture(files)
      let message = workspace.writeChanges { if $0 == failing { throw SystemError(ENOSPC) } }
      #expect(message?.includes("no space left on device. No file was changed.") == true)
      #expect(try workspace.everything() == before)
    }
  }

  @Test func aRollbackThatFailsIsNotCalledNoChange() throws {
    var halfMade = 0
    for failing in 1...killed.count {
      let workspace = try Fixture(files)
      let message = try #require(workspace.writeChanges { if $0 >= failing { throw SystemError(EIO) } })
      if message.includes("recover --write") {
        halfMade += 1
        #expect(!message.includes("No file was changed"))
        #expect(workspace.hasScene)
        workspace.command("recover", "--write")
      }
      #expect(try workspace.everything() == before)
    }
    #expect(halfMade >= changes.texts.count)
  }

  @Test func anEditByAnotherAtAnyStepIsNeverOverwritten() throws {
    for editing in 1...killed.count {
      let workspace = try Fixture(files)
      _ = workspace.writeChanges { if $0 == editing { try workspace.write("//- Other.swift\ntheir edit") } }
      #expect(try workspace.read("Other.swift") == "their edit\n")
      #expect(workspace.hasScene)
    }
  }

  @Test func anInterruptionIsReportedAndStopsPlans() throws {
    let workspace = try halfChanged()
    let state = try workspace.everything()
    #expect(try workspace.findings() == ["change-interrupted list.json:1"])
    #expect(workspace.command("recover").output == "App/Pay.strings\nApp/Main.swift\n")
    let split = workspace.command("storyboard", "split", "Main", "--scenes", "a", "--into", "B")
    #expect(split.errors.includes("recover --write"))
    #expect(try workspace.everything() == state)
    workspace.command("storyboard", "split", "Main", "--scenes", "a", "--into", "B", "--write")
    #expect(try workspace.everything() == before)
  }

  @Test func workDoneSinceAKillIsKept() throws {
    let workspace = try halfChanged()
    try workspace.write("//- App/Main.swift\nlater work")
    let state = try workspace.everything()
    let result = workspace.command("recover", "--write")
    #expect(result.status == 1)
    #expect(result.errors.includes("App/Main.swift was as in .stories-change/1.old"))
    #expect(try workspace.everything() == state)
  }

  @Test func twoWritersDoNotMeet() throws {
    let workspace = try Fixture(files)
    var second: String?
    #expect(workspace.writeChanges { _ in second = workspace.writeChanges { _ in } } == nil)
    #expect(second?.includes("Another stories-lsp") == true)
    #expect(try workspace.everything() == after)
  }

  @Test func generatedCodeKeepsTheStoriesOfAnUnreadFile() throws {
    let workspace = try Fixture("//- {A,B}.swift\nfunc story_One() -> UIView { UIView() }")
    try workspace.write("//- B.swift\nfunc story_Two() -> UIView { UIView() }")
    #expect(workspace.command("generate", "registry", "--out", "Made").status == 0)
    let whole = try workspace.read("Made/StoryRegistry.swift")
    try workspace.makeUnreadable("B.swift")
    let result = workspace.command("generate", "registry", "--out", "Made")
    #expect(result.status == 1)
    #expect(result.errors.includes("B.swift: warning: not read"))
    #expect(try workspace.read("Made/StoryRegistry.swift") == whole)
  }
}
