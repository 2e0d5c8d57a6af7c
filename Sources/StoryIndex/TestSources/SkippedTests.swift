import Basics

/// The tests that a scheme, a test plan or a project generator leaves out. They record nothing, and miss nothing.
package struct SkippedTests: Sendable {
  /// `TagTests` for a whole type, and `TagTests/testTag` for one test.
  private var names: Set<String> = []

  /// Every one of these formats lists names after a key `skippedTests`, so none needs a parser of its own. Taking a
  /// few other words for names can only hold back a warning.
  package init(_ bytes: [UInt8]) {
    let text = String(utf8: bytes).replacingAll("\\/", with: "/")
    // A scheme spells the key with a capital.
    guard let list = text.replacingAll("SkippedTests", with: "skippedTests").cut(atFirst: "skippedTests")?.after else {
      return
    }
    let words = list.utf8.split { !($0.isLetter || $0.isDigit || $0.isASCII("_") || $0.isASCII("/") || !$0.isASCII) }
    names = Set(words.map { String(utf8: $0) })
  }

  package init(merging files: some Sequence<SkippedTests>) { names = Set(files.flatMap(\.names)) }

  /// Whether a Swift file describes a Tuist project, and so can list skipped tests.
  package static func isManifest(_ path: WorkspacePath) -> Bool {
    ["Project.swift", "Workspace.swift"].contains(path.fileName) || path.text.includes("ProjectDescriptionHelpers/")
  }

  func contains(_ test: Test) -> Bool {
    names.contains(test.fullName) || test.function.owner.map(names.contains) == true
  }
}
