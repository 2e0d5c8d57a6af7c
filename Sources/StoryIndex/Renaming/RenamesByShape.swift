import Basics
import SourceModel

/// Finds renames by the images alone: in one folder, one name lacks its images and one set of orphans has their shape.
struct RenamesByShape {
  /// The name of a file that is looked for, around the part that a story or a test gives it.
  private struct Shape: Hashable {
    let before: String
    /// It may hold a `*`.
    let after: String
  }

  /// A story or a test that lacks images.
  private struct Gap {
    let title: String
    let path: WorkspacePath
    let range: TextRange
    let spelling: String
    var shapes: Set<Shape> = []
  }

  /// With more than this many on both sides, no pair would be the only one, and trying them all is slow.
  private static let mostPairs = 10_000

  private(set) var all: [PastRename] = []
  private let index: StoryIndex

  init(_ index: StoryIndex) {
    self.index = index
    for claim in index.faultsOfStories.map(\.claim) where !claim.orphans.isEmpty {
      let gaps = gaps(for: claim.expected)
      let orphans = claim.orphans.map(\.image)
      if gaps.count * orphans.count <= Self.mostPairs { pair(gaps, with: orphans, in: claim) }
    }
  }

  private func gaps(for expectations: [Expectation]) -> [Gap] {
    var gaps: [String: Gap] = [:]
    for expectation in expectations {
      guard let fileName = expectation.fileName.map({ WorkspacePath($0).fileName }) else { continue }
      for gap in namers(of: expectation) {
        guard let cut = fileName.cuts(aroundWord: gap.spelling).last else { continue }
        gaps["\(gap.path) \(gap.title)", default: gap].shapes.insert(Shape(before: cut.before, after: cut.after))
      }
    }
    return gaps.sorted { $0.key < $1.key }.map(\.value)
  }

  /// Those whose names may be in the file's, each in the spelling that is there.
  private func namers(of expectation: Expectation) -> [Gap] {
    func gap(_ title: String, _ path: WorkspacePath, _ place: StoryPlace?, _ spellings: [String]) -> Gap? {
      let spelling = spellings.first { expectation.fileName?.cuts(aroundWord: $0).isEmpty == false }
      guard let place, let spelling else { return nil }
      return Gap(title: title, path: path, range: place.range, spelling: spelling)
    }

    var found: [Gap?] = []
    if let test = expectation.writer {
      found.append(gap(test.fullName, test.path, index.place(of: test), test.function.spellings))
    }
    if let story = expectation.owner.story {
      let rules = [Sanitizer.snapshotTesting, Sanitizer.snapshotTestCase, Sanitizer.playbook, { $0 }]
      found.append(gap(story.title, story.path, index.place(of: story), rules.map { $0(story.name) }))
    }
    return found.compactMap { $0 }
  }

  private mutating func pair(_ gaps: [Gap], with orphans: [Image], in claim: Claim) {
    let oldNames = gaps.map { gap in
      Set(gap.shapes.flatMap { shape in orphans.compactMap { Self.name(in: $0.path.fileName, shape) } })
    }
    let claimants = Dictionary(grouping: oldNames.joined()) { $0 }.mapValues(\.count)
    for (gap, names) in zip(gaps, oldNames) {
      guard let oldName = names.only, claimants[oldName] == 1, let before = Set(gap.shapes.map(\.before)).only else {
        continue
      }
      // A pattern expects a story's name as it is, and takes any spelling.
      let isPattern = claim.convention == .pattern
      let newName = isPattern ? PatternRespelling(claim, index.lookups).spelling(of: gap.spelling) : gap.spelling
      let moves = orphans.compactMap { image -> ChangeSet.Move? in
        guard let rest = image.path.fileName.withoutPrefix(before + oldName) else { return nil }
        guard gap.shapes.contains(where: { $0.after.first == rest.first }) else { return nil }
        return image.move(to: image.path.parentFolder.appendingPath(before + newName + rest))
      }
      all.append(PastRename(title: gap.title, oldName: oldName, moves: moves, path: gap.path, range: gap.range))
    }
  }

  /// What stands in a file's name where the shape leaves room.
  private static func name(in fileName: String, _ shape: Shape) -> String? {
    guard let rest = fileName.withoutPrefix(shape.before) else { return nil }
    guard let (beforeWildcard, _) = shape.after.cut(atFirst: "*") else {
      return rest.withoutSuffix(shape.after)?.nonEmpty
    }
    return beforeWildcard.isEmpty ? nil : rest.cut(atFirst: beforeWildcard)?.before.nonEmpty
  }
}
