import Basics

/// Proves that the file or the class which a folder is named after is gone, and with it the owner of every image.
struct AbandonedFolder {
  private let folder: TestFolder
  private let lookups: Lookups

  init(_ folder: TestFolder, _ lookups: Lookups) {
    self.folder = folder
    self.lookups = lookups
  }

  /// Why the images are dead, or nil where that cannot be proved.
  func reason(for images: [Image]) -> String? {
    guard folder.files.isEmpty, let name = folder.name, let root = folder.root, root.isLibraryDefault else {
      return nil
    }
    let stem = name.dropping(".swift")
    let isClass = folder.isNamedAfterClass
    let subject = isClass ? stem.lastName : stem
    guard isNowhere(subject), isNowhere(stem), !mayBeWrittenByAnother(images, root: root, isClass: isClass) else {
      return nil
    }
    let areTests = images.allSatisfy { $0.testName.hasPrefix("test") }
    let haveLibrarysShape = images.allSatisfy { !$0.identifier.isEmpty }
    if isClass {
      return areTests && lookups.testFolders.hasLivingSibling(folder) ? "the test class \(subject) is gone" : nil
    }
    // An Objective-C class has no module in its folder's name, and its file may be called anything.
    guard haveLibrarysShape || areTests && !lookups.hasObjectiveC else { return nil }
    let wasBesideItsFile =
      folder.hasDefaultLayout && lookups.testFolders.hasFolderBesideItsFile && hasTests(beside: root)
    let hadLivingSiblings = areTests && lookups.testFolders.hasLivingSibling(folder)
    return wasBesideItsFile || hadLivingSiblings ? "the test file \(subject).swift is gone" : nil
  }

  /// A generated file of tests is often not committed, and a test may spell out a folder of its choice.
  private func isNowhere(_ name: String) -> Bool {
    let key = name.diskKey
    return !key.includes("generated") && !key.hasPrefix("preview") && !lookups.hasSource(named: name)
      && !lookups.tests.mentions(folder: name)
  }

  /// A root far from any test is a store for tests that live elsewhere, perhaps in another repository.
  private func hasTests(beside root: SnapshotRoot) -> Bool {
    let targetFolders = ([root.parent] + root.parent.ancestors).filter { $0.fileName.isNamedLikeTests }
    return ([root.parent] + targetFolders).contains { !lookups.tests.files.inside($0).isEmpty }
  }

  /// A test with no folder of its own may be writing here, under a name that its helper chose.
  private func mayBeWrittenByAnother(_ images: [Image], root: SnapshotRoot, isClass: Bool) -> Bool {
    // A class's folder is another's only if a test spells it out.
    guard !isClass else { return false }
    let folders = lookups.testFolders
    let names = folders.namesOfHomelessTests(near: root)
    let writers = images.compactMap(names.match).flatMap(\.tests)
    if !writers.allSatisfy(lookups.tests.writesBesideItsFile) { return true }
    guard !images.allSatisfy({ $0.testName.hasPrefix("test") }) else { return false }
    return folders.homelessTests(near: root).contains { test in
      test.function.assertions.contains { $0.helper?.speaksOfImages == true || $0.choosesFolder }
    }
  }
}
