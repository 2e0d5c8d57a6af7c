import Basics

extension TestList {
  private static let inheritanceLimit = 16

  /// One type with the functions of its declaration and its extensions.
  struct Ancestor {
    let name: String
    let parents: [String]
    let functions: [Test]
    let isDeclared: Bool
  }

  /// A type, and then all that it inherits from.
  func lineage(of type: String, in files: [TestFile]) -> [Ancestor] {
    var lineage: [Ancestor] = []
    var pending = [type]
    while lineage.count < Self.inheritanceLimit, !pending.isEmpty {
      let name = pending.removeFirst()
      guard !lineage.contains(where: { $0.name == name }) else { continue }
      let next = ancestor(named: name, near: files)
      lineage.append(next)
      pending += next.parents.filter { !Self.libraryBases.contains($0) }
    }
    return lineage
  }

  /// Whether the class that writes to `folder` may inherit a test of this image's name, in a way that cannot be followed:
  /// through an alias, or through a class whose file shows no sign of tests.
  func mayInheritTest(of image: Image, in folder: TestFolder) -> Bool {
    let xcTests = folder.files.flatMap(\.functions).filter { $0.function.role == .xcTest }
    let classes = folder.typeName.map { [$0] } ?? xcTests.compactMap(\.function.owner).uniqued()
    return classes.contains { !reachesTestFramework($0, in: folder.files) } && hasXCTest(namedIn: image)
  }

  private func reachesTestFramework(_ type: String, in files: [TestFile]) -> Bool {
    lineage(of: type, in: files).contains { !Self.frameworkClasses.isDisjoint(with: $0.parents) }
  }

  private static let frameworkClasses: Set = ["XCTestCase", "FBSnapshotTestCase", "QuickSpec", "AsyncSpec"]

  /// Types that bring no tests of their own.
  private static let libraryBases = frameworkClasses.union([
    "NSObject", "Sendable", "String", "Int", "View", "CaseIterable", "Equatable", "Hashable",
  ])

  private func ancestor(named name: String, near files: [TestFile]) -> Ancestor {
    let mostFiles = 64
    let all = self.files(withType: name)
    let near = all.count > mostFiles ? Array(all.nearest(to: files[0].path, pathOf: \.path).prefix(mostFiles)) : all
    let declaredHere = files.filter { $0.declares(name) }
    let declaring = near.filter { $0.declares(name) }
    let chosen = declaredHere.isEmpty ? Array(declaring.nearest(to: files[0].path, pathOf: \.path)) : declaredHere
    let parts = chosen + near.filter { !$0.declares(name) }
    // A folder may spell its class in another case, unless a class is spelt just so.
    let isNamed = { (other: String?) in chosen.isEmpty ? other?.diskKey == name.diskKey : other == name }
    let types = parts.flatMap { $0.typesByKey[name.diskKey] ?? [] }.filter { isNamed($0.name) }
    let functions = parts.flatMap { $0.functionsByOwnerKey[name.diskKey] ?? [] }.filter { isNamed($0.function.owner) }
    return Ancestor(name: name, parents: types.flatMap(\.parents), functions: functions, isDeclared: !chosen.isEmpty)
  }
}
