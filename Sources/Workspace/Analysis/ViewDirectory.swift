import Basics
import SourceModel
import StoryIndex
import Uses

/// What is known of a workspace's views, as of one moment. Each part is worked out when it is first asked for.
package final class ViewDirectory {
  /// A view with its pictures and its uses.
  package struct Entry {
    package let type: DeclaredType
    package let documentation: String?
    /// Empty if no reason is given.
    package let deprecation: String?
    package let stories: [Story]
    /// The other pictured stories in which it is likely to be seen, the nearest first.
    package let appearsIn: [Story]
    package let snapshotCount: Int
    package let appearanceCount: Int
    package let useCount: Int
  }

  /// The shares of its merit that a view keeps if new code should not use it, or cannot.
  private static let shareIfDeprecated = 0.3
  private static let shareIfOutOfReach = 0.5
  /// A view with a story is meant to be reused.
  private static let factorWithStory = 1.2
  /// Examples are chosen among the calls in this many files, each of which has to be read again.
  private static let mostExampleFiles = 24

  private let viewIndex: ViewIndex
  private let index: StoryIndex
  private let graph: () -> UseGraph
  private let document: (WorkspacePath) -> Document?
  private var guides: [DeclaredType: (interface: ViewInterface, examples: [Example])] = [:]

  package private(set) lazy var views = viewIndex.views
  package private(set) lazy var usages = Usages(in: graph(), types: types, index: index)
  package private(set) lazy var entries = makeEntries()
  private lazy var positions = Dictionary(zip(views, views.indices)) { first, _ in first }
  private lazy var byName = Dictionary(grouping: views, by: \.name)
  private lazy var searched = entries.map { (words: words(of: $0), merit: merit(of: $0)) }

  init(
    _ viewIndex: ViewIndex, index: StoryIndex, graph: @escaping () -> UseGraph,
    document: @escaping (WorkspacePath) -> Document?
  ) {
    self.viewIndex = viewIndex
    self.index = index
    self.graph = graph
    self.document = document
  }

  /// By the name with the types around it.
  package func views(named name: String) -> [DeclaredType] { byName[name] ?? [] }

  package func entry(for type: DeclaredType) -> Entry? { positions[type].map { entries[$0] } }

  /// The views that fit at all, each with a rank that grows with its fit and with its reuse.
  package func entries(matching search: ViewSearch) -> [(entry: Entry, rank: Double)] {
    zip(entries, searched).compactMap { entry, searched in
      let fit = search.fit(of: searched.words)
      return fit > 0 ? (entry, fit * fit * searched.merit) : nil
    }
  }

  /// How to use a view, from its own file and those that match `query`. Nil if its file cannot be read.
  package func guide(to type: DeclaredType, within query: Query) -> (interface: ViewInterface, examples: [Example])? {
    if query.isEmpty, let known = guides[type] { return known }
    let read = rememberingDocuments()
    let reader = InterfaceReader(types) { $0 == type.path || query.matches($0.text) ? read($0)?.outline : nil }
    guard let interface = reader.interface(of: type) else { return nil }
    let places = usages.places(of: type, mostFiles: Self.mostExampleFiles) { query.matches($0.text) ? read($0) : nil }
    let calls = places.compactMap { place -> Example? in
      guard let document = read(place.path), let outline = document.outline else { return nil }
      return Example(
        at: place.token, in: outline, lines: document.lines, path: place.path, factories: interface.factoryNames)
    }
    let guide = (interface, Example.choose(among: calls))
    if query.isEmpty { guides[type] = guide }
    return guide
  }

  private var types: TypeTable { viewIndex.types }

  private func words(of entry: Entry) -> ViewWords {
    ViewWords(
      name: entry.type.name, path: entry.type.path,
      descriptions: entry.stories.map(\.name) + [entry.documentation ?? ""],
      users: usages.relations.users(of: entry.type).map(\.name))
  }

  /// How good a choice a view is, whatever is looked for. Use in fifteen files doubles it.
  private func merit(of entry: Entry) -> Double {
    var merit = Double(1 + usages.fileCount(of: entry.type)).squareRoot().squareRoot()
    if !entry.stories.isEmpty { merit *= Self.factorWithStory }
    if entry.deprecation != nil { merit *= Self.shareIfDeprecated }
    if entry.type.isPrivate || usages.isInDemo(entry.type) { merit *= Self.shareIfOutOfReach }
    return merit
  }

  /// Reads each file once, for as long as the result is kept.
  private func rememberingDocuments() -> (WorkspacePath) -> Document? {
    var known: [WorkspacePath: Document] = [:]
    return { [document] path in
      if known[path] == nil { known[path] = document(path) }
      return known[path]
    }
  }

  private func makeEntries() -> [Entry] {
    let hasPictures = index.stories.contains { !$0.snapshots.isEmpty }
    let inside = hasPictures ? Appearances(in: graph(), index: index).stories(showing: views) : [:]
    return views.map { type in
      let stories = viewIndex.stories(showing: type)
      let ownStories = Set(stories)
      let others = inside[type, default: []].filter { !ownStories.contains($0) }
      let own = Set(stories.flatMap(\.snapshots).map(\.path))
      let file = document(type.path)
      let reader = InterfaceReader(types) { _ in file?.outline }
      return Entry(
        type: type, documentation: file?.text.flatMap { types.documentation(of: type, in: $0) },
        deprecation: reader.deprecation(of: type), stories: stories, appearsIn: others, snapshotCount: own.count,
        appearanceCount: Set(others.flatMap(\.snapshots).map(\.path)).subtracting(own).count,
        useCount: usages.count(of: type))
    }
  }
}
