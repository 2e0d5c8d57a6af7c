import Basics
import SourceModel
import SwiftScan

/// The plan for giving a class or a suite of tests another name, with its file and its images. Making it changes nothing.
package struct TypeRename {
  private struct Mentions: Sendable {
    let bytes: [UInt8]
    var inCode: [Range<Int>] = []
    var inText: [TextRange] = []
    var isInString = false
  }

  package private(set) var changes = ChangeSet()
  /// Places that may name the old type, and are left as they are.
  package private(set) var doubts: [Finding.Related] = []
  /// Its file, afterwards.
  package let newPath: WorkspacePath

  private let type: TestTypeName
  private let name: String
  private let index: StoryIndex
  private var filesWithNameInString: [WorkspacePath] = []

  package init(
    _ type: TestTypeName, to name: String, in index: StoryIndex, files: any WorkspaceFiles, extractor: Extractor,
    evidence: some StoryEvidence
  ) throws(ChangeRefusal) {
    self.type = type
    self.name = name
    self.index = index
    newPath = type.path.stem == type.name ? type.path.parentFolder.appendingPath(name + ".swift") : type.path
    try refuseBadName()
    editMentions(in: files)
    guard changes.texts.contains(where: { $0.path == type.path }) else {
      throw ChangeRefusal("\(type.path) changed while it was read; try again.")
    }
    let moves = snapshotMoves(evidence: evidence)
    if !moves.isEmpty { try refuseSpeltOutFolder() }
    try refuseLoss(after: moves.filter { isImageName($0.from.fileName) }, extractor: extractor)
    changes.moves = (newPath == type.path ? [] : [ChangeSet.Move(from: type.path, to: newPath)]) + moves
  }

  /// The test target, or else the file's own module. A namesake outside it is another type.
  private var home: WorkspacePath { module(of: type.path, seenFrom: type.path) }

  private func refuseBadName() throws(ChangeRefusal) {
    guard name != type.name else { throw ChangeRefusal("\(type.name) has that name already.") }
    guard name.swiftName == name, name.unicodeScalars.allSatisfy(\.properties.isXIDContinue) else {
      throw ChangeRefusal("`\(name)` cannot be a type's name; use letters, digits and `_`.")
    }
    let rivals = index.lookups.tests.files(withType: name).filter { $0.declares(name) }.map(\.path)
    let namesakes = index.facts.sourcePaths.filter {
      newPath != type.path && $0 != type.path && $0.fileName.diskKey == newPath.fileName.diskKey
    }
    guard let taken = (rivals + namesakes).filter({ $0.isInside(home) }).min() else { return }
    throw ChangeRefusal("`\(name)` is taken by \(taken); choose another name.")
  }

  private mutating func editMentions(in files: any WorkspaceFiles) {
    let found = files.read(files.paths(of: .swift) + files.paths(of: .testPlan)) { [old = type.name] _, document in
      Self.mentions(of: old, in: document)
    }
    let declarations = index.testTypes(named: type.name).map(\.path)
    for (path, mentions) in found.sorted(by: { $0.key < $1.key }) {
      let meant = declarations.nearest(to: path, pathOf: { $0 })
      guard meant.contains(type.path) else { continue }
      var change = FileChange(path: path, old: mentions.bytes)
      for offsets in mentions.inCode where meant.count == 1 { change.replace(offsets, with: name) }
      if !change.isEmpty { changes.texts.append(change) }
      if mentions.isInString, path.fileExtension == "swift" { filesWithNameInString.append(path) }
      doubts += mentions.inText.map { Finding.Related(path: path, range: $0, message: "this may mean `\(type.name)`") }
    }
  }

  private static func mentions(of name: String, in document: Document) -> Mentions? {
    let bytes = document.bytes
    guard String(utf8: bytes).includes(name) else { return nil }
    var mentions = Mentions(bytes: bytes)
    for offsets in bytes.places(ofName: name) {
      guard let outline = document.outline, let token = outline.text.tokenIndex(at: offsets.lowerBound) else {
        mentions.inText.append(document.lines.range(offsets))
        continue
      }
      if outline.name(token) == name {
        mentions.inCode.append(offsets)
      } else {
        mentions.inText.append(document.lines.range(offsets))
        if outline.isStringPiece(token) { mentions.isInString = true }
      }
    }
    return mentions
  }

  /// Every file in the folders that are named after the type or its file, whether it has an owner or not.
  private func snapshotMoves(evidence: some StoryEvidence) -> [ChangeSet.Move] {
    let lookups = index.lookups
    let speller = TestSpeller(lookups: lookups)
    let new = speller.containers(name, in: newPath, likeliestFor: nil)
    let edited = changes.texts.map(\.path).filter { path in
      lookups.tests.file(at: path)?.facts.types.contains { $0.name == type.name } == true
    }
    let named = lookups.folders.all.map(\.path).filter { folder in
      lookups.testFolders[folder]?.files.contains { edited.contains($0.path) } == true
    }
    // A folder with nothing but text snapshots is in no index.
    let beside = type.path.parentFolder.appendingPath("__Snapshots__").appendingPath(type.path.stem)
    return (named + [beside]).uniqued().flatMap { folder in
      evidence.fileNames(in: folder).sorted().filter { !$0.hasPrefix(".") }.compactMap { fileName -> ChangeSet.Move? in
        let path = folder.appendingPath(fileName)
        let old = speller.containers(type.name, in: type.path, likeliestFor: Image(path: path))
        // Only the last level can be told from a folder of sources that has the same name.
        guard let moved = old.respell(path, as: new), moved != path else { return nil }
        return SnapshotRoot.parent(of: moved) == SnapshotRoot.parent(of: path) || !SnapshotRoot.contains(path)
          ? ChangeSet.Move(from: path, to: moved) : nil
      }
    }
  }

  /// A test that chooses its folder by a string or by a view would go on reading the old one.
  private func refuseSpeltOutFolder() throws(ChangeRefusal) {
    if let path = index.lookups.tests.fileNamingFoldersAfterValues {
      throw ChangeRefusal(
        "\(type.name) is not renamed, because \(path) may name the folder of its images after a view; rename it by hand."
      )
    }
    guard index.lookups.tests.choosesFolders, let path = filesWithNameInString.first else { return }
    throw ChangeRefusal(
      "\(type.name) is not renamed, because a string in \(path) may name the folder of its images; rename it by hand.")
  }

  private func refuseLoss(after moves: [ChangeSet.Move], extractor: Extractor) throws(ChangeRefusal) {
    let refusal = "\(type.name) is not renamed, because"
    if let clash = index.firstClash(among: moves) { throw ChangeRefusal("\(refusal) \(clash.to) exists already.") }
    var sources: [WorkspacePath: SourceFacts?] = [:]
    if newPath != type.path { sources.updateValue(nil, forKey: type.path) }
    for change in changes.texts {
      sources[change.path == type.path ? newPath : change.path] = extractor.facts(of: change.new)
    }
    let result = index.supposing(sources: sources).supposing(moves)
    let destinations = Dictionary(moves.map { ($0.from, $0.to) }) { first, _ in first }
    guard let lost = index.linkedImages.filter({ result.stories(showing: destinations[$0] ?? $0).isEmpty }).min() else {
      return
    }
    throw ChangeRefusal("\(refusal) \(lost) would lose its owner; rename it by hand, and record again.")
  }
}

/// A class or a suite of tests.
package struct TestTypeName {
  package let name: String
  package let path: WorkspacePath
}

extension StoryIndex {
  /// `text` is a type's name, or a file's path, `#` and the name.
  package func testTypes(named text: String) -> [TestTypeName] {
    let parts = text.cut(atLast: "#")
    let name = parts?.after ?? text
    let files = lookups.tests.files(withType: name).filter { file in
      file.declares(name) && (parts == nil || file.path.text == parts?.before)
        && file.facts.functions.contains(where: \.isTest)
    }
    return files.map { TestTypeName(name: name, path: $0.path) }
  }
}
