import Basics
import SourceModel
import SwiftScan

/// The Swift files that have changed since the last commit.
package struct EarlierSources {
  let then: [WorkspacePath: [UInt8]]
  let now: [WorkspacePath: [UInt8]]
  let extractor: Extractor

  package init(then: [WorkspacePath: [UInt8]], now: [WorkspacePath: [UInt8]], extractor: Extractor) {
    self.then = then
    self.now = now
    self.extractor = extractor
  }
}

/// Finds renames by the last commit: a name is gone from a file, and a new one there has the same code.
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
    past = earlier.then.isEmpty ? index : index.supposing(earlier.then, extractor: earlier.extractor)
    names = ImageNames(old: past, new: index)
    for (path, bytes) in earlier.then.sorted(by: { $0.key < $1.key }) {
      let oldText = TokenizedText(bytes)
      let newText = TokenizedText(earlier.now[path] ?? [])
      let stories = Self.pairs(Self.stories(in: path, oldText, of: past), Self.stories(in: path, newText, of: index))
      for (old, new) in stories {
        add(names.moves(from: old, to: new, followsTests: true), old.name, new.title, path, index.place(of: new))
      }
      for (old, new) in Self.pairs(Self.tests(in: path, oldText, of: past), Self.tests(in: path, newText, of: index)) {
        add(names.moves(from: old, to: new), old.function.name, new.fullName, path, index.place(of: new))
      }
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
      return Named(thing: test, name: test.fullName, code: code.withoutSpaces, position: test.id.slot)
    }
  }

  /// Where several have the same code, only the one in the same position is taken.
  private static func pairs<Thing>(_ old: [Named<Thing>], _ new: [Named<Thing>]) -> [(Thing, Thing)] {
    let oldNames = Set(old.map(\.name))
    let newNames = Set(new.map(\.name))
    let gone = old.filter { !newNames.contains($0.name) }.grouped(by: \.code)
    let fresh = new.filter { !oldNames.contains($0.name) }
    let freshByCode = fresh.grouped(by: \.code)
    return fresh.compactMap { named in
      let alike = gone[named.code] ?? []
      let isAlone = alike.count == 1 && freshByCode[named.code]?.count == 1
      return alike.first { isAlone || $0.position == named.position }.map { ($0.thing, named.thing) }
    }
  }
}

extension String {
  fileprivate var withoutSpaces: String { String(utf8: utf8.filter { !$0.isSpaceOrControl }) }
}
