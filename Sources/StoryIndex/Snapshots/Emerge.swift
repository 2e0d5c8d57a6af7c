import Basics

/// The JSON file that Emerge writes beside an image.
package struct EmergeSidecar: Equatable, Sendable {
  let displayName: String?
  /// The provider's type. A macro has none of its own.
  let container: String?
  let index: Int?
  let line: Int?

  package init(displayName: String?, container: String?, index: Int?, line: Int?) {
    (self.displayName, self.container, self.index, self.line) = (displayName, container, index, line)
  }
}

/// Emerge's export: `<Module>_<File>.swift_<name>.png` for a macro, and `<Type words>_<name or index>.png` for a view.
struct EmergeLinker {
  private let linker: SnapshotLinker
  private var macrosByFile: [String: [Int]] = [:]
  private var providersByPrefix: [String: [Provider]] = [:]

  init(_ linker: SnapshotLinker) {
    self.linker = linker
    let stems = linker.folders.filter { !$0.key.includes("__Snapshots__") }.values.joined().map(\.stem)
    // Few projects have such exports, and the others should not pay for naming every provider.
    let initials = Set(stems.filter { $0.includes("_") }.map(\.first))
    guard !stems.isEmpty else { return }
    for (index, story) in linker.stories.enumerated() where story.kind == .preview {
      macrosByFile[Sanitizer.emerge(story.path.stem), default: []].append(index)
    }
    providersByPrefix = Dictionary(
      grouping: linker.list.providers.filter { initials.contains($0.name.first { $0 != "_" }) }
    ) { Self.prefix(ofType: $0.name) }
  }

  func claim(_ folder: String, _ images: [Image]) -> Claim? {
    guard !folder.includes("__Snapshots__") else { return nil }
    let isExport = images.contains { linker.facts.sidecars[$0.path] != nil || $0.stem.includes(".swift_") }
    var claim = Claim(.emerge, folder: folder)
    var leftovers: [(image: Image, isProvable: Bool)] = []
    for image in images {
      let (siblings, part) = group(of: image)
      if let story = owner(of: part, sidecar: linker.facts.sidecars[image.path], among: siblings) {
        claim.link(image, to: [story], variant: "", group: nil)
      } else {
        let isOurs = image.stem.includes(".swift_") || linker.facts.sidecars[image.path] != nil
        leftovers.append((image, (isOurs || !siblings.isEmpty) && siblings.allSatisfy { isPredictable($0) }))
      }
    }
    // A name such as `Tag_0.png` alone could be anybody's.
    guard isExport ? !claim.links.isEmpty : claim.links.count > max(leftovers.count, 1) else { return nil }
    guard isExport else { return claim }
    let moduleOf = { (story: Int) in linker.module(of: linker.stories[story].path, seenFrom: folder) }
    let modules = Set(claim.links.map { moduleOf($0.story) })
    let moduleNames = Set(
      claim.links.compactMap { $0.image.includes(".swift_") ? $0.image.fileName.cut(atFirst: "_")?.before : nil })
    // The export also holds the previews of dependencies, whose sources are not here.
    claim.orphans = leftovers.filter { image, isProvable in
      isProvable
        && (!group(of: image).stories.isEmpty
          || image.stem.includes(".swift_") && moduleNames.contains(image.stem.cut(atFirst: "_")?.before ?? ""))
    }.map { ($0.image.path, "no preview has this name, index or line any more") }
    guard !linker.facts.sources.values.contains(where: \.linkable.tests.filtersPreviews) else { return claim }
    claim.expected = linker.stories.indices.filter { story in
      [.preview, .provider].contains(linker.stories[story].kind) && isPredictable(story)
        && modules.contains(moduleOf(story))
        && linker.stories[story].conditions.allSatisfy { $0 == "DEBUG" }
    }.map { Claim.Expectation(story: $0) }
    return claim
  }

  private func isPredictable(_ story: Int) -> Bool {
    let candidate = linker.stories[story].candidate
    return !candidate.isDynamic && candidate.view?.isOpaque != true && candidate.view?.isConditional != true
  }

  /// The stories of the file or provider that an image's name starts with, and the rest of the name.
  private func group(of image: Image) -> (stories: [Int], part: String) {
    if let (file, part) = image.stem.cut(atFirst: ".swift_") {
      let pieces = file.split(separator: "_", omittingEmptySubsequences: false)
      for start in pieces.indices.dropFirst() {
        guard let macros = macrosByFile[pieces[start...].joined(separator: "_")] else { continue }
        let module = pieces[..<start].joined(separator: "_")
        let own = macros.filter { linker.stories[$0].path.pieces("/").map(Sanitizer.emerge).contains(module) }
        return (own.isEmpty ? macros : own, part)
      }
      return ([], part)
    }
    var (prefix, part) = (image.stem, "")
    while let (before, after) = prefix.cut(atLast: "_") {
      (prefix, part) = (before, part.isEmpty ? after : after + "_" + part)
      let typed = linker.facts.sidecars[image.path]?.container?.lastName
      let providers = providersByPrefix[prefix]?.filter { typed == nil || $0.name.lastName == typed } ?? []
      if !providers.isEmpty { return (providers.flatMap(\.stories), part) }
    }
    let typed = linker.facts.sidecars[image.path]?.container.map {
      linker.list.providers(named: $0.lastName, near: image.path)
    }
    return (typed?.flatMap { linker.list.providers[$0].stories } ?? [], "")
  }

  private func owner(of part: String, sidecar: EmergeSidecar?, among siblings: [Int]) -> Int? {
    let candidate = { (story: Int) in linker.stories[story].candidate }
    let named = { (name: String) in
      siblings.filter { candidate($0).name.literal.map(Sanitizer.emerge) == Sanitizer.emerge(name) }
    }
    if let story = sidecar?.displayName.flatMap({ named($0).only }) ?? named(part).only { return story }
    if let (name, count) = part.cut(atLast: "_"), let story = count.asNumber.flatMap({ named(name)[safe: $0 - 1] }) {
      return story
    }
    let unnamed = siblings.filter { candidate($0).name == .none }
    if let line = part.withoutPrefix("line-")?.asNumber ?? sidecar?.line {
      let story = unnamed.first { story in
        linker.facts.sources[linker.stories[story].path].flatMap(linker.stories[story].place)?.selection.start.line
          == line - 1
      }
      if let story { return story }
    }
    if let index = part.asNumber ?? sidecar?.index,
      let story = unnamed.first(where: { candidate($0).view?.position == index })
    {
      return story
    }
    return siblings.first { candidate($0).isDynamic }
  }

  /// Words break at `_`, at `.`, and before a capital or digit that a lowercase letter follows.
  private static func prefix(ofType name: String) -> String {
    let letters = Array(name)
    var words = [""]
    for (index, letter) in letters.enumerated() {
      let isBreak = letter == "_" || letter == "."
      if isBreak || (letter.isUppercase || letter.isNumber) && letters[safe: index + 1]?.isLowercase == true {
        words.append("")
      }
      if !isBreak { words[words.count - 1].append(letter) }
    }
    words.removeAll(where: \.isEmpty)
    return Sanitizer.emerge((words.last == "Previews" ? words.dropLast() : words).joined(separator: " "))
  }
}
