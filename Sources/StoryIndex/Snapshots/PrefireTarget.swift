import Basics

/// The Prefire folders under one `__Snapshots__`.
struct PrefireTarget {
  private typealias Entry = PrefireNames.Entry
  private typealias Match = (entries: [Entry], variant: String)

  private let linker: SnapshotLinker
  private let root: String
  private let configuration: PrefireConfiguration
  private let folders: [(folder: String, images: [Image])]

  init(
    _ linker: SnapshotLinker, root: String, configuration: PrefireConfiguration,
    folders: [(folder: String, images: [Image])]
  ) {
    (self.linker, self.root, self.configuration, self.folders) = (linker, root, configuration, folders)
  }

  func claims() -> [Claim] {
    let readings = [true, false].map { searchesLines in
      let names = PrefireNames(
        linker, isEnabledByDefault: configuration.isEnabledByDefault, searchesLines: searchesLines)
      return (searchesLines: searchesLines, names: names, matches: match(names.entries))
    }
    // The images show which search this team's version of Prefire uses.
    let reading = readings[readings[1].matches.count > readings[0].matches.count ? 1 : 0]
    let isInScope = scope(reading.matches.values.map(\.entries))
    let entries = reading.names.entries.filter { isInScope($0.path) }
    let unpredictable = reading.names.unpredictable.filter { isInScope(linker.stories[$0.story].path) }
    let imageCount = folders.reduce(0) { $0 + $1.images.count }
    let isKnownScheme = !configuration.hasOwnTemplate && folders.allSatisfy { $0.folder.hasSuffix(".generated") }
    let isUnderstood =
      reading.matches.count * 2 >= max(imageCount, 1) || isKnownScheme && reading.matches.count * 10 >= imageCount - 10

    var claims = folders.map { folder, images in
      var claim = Claim(.prefire, folder: folder)
      for image in images {
        if let (found, variant) = reading.matches[image.path] {
          let near = found.filter { isInScope($0.path) }
          claim.link(
            image, to: (near.isEmpty ? found : near).compactMap(\.story), variant: variant,
            group: image.stem.hasPrefix("test_") && found[0].legacy.test != found[0].name
              && !image.stem.hasPrefix(found[0].name) ? nil : "")
        } else if let owner = dynamicOwner(of: image, among: unpredictable) {
          claim.link(image, to: [owner], variant: image.stem, group: nil)
        } else if isUnderstood, !unpredictable.contains(where: { mayOwn(image, $0) }), looksGenerated(image) {
          claim.orphans.append((image.path, "no preview that Prefire takes has this name"))
        }
      }
      return claim
    }
    if claims.isEmpty { claims = [Claim(.prefire, folder: root)] }
    guard isUnderstood || folders.isEmpty && !configuration.hasOwnTemplate else {
      return claims.filter { !$0.links.isEmpty }
    }
    let recorded = Set(claims.flatMap { $0.links.map(\.story) })
    let certain = entries.filter { $0.isCertain && $0.story != nil }
    // Prefire keys macros by file name, so one of two files of the same name loses its previews.
    let stems = Dictionary(grouping: Set(entries.filter { $0.legacy.identifier == nil }.map(\.path)), by: \.stem)
    for entry in certain where !folders.isEmpty && stems[entry.path.stem]?.count ?? 1 == 1 {
      guard let story = entry.story, !recorded.contains(story) else { continue }
      claims[0].expected.append(Claim.Expectation(story: story, example: "\(entry.name).\(entry.counter ?? 1)"))
    }
    let isSplit = folders.contains { !$0.folder.fileName.hasPrefix("PreviewTests") }
    let written = Dictionary(grouping: certain) {
      (isSplit ? "\($0.path.stem)Tests.generated/" : "") + "\($0.name).\($0.counter ?? 1)"
    }
    // Under Prefire 2, a provider's name is part of the file's.
    let usesLegacyNames = !folders.isEmpty && folders.allSatisfy { $0.images.allSatisfy { $0.stem.hasPrefix("test_") } }
    let rivals = written.mapValues { $0.filter { !usesLegacyNames || $0.legacy.identifier == nil }.compactMap(\.story) }
    claims[0].findCollisions(in: rivals, stories: linker.stories) { $0 + ".png" }
    if reading.searchesLines { claims[0].skipped = skipped(isInScope, recorded: recorded) }
    return claims
  }

