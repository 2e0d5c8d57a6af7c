import Basics
import Incremental
import SourceModel

/// The Prefire folders under one `__Snapshots__`, and the sources that they are made from.
struct PrefireTarget {
  private typealias Entry = PrefireNames.Entry

  /// Which files Prefire reads.
  private struct Sources {
    /// All of them lie in these folders.
    let folders: [WorkspacePath]
    let contains: (WorkspacePath) -> Bool

    func among<Item>(_ items: Table<Item>) -> [Item] {
      let outermost = folders.filter { folder in !folders.contains { $0 != folder && folder.isInside($0) } }
      return outermost.uniqued().sorted().flatMap(items.inside).filter { contains($0.path) }
    }
  }

  private let root: WorkspacePath
  private let folders: [PrefireFolder]
  private let reading: PrefireReading
  private let lookups: Lookups
  private let sources: Sources
  private let setup: PrefireSetup

  init(root: WorkspacePath, folders: [PrefireFolder], setup: PrefireSetup, reading: PrefireReading, _ lookups: Lookups)
  {
    self.root = root
    self.folders = folders
    self.reading = reading
    self.lookups = lookups
    self.setup = setup
    sources = Self.sources(of: setup, root: root, reading: reading, hasImages: !folders.isEmpty)
  }

  private var configuration: PrefireConfiguration { setup.configuration }

  /// Its `sources`, else the modules that own images, else its `target`.
  private static func sources(of setup: PrefireSetup, root: WorkspacePath, reading: PrefireReading, hasImages: Bool)
    -> Sources
  {
    if !setup.sources.isEmpty {
      let globs = setup.sources.map { Glob($0.appendingPath("**").text) }
      return Sources(folders: setup.sourceFolders) { path in globs.contains { $0.matches(path.text) } }
    }
    let moduleOf = ModuleGuesses(seenFrom: root).module(of:)
    let modules = Set(reading.matches.values.compactMap { Set($0.entries.map { moduleOf($0.path) }).only })
    if !modules.isEmpty { return Sources(folders: Array(modules)) { modules.contains(moduleOf($0)) } }
    if let target = setup.configuration.target {
      // The target is of the nearest project that has any preview.
      let near = reading.names.entries.nearest(to: root).first?.path
      let project = root.ancestors.first { near?.isInside($0) == true } ?? .root
      return Sources(folders: [project]) { $0.names.contains(target) }
    }
    return Sources(folders: [hasImages ? .root : root.parentFolder]) { _ in true }
  }

  /// Enough of the images are explained to say what is dead or missing.
  private var isUnderstood: Bool {
    let rate = MatchRate(matched: reading.matches.count, total: folders.reduce(0) { $0 + $1.images.count })
    let hasLibrarysNames = !configuration.hasOwnTemplate && folders.allSatisfy(\.isGenerated)
    return rate.isConvincing || hasLibrarysNames && rate.isPlausible
  }

  func claim() -> Claim? {
    var claim = Claim(.prefire, folder: folders.first?.path ?? root)
    claim.yieldsToOtherFolders = true
    claim.guessesItsSources = true
    claim.configurationName = ".prefire.yml"
    let unpredictable = sources.among(reading.names.unpredictable)
    let isUnderstood = isUnderstood
    for folder in folders {
      for image in folder.images {
        if let match = reading.matches[image.path] {
          link(image, match, in: folder, &claim)
        } else if let owner = unpredictable.first(where: { $0.surelyOwns(image) }) {
          claim.link(image, to: [owner.story], variant: Variants.joined(folder.qualifier, image.stem))
        } else if isUnderstood, image.hasPrefiresShape, !unpredictable.contains(where: { $0.mayOwn(image) }) {
          claim.addOrphan(image, because: "no preview that Prefire takes has this name")
        }
      }
    }
    guard isUnderstood else { return claim.links.isEmpty ? nil : claim }
    if !claim.orphans.isEmpty, setup.hasSourcesOutOfSight(lookups) { claim.orphans = [] }
    findStaleImages(&claim)
    claim.findStoryProblems = { [links = claim.links] problems in
      let entries = sources.among(reading.names.entries)
      let recorded = Set(links.compactMap(\.owner.story))
      if !folders.isEmpty { expect(entries, besides: recorded, like: links.first { $0.group != nil }, &problems) }
      findCollisions(among: entries, &problems)
      if reading.names.rules.searchesLines { findSkippedMacros(besides: recorded, &problems) }
    }
    return claim
  }

  private func link(_ image: Image, _ match: PrefireReading.Match, in folder: PrefireFolder, _ claim: inout Claim) {
    let inScope = match.entries.filter { sources.contains($0.path) }
    let first = match.entries[0]
    let variant = Variants.joined(folder.qualifier, first.isInnerName ? first.name : "", match.variant)
    let isLikeItsNeighbours = !match.isLegacy && !first.isInnerName && !first.takesArguments
    claim.link(
      image, to: (inScope.isEmpty ? match.entries : inScope).compactMap(\.story), variant: variant,
      group: isLikeItsNeighbours ? .folder(folder.path) : nil)
  }

