import Basics
import Incremental
import SourceModel

/// NativeBook and `generate tests`: `<Module>.<TestClass>/test_<Story>__<variant>@<scale>x.png`.
/// One test method records every story of a component, so the story is named in the file and not in the test.
final class NativeBookConvention: Convention {
  private static let libraryVariants: Set = ["default", "xs", "m", "xl", "xxxl", "dark", "rtl"]
  /// NativeBook's runtime name comes first. Generated tests use the story's own, and may turn sanitising off.
  private static let nameForms: [@Sendable (Story) -> String] = [
    { fileName(of: $0) }, { Sanitizer.snapshotTestCase($0.name) }, { $0.name },
  ]

  private let lookups: Lookups
  /// The components of the settings, by their folders.
  private let configured: [WorkspacePath: [Settings.Component]]
  private let byComponent: Lookup<String, Story>
  /// The folders that are named after a class with its module, by the path to that module.
  private let foldersByModule: Lookup<String, ImageFolder>
  private let livingModules: Memo<String, Bool>

  init(_ lookups: Lookups) {
    self.lookups = lookups
    let components = lookups.environment.settings.components.filter { $0.snapshotsFolder != nil }
    configured = Dictionary(grouping: components) { $0.snapshotsFolder ?? .root }
    byComponent = lookups.callableStories.lookup { [$0.component] }
    foldersByModule = lookups.folders.lookup { folder in Self.modulePath(ofFolder: folder.path).map { [$0] } ?? [] }
    livingModules = Memo(lookups.tracker)
  }

  func home(of folder: ImageFolder) -> WorkspacePath? {
    lookups.callableStories.isEmpty || folder.path.text.includes("__Snapshots__") ? nil : folder.path
  }

  /// The folders of components that a test runs or the settings list, in a project with such snapshots.
  func emptyHomes(beside claims: Table<HomeClaim>) -> Table<EmptyHome> {
    let recorded = claims.filter { !$0.claim.expected.isEmpty }
    let ofWorkspace = Table(lookups.tracker, items: [EmptyHome(.root, for: .root)])
    return ofWorkspace.flatMap { _ in
      self.unrecordedFolders(beside: recorded.all.map(\.path)).map { EmptyHome($0, for: .root) }
    }
  }

  private func unrecordedFolders(beside recorded: [WorkspacePath]) -> [WorkspacePath] {
    guard let model = recorded.first else { return [] }
    let modulePrefix = model.fileName.cut(atLast: ".").map { $0.before + "." } ?? ""
    let testFiles = recorded.flatMap { lookups.tests.files(withType: $0.fileName.lastName) }
    let neighbours = Set(testFiles.map(\.path.parentFolder)).flatMap { folder in
      lookups.tests.files.inside(folder).filter { $0.path.parentFolder == folder }
    }
    let classes = neighbours.flatMap { file in
      let runners = Set(file.facts.functions.filter { $0.name == "test" }.map(\.owner))
      return file.facts.types.filter {
        (!$0.storyTypes.isEmpty || $0.generatedComponent != nil) && runners.contains($0.name)
      }
    }
    let folders = configured.keys + classes.map { model.parentFolder.appendingPath(modulePrefix + $0.name) }
    return folders.filter { lookups.folder(at: $0) == nil }
  }

  func spellings(of owner: Owner, like example: ClaimedLink?) -> [Spelling] {
    guard let story = owner.story else { return [] }
    return Self.nameForms.enumerated().map {
      Spelling(.name, "test_\($1(story))__", at: .start, rule: "NativeBook \($0)")
    }
  }

  func claim(_ home: ImageHome) -> Claim? {
    let owners = stories(in: home.path)
    var claim = Claim(.snapshotTestCase, folder: home.path)
    guard !home.folders.isEmpty else {
      claim.yieldsToOtherFolders = true
      expect(owners, in: &claim)
      return owners.isEmpty ? nil : claim
    }
    let unowned = link(home.images, to: owners, in: &claim)
    let hasLibrarysVariants = unowned.allSatisfy { image in
      Self.parts(of: image).map { Self.libraryVariants.contains($0.variant) } ?? false
    }
    if let first = owners.first, !claim.links.isEmpty || hasLibrarysVariants && !unowned.isEmpty {
      for image in unowned {
        claim.addOrphan(image, because: "\(first.component) has no story that this name comes from")
      }
      expect(owners, in: &claim)
      claim.findStaleScales()
    } else if owners.isEmpty, hasLibrarysVariants, !unowned.isEmpty, isAbandoned(home.path) {
      let className = home.path.fileName.lastName
      for image in unowned { claim.addOrphan(image, because: "the test class \(className) and its stories are gone") }
    }
    return claim.images.isEmpty ? nil : claim
  }

