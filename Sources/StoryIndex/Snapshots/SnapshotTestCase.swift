import Basics

/// iOSSnapshotTestCase: `<Module>.<TestClass>/<method>_<identifier>@<scale>x.png`.
/// NativeBook's method is `test`, and its identifier `<Story>__<variant>`.
struct SnapshotTestCaseLinker {
  private let linker: SnapshotLinker
  private var classes: [String: [(path: String, storyTypes: [String])]] = [:]
  private var generated: [String: String] = [:]
  private var byComponent: [String: [Int]] = [:]
  private let configured: [String: [Settings.Component]]

  private static let nativeBookVariants: Set = ["default", "xs", "m", "xl", "xxxl", "dark", "rtl"]

  init(_ linker: SnapshotLinker) {
    self.linker = linker
    configured = Dictionary(grouping: linker.facts.settings.components.filter { $0.snapshotsFolder != nil }) {
      $0.snapshotsFolder ?? ""
    }
    for (path, file) in linker.facts.sources {
      for (name, types) in file.linkable.tests.storyTypes { classes[name, default: []].append((path, types)) }
      generated.merge(file.linkable.tests.generatedClasses, uniquingKeysWith: min)
    }
    for story in linker.storiesByType.values.joined().sorted() {
      byComponent[linker.stories[story].component, default: []].append(story)
    }
  }

  func claim(_ folder: String, _ images: [Image]) -> Claim? {
    guard !folder.includes("__Snapshots__") else { return nil }
    let className = folder.fileName.lastName
    let images = images.filter { image in !["failed_", "diff_", "reference_"].contains(where: image.stem.hasPrefix) }
    guard !images.isEmpty else { return nil }
    let owners = stories(in: folder)
    let methods = testMethods(of: className)
    var claim = Claim(.snapshotTestCase, folder: folder)
    let keys = keys(of: owners)
    let dynamic = owners.filter { linker.stories[$0].isDynamic }
    var unowned: [Image] = []
    for image in images {
      let name = splitScale(image.stem).name
      let (key, variant) = name.withoutPrefix("test_")?.cut(atLast: "__") ?? ("", "")
      if let stories = keys[key] {
        claim.link(image, to: stories, variant: variant)
      } else if let method = methods.filter({ name == $0.name || name.hasPrefix($0.name + "_") }).max(by: {
        $0.name.count < $1.name.count
      }),
        method.name != "test" || key.isEmpty
      {
        let variant = String(name.dropFirst(method.name.count + 1))
        if method.subjects.count == 1 { claim.link(image, to: method.subjects[0], variant: variant, group: nil) }
      } else if !key.isEmpty {
        if let story = dynamic.first { claim.link(image, to: [story], variant: variant) } else { unowned.append(image) }
      }
    }
    let isNativeBook = unowned.allSatisfy { image in
      splitScale(image.stem).name.cut(atLast: "__").map { Self.nativeBookVariants.contains($0.after) } ?? false
    }
    if claim.links.contains(where: { $0.group != nil }) || !owners.isEmpty && isNativeBook && !unowned.isEmpty {
      let component = linker.stories[owners[0]].component
      claim.orphans = unowned.map { ($0.path, "\(component) has no story that this name comes from") }
      expect(owners, keys: keys, in: &claim)
    } else if owners.isEmpty, isNativeBook, classes[className] == nil, folder.fileName.includes("."),
      hasLiveSibling(folder)
    {
      claim.orphans = unowned.map { ($0.path, "the test class \(className) and its stories are gone") }
    }
    return claim.links.isEmpty && claim.orphans.isEmpty ? nil : claim
  }

