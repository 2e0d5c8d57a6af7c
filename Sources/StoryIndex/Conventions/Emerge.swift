import Basics
import Incremental
import SourceModel

/// The JSON file that Emerge writes beside an image.
package struct EmergeSidecar: Equatable, Sendable {
  let displayName: String?
  /// The provider's type. A macro has none of its own.
  let container: String?
  let index: Int?
  let line: Int?

  package init(displayName: String?, container: String?, index: Int?, line: Int?) {
    self.displayName = displayName
    self.container = container
    self.index = index
    self.line = line
  }
}

/// Emerge's export: `<Module>_<File>.swift_<name>.png` for a macro, and `<Type words>_<name or index>.png` for a view.
final class EmergeConvention: Convention {
  /// The stories of the file or provider that an image's name starts with, and the rest of the name.
  private struct Origin {
    var stories: [Story] = []
    var rest = ""
  }

  private static let macroMarker = ".swift_"

  private let lookups: Lookups
  private let macrosByFile: Lookup<String, Story>
  /// Few projects have such exports, so a provider's exact name is worked out only where its letters fit an image's.
  private let providersByLetters: Lookup<String, Provider>
  private let filteringTests: Table<TestFile>

  init(_ lookups: Lookups) {
    self.lookups = lookups
    macrosByFile = lookups.stories.table.lookup { $0.kind == .preview ? [Sanitizer.emerge($0.path.stem).diskKey] : [] }
    providersByLetters = lookups.stories.providers.table.lookup { provider in
      let letters = Sanitizer.folded(provider.name)
      return [letters, letters.dropping("previews")]
    }
    filteringTests = lookups.tests.filesReadAtOnce.filter { $0.facts.filtersPreviews }
  }

  func home(of folder: ImageFolder) -> WorkspacePath? {
    folder.path.text.includes("__Snapshots__") || lookups.stories.table.isEmpty ? nil : folder.path
  }

  func spellings(of owner: Owner, like example: ClaimedLink?) -> [Spelling] {
    guard let story = owner.story else { return [] }
    var name = Spelling(.name, "_" + ending(of: story), at: .end, rule: "Emerge")
    // With a description beside it, an image is linked under a name that has gone out of date.
    name.olderTexts = [example?.link.image.stem.cut(atLast: "_").map { "_" + $0.after }].compactMap { $0 }
    if let literal = story.candidate.name.literal { name.olderTexts = ["_" + Sanitizer.emerge(literal)] }
    guard let provider = story.provider else {
      return [
        name,
        Spelling(.container, "_\(Sanitizer.emerge(story.path.stem))\(Self.macroMarker)", at: .anywhere, rule: "Emerge"),
      ]
    }
    return [name, Spelling(.container, Self.prefix(ofType: provider.name) + "_", at: .start, rule: "Emerge")]
  }

  /// Its name, with a number for as long as others share it. With none, its index or its line.
  private func ending(of story: Story) -> String {
    guard let name = story.candidate.name.literal else {
      return story.candidate.view?.position.map(String.init) ?? "line-\(lineNumber(of: story) ?? 0)"
    }
    let siblings =
      story.provider.map(lookups.stories.stories(of:))
      ?? lookups.stories.stories(in: story.path).filter { $0.kind == .preview }
    let namesakes = siblings.filter { $0.candidate.name.literal == name }
    guard namesakes.count > 1, let place = namesakes.firstIndex(of: story) else { return Sanitizer.emerge(name) }
    return "\(Sanitizer.emerge(name))_\(place + 1)"
  }

  func claim(_ home: ImageHome) -> Claim? {
    var claim = Claim(.emerge, folder: home.path)
    var leftovers: [(image: Image, siblings: [Story])] = []
    for image in home.images {
      let origin = origin(of: image)
      if let story = owner(of: image, in: origin) {
        let hints = LabelHints(suppliedName: story.isDynamic ? origin.rest.nonEmpty : nil)
        claim.link(image, to: [story], variant: "", hints: hints)
      } else {
        leftovers.append((image, origin.stories))
      }
    }
    guard home.images.contains(where: isSurelyExported) else {
      // A name such as `Tag_0.png` alone could be anybody's.
      return claim.links.count > max(leftovers.count, 1) ? claim : nil
    }
    guard !claim.links.isEmpty else { return nil }
    let moduleNames = Set(claim.links.compactMap { Self.moduleName(of: $0.image) })
    for (image, siblings) in leftovers where siblings.allSatisfy(\.candidate.isPredictable) {
      // The export also holds the previews of dependencies, whose sources are not here.
      guard !siblings.isEmpty || Self.moduleName(of: image).map(moduleNames.contains) == true else { continue }
      claim.addOrphan(image, because: "no preview has this name, index or line any more")
    }
    if filteringTests.isEmpty { expectEveryPreview(in: &claim) }
    return claim
  }