  /// After an upgrade, a story's image under an earlier version's name or folder is never written again.
  private func findStaleImages(_ claim: inout Claim) {
    let generated = Set(folders.filter(\.isGenerated).map(\.path))
    let isOutdated = { (link: Link) in
      let isInOlderFolder = !generated.isEmpty && !generated.contains(link.image.path.parentFolder)
      return reading.matches[link.image.path]?.isLegacy == true || isInOlderFolder && !configuration.hasOwnTemplate
    }
    let upToDate = Set(claim.links.filter { !isOutdated($0) }.map(\.owner))
    var reported = Set<WorkspacePath>()
    for index in claim.links.indices where isOutdated(claim.links[index]) && upToDate.contains(claim.links[index].owner)
    {
      let image = claim.links[index].image
      claim.links[index].group = nil
      guard reported.insert(image.path).inserted else { continue }
      let reason = "An older Prefire wrote this image, and its story has one under today's name. Delete it."
      claim.stale.append(Claim.ImageNote(image: image, reason: reason))
    }
  }

  private func expect(_ entries: [Entry], besides recorded: Set<Story>, like usual: Link?, _ claim: inout Claim) {
    // Prefire keys macros by file name, so one of two files of the same name loses its previews.
    let filesByStem = Dictionary(grouping: Set(entries.filter(\.isMacro).map(\.path)), by: \.stem)
    let usualVariant = usual.flatMap { reading.matches[$0.image.path]?.variant }
    for entry in entries where entry.isCertain && filesByStem[entry.path.stem, default: []].count <= 1 {
      guard let story = entry.story, !recorded.contains(story) else { continue }
      let name = Variants.joined(entry.name, entry.takesArguments ? "*" : usualVariant ?? "")
      claim.expect(story, fileName: "\(name).\(entry.counter).png")
    }
  }

  private func findCollisions(among entries: [Entry], _ claim: inout Claim) {
    let isSplit = folders.contains { $0.sourceStem != nil }
    // Under Prefire 2, a provider's name is part of the file's.
    let usesLegacyNames = !folders.isEmpty && folders.allSatisfy { $0.images.allSatisfy { $0.stem.hasPrefix("test_") } }
    let fileName = { (entry: Entry) in
      (isSplit ? "\(entry.path.stem)Tests.generated/" : "") + "\(entry.name).\(entry.counter).png"
    }
    let writers = entries.filter { $0.isCertain && !$0.takesArguments && ($0.isMacro || !usesLegacyNames) }
    for rivals in NameTable(writers, name: fileName).entries.values {
      claim.addCollision(of: rivals.compactMap(\.story), fileName: fileName(rivals[0]))
    }
    // A function's name keeps less of a preview's than a file's name does. A team's template may name it otherwise.
    guard !configuration.hasOwnTemplate else { return }
    let isGrouped = configuration.groupsTests && !isSplit
    for rivals in writers.filter(\.isMacro).grouped(by: { [isGrouped ? "" : $0.path.text, $0.legacyTest] }).values {
      guard Set(rivals.map { fileName($0).diskKey }).count > 1 else { continue }
      let problem = "both become `\(rivals[0].legacyTest)`, so Prefire's tests do not compile"
      claim.addCollision(of: rivals.compactMap(\.story), problem: problem)
    }
  }

  private func findSkippedMacros(besides recorded: Set<Story>, _ claim: inout Claim) {
    for story in sources.among(lookups.stories.table) where !recorded.contains(story) {
      guard let macro = story.candidate.macro, let reason = macro.skipReason else { continue }
      guard configuration.isEnabledByDefault ? !macro.isIgnored : macro.isEnabled else { continue }
      claim.skipped.append(Claim.Skip(story: story, reason: "Prefire passes over it: \(reason)"))
    }
  }
}

extension PrefireNames.Unpredictable {
  private var knownStart: String { Sanitizer.snapshotTesting(story.candidate.name.prefix) }

  private func isNamedAfterItsTest(_ image: Image) -> Bool {
    guard let test else { return false }
    return image.stem.hasDiskPrefix(test + ".") || image.stem.hasDiskPrefix(test + "-")
  }

  /// Names hold no component, so an image goes to a dynamic story only if its test's name or its own start fits.
  fileprivate func surelyOwns(_ image: Image) -> Bool {
    story.isDynamic && (isNamedAfterItsTest(image) || !knownStart.isEmpty && image.stem.hasDiskPrefix(knownStart))
  }

  fileprivate func mayOwn(_ image: Image) -> Bool { image.stem.hasDiskPrefix(knownStart) || isNamedAfterItsTest(image) }
}

extension Image {
  fileprivate var hasPrefiresShape: Bool {
    guard let parts = stem.cut(atLast: ".") else { return false }
    return parts.after.asNumber != nil || parts.before.hasPrefix("test_")
  }
}
