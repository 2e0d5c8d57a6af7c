import Basics
import Platform
import SourceModel
import StoryIndex
import SwiftScan

/// The sources of a workspace as they are now, also those that its index leaves out. Any thread may read them.
struct WorkTreeSources: Sendable {
  /// A folder that git ignores can be a whole build. The nearest entries are looked at first.
  private static let mostEntries = 20_000
  /// Builds and dependencies hold no tests of the project's own.
  private static let foreignFolders = ScopeRules.vendorFolders.union([
    "build", "Build", "SourcePackages", "checkouts", "xcuserdata",
  ])

  let extractor: Extractor
  let facts: [WorkspacePath: SourceFacts]
  /// The Swift files that are indexed.
  let paths: [WorkspacePath]
  /// The Swift files that an editor has open.
  let open: [WorkspacePath: [UInt8]]
  private let root: AbsolutePath
  /// Files and folders.
  private let leftOut: [WorkspacePath]
  private let missingTestClasses: Set<String>
  private let testsChooseFolders: Bool

  init(_ workspace: Analysis, root: AbsolutePath) {
    let indexer = workspace.indexer
    self.root = root
    extractor = indexer.extractor
    facts = indexer.facts.sources
    paths = indexer.files.paths(of: .swift)
    open = indexer.files.open.filter { workspace.kind(ofFile: $0.key) == .swift }.mapValues(\.bytes)
    missingTestClasses = Set(workspace.index.unownedImages.compactMap(\.missingClass))
    testsChooseFolders = workspace.index.testsChooseFolders
    leftOut =
      indexer.files.paths(of: .otherSource) + indexer.scope.ignoredFolders.union(indexer.scope.excluded).sorted()
  }

  func text(at path: WorkspacePath) -> [UInt8]? {
    open[path]
      ?? (try? FileSystem.read(root.appendingPath(path), limit: Document.sizeLimit)).flatMap { decodedText($0.bytes) }
  }

  /// What the files that the index leaves out say of these images.
  func evidence(on images: [WorkspacePath]) -> ImageEvidence {
    var evidence = ImageEvidence()
    var classes: Set<String> = []
    for path in unreadFiles() {
      guard ["swift", "m", "mm"].contains(path.fileExtension), let bytes = text(at: path) else { continue }
      if path.fileExtension == "swift" {
        let source = extractor.facts(of: bytes)
        if source.storyCount > 0 { evidence.unreadSources[path] = source }
      } else {
        classes.formUnion(Self.implementedClasses(in: String(utf8: bytes)))
      }
    }
    let ofObjectiveC = images.filter { classes.contains($0.parentFolder.fileName.lastName) }
    let declared = missingClassesInOtherCode()
    let ofSwift =
      declared.isEmpty ? [] : images.filter { $0.parentFolder.names.contains { declared.contains($0.lastName) } }
    evidence.ofUnreadClasses = Set(ofObjectiveC + ofSwift)
    return evidence
  }

  /// A subclass that only inherits its tests may stand in a file that shows no sign of any. So may a constant by which a
  /// renamed class keeps its folder.
  private func missingClassesInOtherCode() -> Set<String> {
    guard !missingTestClasses.isEmpty else { return [] }
    var found: Set<String> = []
    for path in paths {
      guard let bytes = text(at: path) else { continue }
      if !testsChooseFolders, let skim = Skim(bytes), missingTestClasses.isDisjoint(with: skim.types) { continue }
      let outline = Outline(TokenizedText(bytes))
      let classes = outline.declarations.filter { $0.keyword == .class }.map(outline.name(of:))
      found.formUnion(
        missingTestClasses.intersection(classes + (testsChooseFolders ? Self.pathNames(in: outline) : [])))
    }
    return found
  }

  /// The parts of its strings, between slashes and dots.
  private static func pathNames(in outline: Outline) -> [String] {
    outline.all.filter(outline.isStringPiece).flatMap { index in
      let text = outline.bytes[outline.offsets(of: index..<index + 1)]
      return text.split { $0.isASCII("/") || $0.isASCII(".") || $0.isASCII("\"") }.map { String(utf8: $0) }
    }
  }

  /// A category counts too, since it can add tests to a class of Swift.
  private static func implementedClasses(in text: String) -> [String] {
    text.lines.compactMap { line in
      let rest = line.withoutPrefix("@implementation ") ?? line.cut(atFirst: "SpecBegin(")?.after
      return rest.map { String($0.trimmed.prefix { $0.isLetter || $0.isNumber || $0 == "_" }) }
    }
  }

  private func unreadFiles() -> [WorkspacePath] {
    var files: [WorkspacePath] = []
    var pending = leftOut[...]
    var budget = Self.mostEntries
    while let path = pending.popFirst() {
      guard !path.fileName.hasPrefix("."), !Self.foreignFolders.contains(path.fileName) else { continue }
      let type = FileSystem.stamp(of: root.appendingPath(path))?.type
      if type == .file { files.append(path) }
      guard type == .folder, budget > 0, let entries = try? FileSystem.entries(of: root.appendingPath(path)) else {
        continue
      }
      budget -= entries.count
      pending += entries.map { path.appendingPath($0.name) }
    }
    return files
  }
}
