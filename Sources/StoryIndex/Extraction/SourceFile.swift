import Basics
import Incremental
import SwiftScan

/// A Swift file as linking sees it. It stays the same object while edits only move things.
final class SourceFile: Located {
  let path: WorkspacePath
  private let facts: SourceFacts
  /// Nil if it has no tests. Like `hidesCode`, this reads a file that was only skimmed.
  private(set) lazy var testFile = TestFile(facts.tests.facts, at: path, isGenerated: linkable.isGenerated)

  init(_ facts: SourceFacts, at path: WorkspacePath) {
    self.path = path
    self.facts = facts
  }

  var linkable: SourceFacts.Linkable { facts.linkable }

  var skim: Skim? { facts.skim }

  var hidesCode: Bool { facts.tests.hidesCode }

  /// Whether linking would find the same in another version of the file.
  func links(like new: SourceFacts) -> Bool {
    linkable == new.linkable && facts.tests.facts == new.tests.facts && hidesCode == new.tests.hidesCode
  }

  static func readTests(of files: some Sequence<SourceFile>) { SourceFacts.readTests(of: files.lazy.map(\.facts)) }
}
