import Basics
import Platform
import StoryProtocol

enum AffectedCommand {
  static let command: Command = Command(
    name: "affected", operands: [.optional("BASE"), .optional("HEAD")],
    summary: "List the stories that a change may make look different",
    details: """
      By default it compares HEAD with the work tree. The nearest stories come first, each with the way to an edit. \
      The other formats print a test runner's arguments, one on each line: none where all tests must run, and a filter \
      for `\(TestArguments.nothing)` where none need to.
      """,
    options: [ofOption, formatOption, .json], run: run)

  private enum Format: String, CaseIterable {
    case text, xcodebuild
    case swiftTest = "swift-test"
  }

  private static let ofOption = Option(
    name: "of", value: "NAME|FILE[:LINE]", summary: "Suppose an edit to this, in place of any change; may be repeated")
  private static let formatOption = Option(
    name: "format", choices: Format.allCases.map(\.rawValue), summary: "How to print (default: text)")

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let subjects = invocation.all(ofOption).map { fromRoot($0, console) }
    let request = AffectedRequest(base: invocation.operands[safe: 0], head: invocation.operands[safe: 1], of: subjects)
    let connection = try Connection(invocation, scans: request.readsWorkTree)
    guard let result = try connection.query(request) else { return }
    let format = invocation.choice(formatOption) ?? Format.text
    let arguments = format == .xcodebuild ? result.arguments.xcodebuild : result.arguments.swiftTest
    if format == .text {
      let rows = result.stories.map { [$0.title, $0.likelihood, $0.shortWay] }
      console.print(table: rows, styles: [console.colors.bold, console.colors.plain, console.colors.dim])
    } else {
      console.print(lines: arguments.map { Line($0) })
    }
    for view in result.unreached {
      console.note("\(connection.paths.shown(view.path)): note: no picture shows `\(view.name)`")
    }
    if let cause = result.everything {
      console.note("\(connection.paths.shown(cause.path)): note: every story is selected: \(cause.reason)")
    }
    if format != .text, result.everything == nil, let unplaced = result.tests.first(where: { $0.target == nil })?.path {
      let advice = "If the project is generated, generate it first."
      console.note(
        "\(connection.paths.shown(unplaced)): note: no filter is printed, since its target is not known. \(advice)")
    }
    console.note(Line(result.summary))
  }

  /// A file is typed from the current folder, which the server does not know.
  private static func fromRoot(_ subject: String, _ console: Console) -> String {
    let file = subject.cut(atLast: ".swift:").map { $0.before + ".swift" } ?? subject
    let isFile = file.includes(".") && FileSystem.stamp(of: console.absolute(file)) != nil
    return isFile ? console.absolute(subject).text : subject
  }
}

extension AffectedStory {
  /// A longer way is cut in the middle.
  private static let mostStepsShown = 4

  var likelihood: String { isLikely ? "likely" : "possibly" }

  var shortWay: String {
    let half = Self.mostStepsShown / 2
    let shown = via.count > Self.mostStepsShown ? via.prefix(half) + ["…"] + via.suffix(half) : via[...]
    return shown.joined(separator: " → ")
  }
}

extension AffectedRequest.Result {
  var summary: String {
    guard !stories.isEmpty else { return "No story is affected, of \(total)." }
    let pictures = counted(Set(stories.flatMap(\.snapshots)).count, "snapshot")
    let likely = stories.count(where: \.isLikely)
    return
      "\(stories.count) of \(countedStories(total)) may look different, \(likely) of them likely, with \(pictures)."
  }
}
