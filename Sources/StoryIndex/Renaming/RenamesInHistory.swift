import Basics
import SourceModel
import SwiftScan

/// The Swift files that have changed since the last commit.
package struct EarlierSources {
  let then: [WorkspacePath: [UInt8]]
  let now: [WorkspacePath: [UInt8]]
  let extractor: Extractor

  /// A file that was deleted is only in `then`, and a new one only in `now`.
  package init(then: [WorkspacePath: [UInt8]], now: [WorkspacePath: [UInt8]], extractor: Extractor) {
    self.then = then
    self.now = now
    self.extractor = extractor
  }

  /// Each earlier file with the one that it has become: itself, or a new file with the same text.
  fileprivate var successors: [(old: WorkspacePath, new: WorkspacePath)] {
    let added = now.filter { then[$0.key] == nil }.grouped(by: \.value)
    return then.sorted { $0.key < $1.key }.compactMap { path, bytes in
      now[path] != nil ? (path, path) : added[bytes]?.only.map { (path, $0.key) }
    }
  }
}

/// Finds renames by the last commit: the same code stands in a file under another name or number.
struct RenamesInHistory {
  /// A story or a test in one version of a file.
  private struct Named<Thing> {
    let thing: Thing
    let name: String
    let code: String
    let position: Int
  }

  private(set) var all: [PastRename] = []
  private let index: StoryIndex
  private let past: StoryIndex
  private let names: ImageNames

  init(_ index: StoryIndex, earlier: EarlierSources) {
    self.index = index
    let texts = earlier.now.mapValues { _ in [UInt8]() }.merging(earlier.then) { _, old in old }
    past = texts.isEmpty ? index : index.supposing(texts, extractor: earlier.extractor)
    names = ImageNames(old: past, new: index)
    for (oldPath, path) in earlier.successors {
      let oldText = TokenizedText(earlier.then[oldPath] ?? [])
      let newText = TokenizedText(earlier.now[path] ?? [])
      let stories = Self.pairs(Self.stories(in: oldPath, oldText, of: past), Self.stories(in: path, newText, of: index))
      for (old, new) in stories {
        add(names.moves(from: old, to: new, followsTests: true), old.name, new.title, path, index.place(of: new))
      }
      for (old, new) in Self.pairs(Self.tests(in: oldPath, oldText, of: past), Self.tests(in: path, newText, of: index))
      {
        add(names.moves(from: old, to: new), old.function.name, new.fullName, path, index.place(of: new))
      }
    }
  }

  /// Whether the last commit gives one of the images to a story or a test of another file.
  func contradicts(_ rename: PastRename) -> Bool {
    rename.moves.contains { move in
      let recorder = past.recorder(of: move.from, in: past.lookups.facts.sources)
      let owners = past.stories(showing: move.from).map(\.path) + [recorder?.path].compactMap { $0 }
      return !owners.isEmpty && !owners.contains(rename.path)
    }
  }

  private mutating func add(
    _ moves: [ChangeSet.Move], _ oldName: String, _ title: String, _ path: WorkspacePath, _ place: StoryPlace?
  ) {
    guard let place else { return }
    all.append(PastRename(title: title, oldName: oldName, moves: moves, path: path, range: place.range))
  }

  private static func stories(in path: WorkspacePath, _ text: TokenizedText, of index: StoryIndex) -> [Named<Story>] {
    index.lookups.stories.stories(in: path).enumerated().map { position, story in
      let snippet = index.place(of: story)?.snippet(in: text) ?? ""
      // A provider's view has its name in its code, and an unnamed story has only its code to go by.
      let name = story.candidate.name.literal
      let code = name.map { snippet.replacingAll(".previewDisplayName(\($0.swiftLiteral))", with: "") } ?? snippet
      return Named(
        thing: story, name: "\(story.component)/\(name ?? code)", code: code.withoutSpaces, position: position)
    }
  }

  private static func tests(in path: WorkspacePath, _ text: TokenizedText, of index: StoryIndex) -> [Named<Test>] {
    (index.lookups.tests.file(at: path)?.functions ?? []).filter(\.function.isTest).map { test in
      let code = index.place(of: test)?.snippet(in: text) ?? ""
      return Named(thing: test, name: test.fullName, code: code.withoutSpaces, position: test.slot)
    }
  }

  /// Where several have the same code, only a new name in the position of one that is gone is taken.
  private static func pairs<Thing>(_ old: [Named<Thing>], _ new: [Named<Thing>]) -> [(Thing, Thing)] {
    let oldNames = Set(old.map(\.name))
    let newNames = Set(new.map(\.name))
    let oldByCode = old.grouped(by: \.code)
    let newByCode = new.grouped(by: \.code)
    return new.compactMap { named in
      let alike = oldByCode[named.code] ?? []
      if let only = alike.only, newByCode[named.code]?.count == 1 { return (only.thing, named.thing) }
      guard !oldNames.contains(named.name) else { return nil }
      return alike.first { !newNames.contains($0.name) && $0.position == named.position }.map {
        ($0.thing, named.thing)
      }
    }
  }
}

extension String {
  fileprivate var withoutSpaces: String { String(utf8: utf8.filter { !$0.isSpaceOrControl }) }
}
