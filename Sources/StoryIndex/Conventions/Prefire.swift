import Basics
import Incremental
import SourceModel

/// Prefire: `__Snapshots__/PreviewTests.generated/<name>[-<device>].<counter>.png`, and the names of Prefire 2.
/// A home is one test target's `__Snapshots__`, since with split directories its folders share the stories.
final class PrefireConvention: Convention {
  private let lookups: Lookups
  private let setups: [PrefireSetup]
  private let setupsByFolder: [WorkspacePath?: PrefireSetup]
  private let setupsByTestTarget: [WorkspacePath?: [PrefireSetup]]
  private let setUpPackages: Set<WorkspacePath>

  init(_ lookups: Lookups) {
    self.lookups = lookups
    let files = lookups.environment.prefireConfigurations.sorted { $0.key < $1.key }
    setups = files.map { PrefireSetup($1, at: $0, in: lookups.environment) }
    setupsByFolder = Dictionary(setups.map { ($0.folder, $0) }) { first, _ in first }
    setUpPackages = Set(setups.compactMap(\.package))
    setupsByTestTarget = Dictionary(grouping: setups, by: \.testTargetPath)
  }

  func home(of folder: ImageFolder) -> WorkspacePath? {
    guard let root = SnapshotRoot(of: folder.path), root.isLibraryDefault else { return nil }
    return testFileName(in: root) == nil ? nil : root.path
  }

  /// The level that is named after Prefire's file of tests. Others are a team's own, for the OS or the locale.
  func testFileName(in root: SnapshotRoot) -> String? {
    if let generated = root.levels.first(where: { $0.hasSuffix("Tests.generated") }) { return generated }
    let setup = setup(for: root.path)
    if root.levels.contains("PreviewTests") {
      // Before version 5 the test file was not committed; one that is belongs to the team.
      let isTeams = setup == nil && lookups.source(at: root.parent.appendingPath("PreviewTests.swift")) != nil
      return isTeams ? nil : "PreviewTests"
    }
    // A team's template may call the file anything, and it is not committed.
    guard setup?.configuration.hasOwnTemplate == true, !root.levels.contains(where: lookups.hasSource) else {
      return nil
    }
    return root.levels.last(where: \.isNamedLikeTests) ?? root.levels.last
  }

  /// A configured target that has recorded nothing yet can still have collisions and skipped previews.
  func emptyHomes(beside claims: Table<HomeClaim>) -> Table<EmptyHome> {
    let uses = lookups.folders.compactMap { folder -> SetupUse? in
      guard let home = self.home(of: folder), let setupFolder = self.setup(for: home)?.folder else { return nil }
      return SetupUse(path: folder.path, setupFolder: setupFolder)
    }
    let usesBySetup = uses.lookup { [$0.setupFolder] }
    let homes = setups.compactMap { setup in
      setup.folder.map { EmptyHome((setup.testTargetPath ?? $0).appendingPath("__Snapshots__"), for: $0) }
    }
    return Table(lookups.tracker, items: homes.sorted(byPath: { $0.path })).filter { !usesBySetup.contains($0.path) }
  }

  /// An unnamed macro's number depends on the rules, so the image shows which are in force.
  func spellings(of owner: Owner, like example: ClaimedLink?) -> [Spelling] {
    guard let story = owner.story else { return [] }
    let isEnabled = example.flatMap { setup(for: $0.source.path) }?.configuration.isEnabledByDefault ?? true
    let rules = [isEnabled, !isEnabled].flatMap { isEnabled in
      [true, false].map { PrefireNames.Rules(isEnabledByDefault: isEnabled, searchesLines: $0) }
    }
    let names = rules.flatMap { rules -> [Spelling] in
      let entries = lookups.prefireNames(by: rules).entries[story.path].filter { $0.story == story }
      guard let entry = entries.only else { return [] }
      var current = Spelling(.name, entry.name, at: .start, rule: "Prefire \(rules)")
      current.olderTexts = [entry.olderName].compactMap { $0 }
      current.ending = String(entry.counter)
      var legacy = Spelling(.name, entry.legacyTest, at: .start, rule: "Prefire 2 \(rules)")
      legacy.ending = entry.legacyIdentifier
      return [current, legacy]
    }
    return names + [Spelling(.folder, story.path.stem + "Tests.generated", at: .folderName, rule: "Prefire")]
  }

