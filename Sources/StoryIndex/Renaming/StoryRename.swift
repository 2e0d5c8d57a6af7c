import Basics
import SourceModel

/// The plan for giving a story another name, and its images theirs. Making it changes nothing.
package struct StoryRename {
  /// These would show that the new name does harm.
  private static let harmfulCodes: Set<Finding.Code> = [
    .storyDuplicate, .snapshotCollision, .snapshotMissing, .snapshotOrphan,
  ]

  package private(set) var changes = ChangeSet()
  /// The story under its new name.
  package private(set) var renamed: Story
  /// Places that may name the old function, and are left as they are.
  package private(set) var doubts: [Finding.Related] = []

  private let story: Story
  private let index: StoryIndex

  package init(
    _ story: Story, to name: String, in index: StoryIndex, document: Document, files: any WorkspaceFiles,
    extractor: Extractor, evidence: some StoryEvidence
  ) throws(ChangeRefusal) {
    self.story = story
    self.index = index
    renamed = story
    guard !Sanitizer.words(name).isEmpty else {
      throw ChangeRefusal("`\(name)` would leave nothing in a file's name; give a name with a letter or a digit.")
    }
    let edit = try NameEdit(of: story, to: name, in: document, index: index)
    let declaration = try declaration(among: edit, extractor: extractor)
    guard declaration.new != declaration.old else { throw ChangeRefusal("\(story.title) has that name already.") }
    changes.texts = [declaration]
    if let function = edit.function {
      let mentions = try FunctionMentions(of: function, story: story, declaration: declaration, in: files)
      changes.texts = mentions.changes
      doubts = mentions.doubts
    }
    let texts = Dictionary(changes.texts.map { ($0.path, $0.new) }) { first, _ in first }
    let edited = index.supposing(texts, extractor: extractor)
    try chooseMoves(for: edited)
    changes.moves += index.companions(of: changes.moves, evidence: evidence)
  }

  /// The first edit that gives the story the new name, and not some other text in it.
  private func declaration(among edit: NameEdit, extractor: Extractor) throws(ChangeRefusal) -> FileChange {
    guard story.kind != .test || edit.candidates.count > 1 else {
      if let only = edit.candidates.first { return only }
      throw ChangeRefusal("The name of \(story.title) is not written out in its code; change it there by hand.")
    }
    for candidate in edit.candidates {
      let edited = index.supposing([candidate.path: candidate.new], extractor: extractor)
      if edited.counterpart(of: story)?.name == edit.expectedName { return candidate }
    }
    throw ChangeRefusal("The name of \(story.title) comes from other code; change it there by hand.")
  }

  private mutating func chooseMoves(for edited: StoryIndex) throws(ChangeRefusal) {
    var firstHarm: String?
    for moves in try possibleMoves(for: edited) {
      if let clash = index.firstClash(among: moves) {
        let isShift = moves.contains { $0.from == clash.to }
        firstHarm =
          firstHarm
          ?? (isShift
            ? "the numbers of other images would shift; name the last story first" : "\(clash.to) exists already")
        continue
      }
      let result = edited.supposing(moves)
      if let harm = harm(in: result, after: moves) {
        firstHarm = firstHarm ?? harm
        continue
      }
      changes.moves = moves
      renamed = result.counterpart(of: story) ?? story
      return
    }
    throw ChangeRefusal("\(story.title) is not renamed, because \(firstHarm ?? "its images cannot follow").")
  }

  /// The likeliest first.
  private func possibleMoves(for edited: StoryIndex) throws(ChangeRefusal) -> [[ChangeSet.Move]] {
    if let test = index.test(of: story), let renamedTest = edited.test(of: story) {
      let namesakes = edited.lookups.tests.file(at: test.path)?.functions.filter { $0.fullName == renamedTest.fullName }
      guard namesakes?.count == 1 else {
        throw ChangeRefusal("\(renamedTest.fullName) exists already; choose another name.")
      }
      let images = index.images(recordedBy: test)
      if let stray = unknownImage(namedAfter: test, outside: Set(images.map(\.parentFolder))) {
        throw ChangeRefusal(
          "\(story.title) is not renamed, because it may write \(stray) too, which would be left behind; "
            + "remove that if it is dead, or else rename the test by hand and record it again.")
      }
      for image in images {
        guard let helper = index.lookups.tests.helper(writing: Image(path: image).testName) else { continue }
        throw ChangeRefusal("`\(helper)` writes \(image.fileName) too; give it a name of its own first.")
      }
      let moves = index.moves(of: images, from: .test(test), to: edited.spellings(of: .test(renamedTest)))
      try refusePinnedImages(among: moves, of: test)
      return [moves]
    }
    guard let renamed = edited.counterpart(of: story) else { return [] }
    if story.kind != .test,
      edited.stories(in: story.path).contains(where: { $0 != renamed && $0.title == renamed.title })
    {
      throw ChangeRefusal("\(renamed.title) exists already; choose another name.")
    }
    // The numbers of its siblings may depend on its name.
    let siblings = story.kind == .test ? [] : index.stories(in: story.path).filter { $0.kind != .test }
    let following = siblings.flatMap { sibling -> [ChangeSet.Move] in
      guard let counterpart = edited.counterpart(of: sibling) else { return [] }
      return index.moves(
        of: sibling.snapshots.map(\.path), from: .story(sibling), to: edited.spellings(of: .story(counterpart)))
    }
    // A test's own code decides whether a story's name is in its images' names.
    let staying = following.filter { !index.isWrittenByATest($0.from) }
    // Links ignore case, so they would not miss a change of that alone.
    let isRespelt = Sanitizer.words(story.name) == Sanitizer.words(renamed.name)
    return isRespelt ? [following, staying] : [staying, following]
  }

  /// A test that passes an image's name would go on reading the old one.
  private func refusePinnedImages(among moves: [ChangeSet.Move], of test: Test) throws(ChangeRefusal) {
    let pinned = index.lookups.tests.pinnedNames(of: test.function)
    guard let move = moves.first(where: { pinned.contains(where: Sanitizer.folded($0.from.stem).hasPrefix) }) else {
      return
    }
    throw ChangeRefusal(
      "\(story.title) is not renamed, because an argument in its code may name \(move.from.fileName); rename it by hand."
    )
  }

  /// A subclass or a helper that cannot be followed may write a test's images to another folder too.
  private func unknownImage(namedAfter test: Test, outside ownFolders: Set<WorkspacePath>) -> WorkspacePath? {
    let start = Sanitizer.words(test.functionName) + "-"
    let others = index.unownedImages.filter {
      !ownFolders.contains($0.path) && !index.lookups.hasObjectiveC(named: $0.path.fileName)
    }
    return others.flatMap(\.unknown).first { (Sanitizer.words(Image(path: $0).name) + "-").hasPrefix(start) }
  }

  /// What would be worse than it is, in words that follow "because".
  private func harm(in result: StoryIndex, after moves: [ChangeSet.Move]) -> String? {
    let destinations = Dictionary(moves.map { ($0.from, $0.to) }) { first, _ in first }
    let after = result.stories.grouped { StoryKey($0) }
    for old in index.stories {
      let wanted = Dictionary(old.snapshots.map { (destinations[$0.path] ?? $0.path, $0.variant) }) { first, _ in first
      }
      let snapshots = after[StoryKey(old)]?.first?.snapshots ?? []
      let found = Dictionary(snapshots.map { ($0.path, $0.variant) }) { first, _ in first }
      if let lost = wanted.keys.filter({ found[$0] == nil }).min() {
        let advice =
          old == story ? "rename it by hand and record it again" : "name that story first, or choose another name"
        return "\(old.title) would lose \(lost.fileName); \(advice)"
      }
      if let gained = found.keys.filter({ wanted[$0] == nil }).min() {
        return "\(old.title) would take over \(gained.fileName); choose another name"
      }
      // A test may put its own name into a variant.
      let mayChangeVariants = old.isDynamic || old == story && story.kind == .test
      if !mayChangeVariants, found != wanted { return "the variants of \(old.title) would change; choose another name" }
    }
    return newFinding(in: result).map { "it would bring a new finding: \($0.message.dropping("."))" }
  }

  private func newFinding(in result: StoryIndex) -> Finding? {
    let before = Self.findings(in: index).grouped { FindingPlace($0) }
    let after = Self.findings(in: result)
    let counts = after.grouped { FindingPlace($0) }.mapValues(\.count)
    return after.first { counts[FindingPlace($0), default: 0] > before[FindingPlace($0)]?.count ?? 0 }
  }

  private static func findings(in index: StoryIndex) -> [Finding] {
    let findings = StoryChecker(index).findings(evidence: NoEvidence())
    return findings.filter { harmfulCodes.contains($0.code) }.sorted { $0.isListed(before: $1) }
  }
}

/// What a rename leaves as it is.
private struct StoryKey: Hashable {
  let path: WorkspacePath
  let origin: Story.Origin
  let isDynamic: Bool

  init(_ story: Story) {
    path = story.path
    origin = story.origin
    isDynamic = story.isDynamic
  }
}

private struct FindingPlace: Hashable {
  let code: Finding.Code
  let path: WorkspacePath

  init(_ finding: Finding) {
    code = finding.code
    path = finding.path
  }
}

/// Two linkings are compared by names alone.
private struct NoEvidence: StoryEvidence {
  func skippedTests() -> SkippedTests { SkippedTests(merging: []) }
  func fileNames(in folder: WorkspacePath) -> [String] { [] }
}