  /// Components that a test runs or the settings list, in a project with such snapshots, but that have no folder yet.
  func unrecorded(beside claims: [Claim]) -> [Claim] {
    let recorded = claims.filter { $0.convention == .snapshotTestCase && !$0.expected.isEmpty }
    guard let model = recorded.first?.folder else { return [] }
    let covered = Set(recorded.flatMap { $0.expected.map(\.story) })
    let module = model.fileName.cut(atLast: ".").map { $0.before + "." } ?? ""
    let testFolders = Set(recorded.flatMap { classes[$0.folder.fileName.lastName] ?? [] }.map(\.path.parentFolder))
    let tested = classes.filter { name, parts in
      parts.contains {
        testFolders.contains($0.path.parentFolder) && (!$0.storyTypes.isEmpty || generated[name] != nil)
      }
        && testMethods(of: name).contains { $0.name == "test" }
    }
    let folders = configured.keys + tested.keys.map { model.parentFolder.appendingPath(module + $0) }
    return Set(folders).sorted().filter { linker.folders[$0] == nil }.compactMap { folder in
      let owners = stories(in: folder).filter { !covered.contains($0) }
      var claim = Claim(.snapshotTestCase, folder: folder)
      expect(owners, keys: keys(of: owners), in: &claim)
      return owners.isEmpty ? nil : claim
    }
  }

  private func expect(_ owners: [Int], keys: [String: [Int]], in claim: inout Claim) {
    claim.expected = owners.filter {
      guard let function = linker.stories[$0].function else { return generated[claim.folder.fileName.lastName] == nil }
      return function.obstacle == nil
        || function.isVisibleToObjectiveC && generated[claim.folder.fileName.lastName] == nil
    }
    .map { Claim.Expectation(story: $0, example: "test_\(key(of: $0))__default") }
    let written = Dictionary(grouping: owners.filter { !linker.stories[$0].isDynamic }, by: key(of:))
    claim.findCollisions(in: written, stories: linker.stories) { "test_\($0)__*.png" }
  }

  private func key(of story: Int) -> String {
    Sanitizer.snapshotTestCase(linker.stories[story].function?.runtimeName ?? linker.stories[story].name)
  }

  /// NativeBook's runtime name comes first. Generated tests use the story's own, and may turn sanitising off.
  private func keys(of owners: [Int]) -> [String: [Int]] {
    let named = owners.filter { !linker.stories[$0].isDynamic }
    return Dictionary(grouping: named, by: key(of:))
      .merging(Dictionary(grouping: named) { Sanitizer.snapshotTestCase(linker.stories[$0].name) }) { first, _ in first
      }
      .merging(Dictionary(grouping: named) { linker.stories[$0].name }) { first, _ in first }
  }

  /// By the settings, else by the types that the test class mentions, else by the class's name.
  private func stories(in folder: String) -> [Int] {
    if let components = configured[folder] {
      return components.flatMap { component -> [Int] in
        let inFile = component.storiesFile.flatMap { linker.list.byPath[$0] }.map(Array.init) ?? []
        let named = byComponent[component.name] ?? []
        let own =
          inFile.contains(where: named.contains)
          ? [] : inFile.filter { [.function, .manual].contains(linker.stories[$0].kind) }
        return own.isEmpty ? named : own
      }.uniqued()
    }
    let className = folder.fileName.lastName
    if let component = generated[className] { return byComponent[component] ?? [] }
    let mentioned = closest(classes[className] ?? [], to: folder, pathOf: \.path).flatMap { test in
      test.storyTypes.flatMap { inOneModule(linker.storiesByType[$0] ?? [], near: test.path) }
    }
    if !mentioned.isEmpty { return mentioned.uniqued() }
    guard let name = className.withoutSuffix("Tests") ?? className.withoutSuffix("Test") else { return [] }
    let named = byComponent[name] ?? byComponent[name.dropping("Snapshots", "Snapshot").dropping("Stories", "Story")]
    return inOneModule(named ?? [], near: folder)
  }

  private func inOneModule(_ stories: [Int], near path: String) -> [Int] {
    closest(stories, to: path) { linker.module(of: linker.stories[$0].path, seenFrom: path) }
  }

  private func testMethods(of className: String) -> [(name: String, subjects: [[Int]])] {
    (classes[className] ?? []).flatMap { path, _ in
      (linker.facts.sources[path]?.linkable.tests.functions ?? []).filter { $0.isTest && $0.owner == className }.map {
        test in
        (test.name, test.references.map { linker.stories(meantBy: $0, near: path) }.filter { !$0.isEmpty })
      }
    }
  }

  private func hasLiveSibling(_ folder: String) -> Bool {
    let module = folder.cut(atLast: ".")?.before ?? folder
    return linker.folders.keys.contains { $0.withoutPrefix(module + ".") != nil && !stories(in: $0).isEmpty }
  }
}
