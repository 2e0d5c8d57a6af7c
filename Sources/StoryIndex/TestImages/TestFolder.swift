import Basics

/// A folder of images, read as a place that tests write to.
final class TestFolder {
  let path: WorkspacePath
  let root: SnapshotRoot?
  /// The folder's own name, or one above it, that stands for a file or a type of tests. They may be gone.
  private(set) var name: String?
  /// The files of that name, or with a type of that name.
  private(set) var files: [TestFile] = []
  /// Set where the folder is a type's, and not a file's.
  private(set) var typeName: String?
  /// False where namesakes in other places could have written it too.
  private(set) var isCertain = true
  /// The other folders between the root and the images, such as an OS or a locale.
  private(set) var levels: [String] = []

  /// With no root to go by, a test's name is looked for only this far up.
  private static let levelsWithoutRoot = 3
  /// More namesakes than this are told apart by their paths alone.
  private static let mostNamesakes = 32
  private static let failureWords = ["failure", "failed", "diffs", "artifacts"]

  init?(_ path: WorkspacePath, tests: TestList) {
    self.path = path
    root = SnapshotRoot(of: path)
    let names = root?.levels ?? Array(path.names.suffix(Self.levelsWithoutRoot))
    // The innermost name that looks like a test's is the one, whether or not that test still exists.
    let named = names.lastIndex { $0 != "Tests" && $0.dropping(".swift").isNamedLikeTests }
    for index in names.indices.dropFirst(named ?? 0).reversed() {
      let others = Array(names[..<index] + names[(index + 1)...])
      guard findFiles(named: names[index], beside: others, in: tests) else { continue }
      name = names[index]
      levels = root == nil ? Array(names[(index + 1)...]) : others
      // A failed test writes images of the same names, to a folder of the same layout.
      let above = root == nil ? path.names.dropLast(names.count - index).suffix(2) : others[...]
      if above.contains(where: { Self.failureWords.contains(where: $0.diskKey.includes) }) { return nil }
      return
    }
    guard root != nil else { return nil }
    // A class may have any name, but its folder has the module before it.
    let ofClass = isUnderReferenceImages ? names.lastIndex(where: Self.isQualifiedTypeName) : nil
    name = (named ?? ofClass).map { names[$0] }
    levels = names.indices.filter { $0 != named ?? ofClass }.map { names[$0] }
  }

  /// The module in a name such as `Shop.TagTests`, which only a Swift class has.
  var module: String? { name?.hasSuffix(".swift") == true ? nil : name?.cut(atLast: ".")?.before }

  /// iOSSnapshotTestCase names a folder after the module and the class, whatever their file is called.
  var isNamedAfterClass: Bool { module != nil && isUnderReferenceImages }

  private var isUnderReferenceImages: Bool { root?.path.fileName.diskKey.includes("referenceimages") == true }

  private static func isQualifiedTypeName(_ name: String) -> Bool {
    name.cut(atLast: ".")?.after.first?.isUppercase == true
  }

  /// It lies under a root in the folder of its file.
  private(set) lazy var isBesideItsFile = files.contains { $0.path.parentFolder == root?.parent }

  /// It has the shape of swift-snapshot-testing's own choice, wherever its file is.
  private(set) lazy var hasDefaultLayout = root?.levels.count == 1 && root?.path.fileName == "__Snapshots__"

  /// It is where that library writes if nobody tells it otherwise.
  var isDefault: Bool { hasDefaultLayout && isBesideItsFile }

  /// The levels and the root's own suffix, as the start of a variant.
  private(set) lazy var qualifier: String = {
    let meaningless = Set(files.flatMap { $0.path.names } + ["_64", "All", "Images"])
    let own = levels.filter { !meaningless.contains($0) && !$0.hasSuffix(")") || $0.includes(" (") }
    return ([root?.qualifier].compactMap { $0 } + own).joined(separator: "-")
  }()

  private func findFiles(named name: String, beside levels: [String], in tests: TestList) -> Bool {
    let named = tests.files(named: name.dropping(".swift"))
    let near = named.nearest(to: path, pathOf: \.path)
    if let beside = near.prefix(Self.mostNamesakes).first(where: { $0.path.parentFolder == root?.parent }) {
      files = [beside]
      return true
    }
    let type = name.lastName
    let typed = tests.files(withType: type)
    let prefersType = !typed.isEmpty && (named.isEmpty || isUnderReferenceImages)
    let namesakes = prefersType ? typed.filter { typed.count > Self.mostNamesakes || $0.declares(type) } : named
    let hints = levels + [name.cut(atLast: ".")?.before].compactMap { $0 }
    let chosen = likeliest(of: namesakes.isEmpty ? typed : namesakes, hints: hints)
    // A folder of sources is often named after the tests in it, and its pictures are their input.
    guard !chosen.isEmpty, !chosen.contains(where: { $0.path.isInside(folder(named: name)) }) else { return false }
    files = chosen
    typeName = prefersType ? type : nil
    isCertain = chosen.count == 1 && (namesakes.count <= 1 || prefersType)
    return true
  }

  private func folder(named name: String) -> WorkspacePath {
    ([path] + path.ancestors).first { $0.fileName == name } ?? path
  }

  /// Of several modules' namesakes: those whose paths have the module or the levels, and of those the closest.
  private func likeliest(of namesakes: [TestFile], hints: [String]) -> [TestFile] {
    var candidates = namesakes
    if namesakes.count > 1, namesakes.count <= Self.mostNamesakes {
      let wanted = Set(hints.map(Sanitizer.folded))
      let scores = namesakes.map { wanted.intersection($0.path.names.map(Sanitizer.folded)).count }
      candidates = zip(namesakes, scores).filter { $1 == scores.max() }.map(\.0)
    }
    return Array(candidates.nearest(to: path, pathOf: \.path).prefix(Self.mostNamesakes))
  }
}