  private func match(_ entries: [Entry]) -> [String: Match] {
    let current = Dictionary(grouping: entries, by: \.name)
    let legacy = Dictionary(grouping: entries) { $0.legacy.test.lowercased() }
    var found: [(image: String, match: Match)] = []
    for (folder, images) in folders {
      let stem = folder.fileName.withoutSuffix("Tests.generated").flatMap { $0 == "Preview" ? nil : $0 }
      for image in images {
        guard let (name, identifier) = image.stem.cut(atLast: ".") else { continue }
        if let (named, variant) = name.longestKey(in: current) {
          let counted = named.filter {
            $0.counter == identifier.asNumber || !$0.isCertain && named.count == 1 && identifier.asNumber != nil
          }
          let own = counted.filter { $0.path.stem == stem }
          if !counted.isEmpty {
            found.append((image.path, (own.isEmpty ? counted : own, variant)))
            continue
          }
        }
        let device = ["iPhone", "iPad"].compactMap { model in
          name.cut(atLast: model).map { ($0.before, model + $0.after) }
        }.first
        for (test, variant) in [(name, "")] + (device.map { [$0] } ?? []) {
          let named = (legacy[(test.withoutSuffix("-") ?? test).lowercased()] ?? []).filter {
            $0.legacy.identifier ?? identifier == identifier
          }
          guard !named.isEmpty else { continue }
          found.append((image.path, (named, variant)))
          break
        }
      }
    }
    let learnt = Variants(sightings: found.map { ($0.match.variant, $0.match.entries[0].story ?? -1) })
    let devices = configuration.devices.map(Sanitizer.snapshotTesting)
    let isVariant = { (variant: String) in
      let device = variant.withoutSuffix("accessibility").map { $0.withoutSuffix("-") ?? $0 } ?? variant
      return device.isEmpty || devices.contains(device) || Variants.isDevice(device)
        || configuration.hasOwnTemplate && learnt.contains(variant)
    }
    return Dictionary(found.filter { isVariant($0.match.variant) }) { first, _ in first }
  }

  /// Which files Prefire reads: its `sources`, else the modules that own images, else its `target`.
  private func scope(_ matches: [[Entry]]) -> (String) -> Bool {
    if !configuration.sources.isEmpty {
      let globs = configuration.sources.map { Glob($0.appendingPath("**")) }
      return { path in globs.contains { $0.matches(path) } }
    }
    let module = { [linker, root] (path: String) in linker.module(of: path, seenFrom: root) }
    let modules = Set(matches.compactMap { Set($0.map { module($0.path) }).only })
    if !modules.isEmpty { return { modules.contains(module($0)) } }
    if let target = configuration.target { return { $0.pieces("/").contains(target) } }
    let project = folders.isEmpty ? root.parentFolder : ""
    return { $0.isInside(project) }
  }

  private func mayOwn(_ image: Image, _ candidate: (story: Int, test: String)) -> Bool {
    image.stem.withoutPrefix(Sanitizer.snapshotTesting(linker.stories[candidate.story].candidate.name.prefix)) != nil
      || image.stem.hasPrefix(candidate.test + ".") && !candidate.test.isEmpty
  }

  /// Names hold no component, so an image goes to a dynamic story only if its test's name or its own start fits.
  private func dynamicOwner(of image: Image, among candidates: [(story: Int, test: String)]) -> Int? {
    candidates.filter { story, test in
      let prefix = Sanitizer.snapshotTesting(linker.stories[story].candidate.name.prefix)
      let isOfTest = !test.isEmpty && (image.stem.hasPrefix(test + ".") || image.stem.hasPrefix(test + "-"))
      return linker.stories[story].isDynamic && (isOfTest || !prefix.isEmpty && image.stem.withoutPrefix(prefix) != nil)
    }.first?.story
  }

  private func looksGenerated(_ image: Image) -> Bool {
    image.stem.cut(atLast: ".").map { $0.after.asNumber != nil || $0.before.hasPrefix("test_") } ?? false
  }

  private func skipped(_ isInScope: (String) -> Bool, recorded: Set<Int>) -> [(story: Int, reason: String)] {
    linker.stories.enumerated().compactMap { index, story in
      guard let macro = story.candidate.macro, let reason = macro.skipReason, isInScope(story.path),
        !recorded.contains(index),
        configuration.isEnabledByDefault ? !macro.isIgnored : macro.isEnabled
      else { return nil }
      return (index, "Prefire passes over it: \(reason)")
    }
  }
}