  func claim(_ home: ImageHome) -> Claim? {
    let setup = setup(for: home.path) ?? PrefireSetup()
    let folders = home.folders.compactMap { folder -> PrefireFolder? in
      guard let root = SnapshotRoot(of: folder.path), let name = testFileName(in: root) else { return nil }
      return PrefireFolder(folder, testFileName: name, levels: root.levels.filter { $0 != name })
    }
    let readings = [true, false].map { searchesLines in
      let rules = PrefireNames.Rules(
        isEnabledByDefault: setup.configuration.isEnabledByDefault, searchesLines: searchesLines)
      return PrefireReading(folders, names: lookups.prefireNames(by: rules), setup: setup) {
        self.isTestedElsewhere($0, than: setup)
      }
    }
    // The images show which search this team's version of Prefire uses.
    let reading = readings[1].matches.count > readings[0].matches.count ? readings[1] : readings[0]
    return PrefireTarget(root: home.path, folders: folders, setup: setup, reading: reading, lookups).claim()
  }

  func readsUnseenSources(for folder: WorkspacePath) -> Bool {
    setup(ofImagesIn: folder)?.hasSourcesOutOfSight(lookups) == true
  }

  func unrecordedNamesakes(of image: WorkspacePath) -> [WorkspacePath] {
    guard let setup = setup(ofImagesIn: image.parentFolder), let name = image.stem.cut(atLast: ".")?.before
    else { return [] }
    let rules = PrefireNames.Rules(isEnabledByDefault: setup.configuration.isEnabledByDefault, searchesLines: false)
    let entries = lookups.prefireNames(by: rules).longestStart(of: name)?.values ?? []
    return entries.filter { $0.story?.snapshots.isEmpty == true && isTestedElsewhere($0.path, than: setup) }.map(\.path)
  }

  /// Without `sources`, the plug-in of a package reads only that package.
  private func isTestedElsewhere(_ source: WorkspacePath, than setup: PrefireSetup) -> Bool {
    guard setup.configuration.sources.isEmpty, let package = setup.package, !source.isInside(package) else {
      return false
    }
    // A script may run one Prefire over many packages, so the source's own must be set up too.
    return source.ancestors.first(where: lookups.environment.packageFolders.contains).map(setUpPackages.contains)
      == true
  }

  private func setup(ofImagesIn folder: WorkspacePath) -> PrefireSetup? {
    lookups.folder(at: folder).flatMap(home(of:)).flatMap(setup(for:))
  }

  /// The file that names this test target, else the nearest above it.
  private func setup(for root: WorkspacePath) -> PrefireSetup? {
    guard !setups.isEmpty else { return nil }
    let folders = root.ancestors
    if let naming = folders.lazy.compactMap({ self.setupsByTestTarget[$0] }).first {
      let folder = { (setup: PrefireSetup) in setup.folder ?? .root }
      return naming.sorted(byPath: folder).nearest(to: root, pathOf: folder).first
    }
    return folders.lazy.compactMap { self.setupsByFolder[$0] }.first
  }
}

/// A folder of images, with the folder of the `.prefire.yml` that it goes by.
private final class SetupUse: Located {
  let path: WorkspacePath
  let setupFolder: WorkspacePath

  init(path: WorkspacePath, setupFolder: WorkspacePath) {
    self.path = path
    self.setupFolder = setupFolder
  }
}

struct PrefireFolder {
  let path: WorkspacePath
  let images: [Image]
  /// From version 5 on, Prefire's test file ends in `.generated`.
  let isGenerated: Bool
  /// With split directories, the source file that the folder is for.
  let sourceStem: String?
  /// A team's own levels, as the start of a variant.
  let qualifier: String

  init(_ folder: ImageFolder, testFileName: String, levels: [String]) {
    path = folder.path
    images = folder.images
    isGenerated = testFileName.hasSuffix(".generated")
    sourceStem = testFileName.withoutSuffix("Tests.generated").flatMap { $0 == "Preview" ? nil : $0 }
    qualifier = levels.joined(separator: "-")
  }
}
