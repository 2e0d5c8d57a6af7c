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

  /// Whether a class that writes to `folder` has a superclass whose tests cannot be seen: one of a dependency or of
  /// Objective-C, an alias, or one whose file shows no sign of tests.
  func inheritsUnseenTests(_ folder: TestFolder) -> Bool {
    let functions = folder.files.flatMap(\.facts.functions).filter(\.isTest)
    let types = folder.typeName.map { [$0] } ?? (functions.compactMap(\.owner) + [folder.name ?? ""]).uniqued()
    // A suite of Swift Testing inherits no tests.
    let suites = Set(functions.filter { $0.role == .swiftTesting }.map(\.owner))
    return types.contains { type in
      guard !suites.contains(type), folder.files.contains(where: { $0.typesByKey[type.diskKey] != nil }) else {
        return false
      }
      let lineage = lineage(of: type, in: folder.files)
      let reachesFramework = lineage.contains { !Self.frameworkClasses.isDisjoint(with: $0.parents) }
      return !reachesFramework && (lineage.contains { !$0.isDeclared } || lineage.count == Self.inheritanceLimit)
    }
  }

  /// Whether a test of this image's name exists, and the class that writes to `folder` may inherit it in a way that
  /// cannot be followed.
  func mayInheritTest(of image: Image, in folder: TestFolder) -> Bool {
    inheritsUnseenTests(folder) ? hasXCTest(namedIn: image) : mayGetTestFromExtension(of: image, in: folder)
  }

  func mayGetTestFromExtension(of image: Image, in folder: TestFolder) -> Bool {
    folder.typeName != nil && hasXCTestOfUndeclaredType(namedIn: image)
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