  private func isSurelyExported(_ image: Image) -> Bool {
    lookups.sidecar(of: image.path) != nil || image.stem.includes(Self.macroMarker)
  }

  private static func moduleName(of image: Image) -> String? {
    image.stem.includes(macroMarker) ? image.stem.cut(atFirst: "_")?.before : nil
  }

  private func expectEveryPreview(in claim: inout Claim) {
    let modules = Set(claim.linkedStories.map { module(of: $0.path, seenFrom: claim.folder) })
    for story in modules.flatMap({ lookups.stories(inModule: $0, seenFrom: claim.folder) }) {
      let isPreview = story.kind == .preview || story.kind == .provider
      guard isPreview, story.candidate.isPredictable, story.conditions.allSatisfy({ $0 == "DEBUG" }) else { continue }
      claim.expect(story, fileName: nil)
    }
  }

  private func origin(of image: Image) -> Origin {
    if let parts = image.stem.cut(atFirst: Self.macroMarker) {
      return Origin(stories: macros(inFile: parts.before), rest: parts.after)
    }
    let container = lookups.sidecar(of: image.path)?.container?.lastName
    var prefix = image.stem
    var rest: [String] = []
    while let parts = prefix.cut(atLast: "_") {
      prefix = parts.before
      rest.insert(parts.after, at: 0)
      let providers = providers(named: prefix).filter { container == nil || $0.name.lastName == container }
      guard !providers.isEmpty else { continue }
      return Origin(stories: providers.flatMap(lookups.stories.stories(of:)), rest: rest.joined(separator: "_"))
    }
    let provider = container.flatMap { lookups.stories.providers.provider(named: $0, near: image.path) }
    return Origin(stories: provider.map(lookups.stories.stories(of:)) ?? [])
  }

  /// `name` is `<Module>_<File>`, and either may hold a `_`.
  private func macros(inFile name: String) -> [Story] {
    let pieces = name.split(separator: "_", omittingEmptySubsequences: false)
    for start in pieces.indices.dropFirst() {
      let macros = macrosByFile[pieces[start...].joined(separator: "_").diskKey]
      guard !macros.isEmpty else { continue }
      let module = pieces[..<start].joined(separator: "_")
      let own = macros.filter { $0.path.names.map(Sanitizer.emerge).contains(module) }
      return own.isEmpty ? macros : own
    }
    return []
  }

  private func providers(named prefix: String) -> [Provider] {
    providersByLetters[Sanitizer.folded(prefix)].filter { Self.prefix(ofType: $0.name).diskKey == prefix.diskKey }
  }

  private func owner(of image: Image, in origin: Origin) -> Story? {
    guard !origin.stories.isEmpty else { return nil }
    let sidecar = lookups.sidecar(of: image.path)
    let named = { (name: String) in
      origin.stories.filter {
        $0.candidate.name.literal.map(Sanitizer.emerge)?.diskKey == Sanitizer.emerge(name).diskKey
      }
    }
    if let story = sidecar?.displayName.flatMap({ named($0).only }) { return story }
    if let story = named(origin.rest).only { return story }
    if let parts = origin.rest.cut(atLast: "_"), let count = parts.after.asNumber,
      let story = named(parts.before)[safe: count - 1]
    {
      return story
    }
    let unnamed = origin.stories.filter { $0.candidate.name == .none }
    if let line = origin.rest.withoutPrefix("line-")?.asNumber ?? sidecar?.line,
      let story = unnamed.first(where: { lineNumber(of: $0) == line })
    {
      return story
    }
    if let index = origin.rest.asNumber ?? sidecar?.index,
      let story = unnamed.first(where: { $0.candidate.view?.position == index })
    {
      return story
    }
    return origin.stories.first(where: \.isDynamic)
  }

  private func lineNumber(of story: Story) -> Int? {
    lookups.source(at: story.path).flatMap(story.place).map { $0.selection.start.line + 1 }
  }

  /// Words break at `_`, at `.`, and before a capital or digit that a lowercase letter follows.
  private static func prefix(ofType name: String) -> String {
    let letters = Array(name)
    var words = [""]
    for (index, letter) in letters.enumerated() {
      let isBreak = letter == "_" || letter == "."
      let startsWord = (letter.isUppercase || letter.isNumber) && letters[safe: index + 1]?.isLowercase == true
      if isBreak || startsWord { words.append("") }
      if !isBreak { words[words.count - 1].append(letter) }
    }
    words.removeAll(where: \.isEmpty)
    if words.last == "Previews" { words.removeLast() }
    return Sanitizer.emerge(words.joined(separator: " "))
  }
}
