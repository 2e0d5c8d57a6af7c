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
  /// A longer way is cut in the middle.
  private static let mostStepsShown = 4

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let subjects = invocation.all(ofOption).map { fromRoot($0, console) }
    let request = AffectedRequest(base: invocation.operands[safe: 0], head: invocation.operands[safe: 1], of: subjects)
    let connection = try Connection(invocation, scans: request.readsWorkTree)
    guard let result = try connection.query(request) else { return }
    let format = invocation.choice(formatOption) ?? Format.text
    let arguments = format == .xcodebuild ? result.arguments.xcodebuild : result.arguments.swiftTest
    console.print(
      lines: format == .text ? table(of: result.stories, colors: console.colors) : arguments.map { Line($0) })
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
    console.note(summary(of: result))
  }

  /// A file is typed from the current folder, which the server does not know.
  private static func fromRoot(_ subject: String, _ console: Console) -> String {
    let file = subject.cut(atLast: ".swift:").map { $0.before + ".swift" } ?? subject
    let isFile = file.includes(".") && FileSystem.stamp(of: console.absolute(file)) != nil
    return isFile ? console.absolute(subject).text : subject
  }

  private static func table(of stories: [AffectedStory], colors: Colors) -> [Line] {
    let rows = stories.map { [$0.title, $0.isLikely ? "likely" : "possibly", way($0.via)] }
    return aligned(rows, styles: [colors.bold, colors.plain, colors.dim])
  }

  private static func way(_ via: [String]) -> String {
    let half = mostStepsShown / 2
    let shown = via.count > mostStepsShown ? via.prefix(half) + ["…"] + via.suffix(half) : via[...]
    return shown.joined(separator: " → ")
  }

  private static func summary(of result: AffectedRequest.Result) -> Line {
    guard !result.stories.isEmpty else { return "No story is affected, of \(result.total)." }
    let pictures = counted(Set(result.stories.flatMap(\.snapshots)).count, "snapshot")
    let likely = result.stories.count(where: \.isLikely)
    return
      "\(result.stories.count) of \(countedStories(result.total)) may look different, \(likely) of them likely, with \(pictures)."
  }
}
