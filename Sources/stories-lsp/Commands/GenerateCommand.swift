import Basics
import CodeGen
import StoryDaemon
import StoryProtocol
import SwiftScan

enum GenerateCommand {
  static let command = Command(
    name: "generate", summary: "Write Swift for the function stories",
    details: "The registry goes in the app's target, and the others need it there.",
    subcommands: [registry.command, catalog.command, previews.command, tests.command])

  private static let registry = Generator(
    name: "registry", fileName: "StoryRegistry.swift", summary: "The list of every component and story",
    code: { stories, _ in AppCode.registry(stories) })

  private static let catalog = Generator(
    name: "catalog", fileName: "StoryCatalog.swift", summary: "The list and detail screens of a catalog app",
    code: { _, _ in AppCode.catalog })

  private static let previews = Generator(
    name: "previews", fileName: "StoryPreviews.swift", summary: "A named Xcode preview for each story",
    code: { stories, _ in AppCode.previews(stories) })

  private static let tests = Generator(
    name: "tests", fileName: "StorySnapshotTests.swift", summary: "Snapshot tests of each story in seven variants",
    options: [libraryOption, moduleOption], code: testCode)

  private enum Library: String, CaseIterable {
    case snapshotTestCase = "ios-snapshot-test-case"
    case snapshotTesting = "swift-snapshot-testing"
  }

  private static let libraryOption = Option(
    name: "library", choices: Library.allCases.map(\.rawValue), summary: "Default: the first")
  private static let moduleOption = Option(
    name: "module", value: "NAME", summary: "The app's module (default: guessed from the stories' folder)")

  private static func testCode(for stories: [CallableStory], invocation: Invocation) -> String {
    let code = TestCode(stories: stories, module: importedModule(for: stories, invocation: invocation))
    switch invocation.choice(libraryOption) ?? Library.snapshotTestCase {
    case .snapshotTestCase: return code.snapshotTestCase
    case .snapshotTesting: return code.snapshotTesting
    }
  }

  private static func importedModule(for stories: [CallableStory], invocation: Invocation) -> String {
    if let chosen = invocation[moduleOption] { return chosen }
    let folder = stories.first.flatMap { EmbeddedServer.guessedModule(of: WorkspacePath($0.info.path)) }
    let guess = (folder ?? "App").swiftIdentifier
    invocation.console.note("The tests import `\(guess)`; `--module` names another.")
    return guess
  }
}
