import Basics
import SourceModel

/// Says what an image's history means today.
final class ImageJudge {
  enum Ruling {
    /// Its story or its test was deleted.
    case ownerIsGone(CodeUnit)
    case switchedOff(CodeUnit)
    /// Its owners live on, and would call it `path`.
    case belongs(at: WorkspacePath, to: [(then: CodeUnit, now: Owner)])
    case unclear
  }

  private let index: StoryIndex
  private var spellingsByOwner: [Owner: [Spelling]] = [:]
  private var keptNamesByFolder: [WorkspacePath: [String]] = [:]
  private lazy var namesFoldersAfterValues = index.lookups.tests.fileNamingFoldersAfterValues != nil
  private lazy var literals = Set(index.lookups.tests.files.all.flatMap(\.literals))

  init(_ index: StoryIndex) { self.index = index }

  func ruling(on history: ImageHistory) -> Ruling {
    // Several stories, or several tests, may have written one file. It needs one of each.
    let roles = history.owners.grouped { $0.then.unit.kind == .story }.sorted { $0.key && !$1.key }.map(\.value)
    if let lost = roles.first(where: { $0.allSatisfy(\.fate.isGone) }) {
      let unit = lost[0].then.unit
      return mayBeInherited(unit, writing: history.path) ? .unclear : .ownerIsGone(unit)
    }
    var path = history.path
    var owners: [(then: CodeUnit, now: Owner)] = []
    for role in roles {
      guard let (then, fate) = role.only else { return .unclear }
      if case .switchedOff = fate { return .switchedOff(then.unit) }
      guard case .alive(let unit) = fate, let owner = owner(of: unit),
        let respelt = then.spellings.respell(path, as: spellings(of: owner))
      else { return .unclear }
      path = respelt
      owners.append((then.unit, owner))
    }
    return .belongs(at: path, to: owners)
  }

  /// For an image that today's names leave open: whether its path holds a name that nothing has any more. Otherwise a
  /// test that we do not understand may still write it.
  func spellsLostName(_ image: WorkspacePath, with history: ImageHistory, ruling: Ruling) -> Bool {
    let lookups = index.lookups
    guard !literals.contains(Sanitizer.words(Image(path: image).testName)) else { return false }
    return history.owners.contains { then, fate in
      var new: [Spelling] = []
      if case .alive(let unit) = fate {
        guard case .belongs = ruling, let owner = owner(of: unit) else { return false }
        new = spellings(of: owner)
      }
      func lostText(_ part: Spelling.Part) -> String? {
        guard let old = then.spellings.first(where: { $0.part == part && $0.occurs(in: image) }) else { return nil }
        return new.contains { $0.part == part && $0.rule == old.rule && $0.text == old.text } ? nil : old.text
      }

      if let name = lostText(.name), !literals.contains(Sanitizer.words(name)) { return true }
      if !new.isEmpty, lostText(.directory) != nil { return true }
      guard let folder = lostText(.folder) else { return false }
      let hasFile = lookups.hasSource(named: folder) && !lookups.testFolders.isOfRenamedClass(image.parentFolder)
      return !hasFile && lookups.tests.files(withType: folder).isEmpty
        && !lookups.tests.mentions(folder: folder)
    }
  }

  /// Whether the image at this path is linked to all of these.
  func isLinked(_ image: WorkspacePath, to owners: [(then: CodeUnit, now: Owner)]) -> Bool {
    // Linking again makes new objects.
    let found = index.links(of: image).flatMap(index.owners(of:))
    return owners.allSatisfy { found.contains(where: $0.now.isSame) }
  }

  /// For an image whose owners live on, and no longer write it: whether their code shows that it is the one they dropped.
  func wasDropped(_ image: WorkspacePath, by history: ImageHistory) -> Bool {
    let isNumbered = Image(path: image).identifier.asNumber != nil
    return history.owners.allSatisfy { then, fate in
      guard then.unit.kind == .test, case .alive(let now) = fate else { return true }
      return now.hasDroppedAssertion(of: then.unit, isNumbered: isNumbered)
    }
  }

  /// Whether a living story or test may write the image, in a way that linking cannot follow.
  func mayHaveUnseenOwner(_ path: WorkspacePath) -> Bool {
    if index.links.conventions.contains(where: { $0.readsUnseenSources(for: path.parentFolder) }) { return true }
    guard let folder = index.lookups.testFolders[path.parentFolder] else { return false }
    if folder.files.isEmpty, namesFoldersAfterValues { return true }
    let image = Image(path: path)
    // A test that seems to have moved to another class may have moved up, and still be run by this one.
    return index.lookups.tests.mayInheritTest(of: image, in: folder) || mayBeKeptByRenamedTest(image)
  }

  /// A renamed test can keep its images: by passing their name, or by a helper that turns `dark()` into `testDark`. It
  /// then seems to have none.
  private func mayBeKeptByRenamedTest(_ image: Image) -> Bool {
    let folder = image.path.parentFolder
    let names = keptNamesByFolder[folder] ?? keptNames(in: folder)
    keptNamesByFolder[folder] = names
    let name = Sanitizer.folded(image.name)
    return names.contains { $0.isEmpty || name.includes($0) }
  }

  private func keptNames(in folder: WorkspacePath) -> [String] {
    guard let recordings = index.lookups.testFolders.recordings(in: folder) else { return [] }
    let tests = index.lookups.tests
    let pictured = Set(recordings.all.flatMap(\.tests))
    let others = recordings.names.all.filter { $0.function.isTest && !pictured.contains($0) }.map(\.function)
    let respelt = others.filter { tests.respellsName(of: $0) }.map { $0.name.withoutPrefix("test") ?? $0.name }
    return others.flatMap(tests.pinnedNames) + respelt.map(Sanitizer.folded)
  }

  /// A test that has left for a superclass out of sight is still run.
  private func mayBeInherited(_ unit: CodeUnit, writing image: WorkspacePath) -> Bool {
    guard unit.kind == .test, let type = unit.owner else { return false }
    let tests = index.lookups.tests
    // The library's own folder is named after the file of the assertion, so another file's test does not write there.
    if let folder = index.lookups.testFolders[image.parentFolder], !folder.isDefault, tests.inheritsUnseenTests(folder)
    {
      return true
    }
    return !tests.files(inheritingFrom: type).isEmpty && !tests.files(withType: type).contains { $0.declares(type) }
  }

  func hasImages(_ owner: Owner) -> Bool {
    if let story = owner.story { return !story.snapshots.isEmpty }
    let claims = index.links.claims.all
    return claims.contains { $0.claim.links.contains { $0.owner.isSame(as: owner) || $0.hints.test == owner.test } }
  }

  private func owner(of unit: CodeUnit) -> Owner? {
    switch unit.origin {
    case .declared: index.lookups.stories.stories(in: unit.path).first { $0.origin == unit.origin }.map(Owner.story)
    case .testFunction(let slot): index.lookups.tests.file(at: unit.path)?.functions[safe: slot].map(Owner.test)
    case .testType(let slot): .testType(unit.path, slot: slot)
    }
  }

  private func spellings(of owner: Owner) -> [Spelling] {
    let spellings = spellingsByOwner[owner] ?? index.spellings(of: owner)
    spellingsByOwner[owner] = spellings
    return spellings
  }
}

extension Fate {
  fileprivate var isGone: Bool {
    guard case .gone = self else { return false }
    return true
  }
}
