import Basics

/// Which files can see each other's names: production code sees neither tests nor demo apps.
///
/// A folder's name alone proves nothing, as `ABTests` shows. It must also hold a test, or an app's entry point.
struct Zones {
  enum Zone: Hashable {
    case production, tests
    case demo(WorkspacePath)

    /// Whether it may be part of the app after all, as a folder `SampleApp` can be.
    var isUncertain: Bool { self != .tests }

    func sees(_ other: Zone) -> Bool { other == .production || self == other }
  }

  private static let testEndings = ["Tests", "Test", "Specs", "TestTools", "TestHelpers", "TestSupport", "Testing"]
  private static let demoWords = ["Demo", "Example", "Sample", "Test"]

  private var testFolders: Set<WorkspacePath> = []
  private var demoFolders: Set<WorkspacePath> = []

  init(_ files: [SymbolTable.File]) {
    let withTests = Set(files.filter(\.interface.importsTestFramework).map(\.path.parentFolder))
    let withApps = files.filter { $0.interface.symbols.contains { $0.traits.contains(.isEntryPoint) } }
    testFolders = Set(withTests.flatMap { [$0] + $0.ancestors }).filter { folder in
      Self.testEndings.contains(where: folder.fileName.hasSuffix)
    }
    // Such as `fastlane`, whose only Swift is a helper for UI tests.
    testFolders.formUnion(
      withTests.filter { files.inside($0, pathOf: \.path).allSatisfy(\.interface.importsTestFramework) })
    demoFolders = Set(withApps.flatMap(\.path.ancestors)).filter { folder in
      Self.demoWords.contains(where: folder.fileName.includes)
    }
  }

  func zone(of file: SymbolTable.File) -> Zone {
    let folders = file.path.ancestors
    if folders.contains(where: testFolders.contains) { return .tests }
    return folders.last(where: demoFolders.contains).map(Zone.demo) ?? .production
  }
}