  private static func parts(of image: Image) -> (story: String, variant: String)? {
    guard let parts = image.name.withoutPrefix("test_")?.cut(atLast: "__"), !parts.before.isEmpty else { return nil }
    return (parts.before, parts.after)
  }

  /// Returns the images that have this convention's shape and no story.
  private func link(_ images: [Image], to owners: [Story], in claim: inout Claim) -> [Image] {
    let named = owners.filter { !$0.isDynamic }
    let tables = Self.nameForms.map { NameTable(named, name: $0) }
    let dynamic = owners.first(where: \.isDynamic)
    let group = VariantGroup.folder(claim.folder)
    var unowned: [Image] = []
    for image in images {
      guard let (name, variant) = Self.parts(of: image) else { continue }
      if let stories = tables.lazy.compactMap({ $0[name] }).first {
        claim.link(image, to: stories, variant: variant, group: group)
      } else if let recording = lookups.testFolders.recording(of: image.path),
        recording.tests[0].function.name != "test"
      {
        continue
      } else if let dynamic {
        claim.link(image, to: [dynamic], variant: variant, group: group, hints: LabelHints(suppliedName: name))
      } else {
        unowned.append(image)
      }
    }
    return unowned
  }

  private func expect(_ owners: [Story], in claim: inout Claim) {
    let isGenerated = generatedComponent(ofClass: claim.folder.fileName.lastName) != nil
    let scaleSuffix = claim.links.first.flatMap { $0.image.stem.withoutPrefix($0.image.name) } ?? ""
    for story in owners {
      // Generated code calls a function in Swift, and NativeBook through the Objective-C runtime.
      let isCalledInSwift = story.function.map { $0.obstacle == nil } ?? false
      let isFoundAtRunTime = !isGenerated && (story.function?.isVisibleToObjectiveC ?? true)
      guard isCalledInSwift || isFoundAtRunTime else { continue }
      claim.expect(story, fileName: "test_\(Self.fileName(of: story))__default\(scaleSuffix).png")
    }
    for rivals in NameTable(owners.filter { !$0.isDynamic }, name: Self.fileName).entries.values {
      claim.addCollision(of: rivals, fileName: "test_\(Self.fileName(of: rivals[0]))__*.png")
    }
  }

  private static func fileName(of story: Story) -> String {
    Sanitizer.snapshotTestCase(story.function?.runtimeName ?? story.name)
  }

  private func isAbandoned(_ folder: WorkspacePath) -> Bool {
    guard let module = Self.modulePath(ofFolder: folder),
      lookups.tests.files(withType: folder.fileName.lastName).isEmpty
    else { return false }
    return livingModules.value(for: module) { foldersByModule[module].contains { !stories(in: $0.path).isEmpty } }
  }

  private static func modulePath(ofFolder path: WorkspacePath) -> String? {
    path.fileName.includes(".") ? path.text.cut(atLast: ".")?.before : nil
  }

  // MARK: From a folder to its stories

  /// By the settings, else by the types that the test class mentions, else by the class's name.
  private func stories(in folder: WorkspacePath) -> [Story] {
    if let components = configured[folder] { return components.flatMap(stories(of:)).uniqued() }
    let className = folder.fileName.lastName
    if let component = generatedComponent(ofClass: className) { return byComponent[component] }
    let files = lookups.tests.files(withType: className).nearest(to: folder, pathOf: \.path)
    let mentioned = files.flatMap { file in
      let types = file.facts.types.filter { $0.name == className }.flatMap(\.storyTypes)
      return types.flatMap { inOneModule(lookups.storiesByType[$0], near: file.path) }
    }
    if !mentioned.isEmpty { return mentioned.uniqued() }
    guard let name = className.withoutSuffix("Tests") ?? className.withoutSuffix("Test") else { return [] }
    let shortName = name.dropping("Snapshots", "Snapshot").dropping("Stories", "Story")
    return inOneModule(byComponent[byComponent.contains(name) ? name : shortName], near: folder)
  }

  private func stories(of component: Settings.Component) -> [Story] {
    let named = byComponent[component.name]
    guard let file = component.storiesFile else { return named }
    let inFile = lookups.stories.stories(in: file).filter { $0.kind == .function || $0.kind == .manual }
    return inFile.isEmpty || inFile.contains(where: named.contains) ? named : inFile
  }

  private func generatedComponent(ofClass name: String) -> String? {
    let types = lookups.tests.files(withType: name).flatMap(\.facts.types)
    return types.filter { $0.name == name }.compactMap(\.generatedComponent).min()
  }

  private func inOneModule(_ stories: [Story], near path: WorkspacePath) -> [Story] {
    let moduleOf = { (story: Story) in module(of: story.path, seenFrom: path) }
    return Array(stories.sorted(byPath: moduleOf).nearest(to: path, pathOf: moduleOf))
  }
}
