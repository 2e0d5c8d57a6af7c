import Basics
import Platform
import Site
import StoryDaemon
import StoryProtocol

enum DiffCommand {
  static let command: Command = Command(
    name: "diff", operands: [.optional("BASE"), .optional("HEAD")],
    summary: "Show which snapshots changed, and how much",
    details: """
      By default it compares HEAD with the work tree, new files included. `main...` compares this branch's commits \
      with the point where it left main. Images that changed in the same way are shown once, with the edits that their \
      stories reach. Those that reach none come first.
      """,
    options: [failuresOption, noiseOption, formatOption, imageURLOption, .reportFolder, exitCodeOption, .json], run: run
  )

  private enum Format: String, CaseIterable {
    case text, markdown
  }

  private static let failuresOption = Option(
    name: "failures", value: "DIR|BUNDLE", summary: "Compare the images of failed tests with their references")
  private static let noiseOption = Option(
    name: "noise", value: "N", summary: "Tolerance for each colour channel, 0 to 255 (default: \(Noise.usual))")
  private static let formatOption = Option(
    name: "format", choices: Format.allCases.map(\.rawValue), summary: "How to print (default: text)")
  private static let imageURLOption = Option(
    name: "image-url", value: "TEMPLATE", summary: "Where Markdown finds a committed image, with {commit} and {path}")
  private static let exitCodeOption = Option(name: "exit-code", summary: "Exit with 1 if there is a visible change")

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let format = invocation.choice(formatOption) ?? Format.text
    let printsText = format == .text && !invocation.has(.json)
    let request = try request(from: invocation, withDetails: invocation.has(.reportFolder))
    let folder = try invocation.reportFolder()
    let urls = try imageURLs(from: invocation)
    let connection = try Connection(invocation, scans: request.readsWorkTree)
    let result = try connection.client.send(request)
    let list = ChangeList(result)
    let page = try folder.map { folder in
      try ReviewSite(title: "Snapshot changes", request: request, result: result, host: connection).write(to: folder)
    }
    let printsOnlyPage = page != nil && printsText && !invocation.has(formatOption)
    if invocation.has(.json) {
      console.print(json: result.json)
    } else if printsOnlyPage {
      noteSummary(of: result, list: list, paths: connection.paths, on: console)
    } else if format == .markdown {
      console.print(text: ChangeMarkdown(result: result, list: list, urls: urls).text)
    } else {
      // `accept` groups with the usual noise.
      let showsKeys = invocation.has(failuresOption) && !invocation.has(noiseOption)
      printText(of: result, list: list, showsKeys: showsKeys, paths: connection.paths, on: console)
    }
    if let page = page?.text {
      if printsOnlyPage { console.print(Line(page)) } else { console.note("The report is at \(page).") }
    }
    if invocation.has(exitCodeOption), list.mayHaveVisibleChange { throw Failure.negative() }
  }

  private static func request(from invocation: Invocation, withDetails: Bool) throws -> DiffRequest {
    let failures = invocation.absolutePath(failuresOption)
    guard failures == nil || invocation.operands.isEmpty else {
      throw invocation.misuse("`\(failuresOption.spelling)` compares with the references; leave out the revisions")
    }
    let typedNoise = invocation[noiseOption] ?? "\(Noise.usual)"
    guard let noise = typedNoise.asNumber, Noise.range.contains(noise) else {
      throw invocation.misuse("`\(noiseOption.spelling)` cannot be `\(typedNoise)`; use 0 to \(Noise.range.upperBound)")
    }
    return DiffRequest(
      base: invocation.operands[safe: 0], head: invocation.operands[safe: 1], failures: failures?.text, noise: noise,
      details: withDetails, workDoneToken: Connection.progressToken)
  }

  private static func imageURLs(from invocation: Invocation) throws -> ImageURLs? {
    guard let template = invocation[imageURLOption] else { return .ofGitHubActions }
    guard let urls = ImageURLs(template) else {
      throw invocation.misuse("`\(imageURLOption.spelling)` needs a web address with {commit} and {path} in it")
    }
    return urls
  }

  private static func printText(
    of result: DiffRequest.Result, list: ChangeList, showsKeys: Bool, paths: PathDisplay, on console: Console
  ) {
    let blocks = ChangeText(list: list, paths: paths, colors: console.colors, showsKeys: showsKeys).blocks
    if !blocks.isEmpty { console.print(blocks: blocks) }
    noteSummary(of: result, list: list, paths: paths, on: console)
  }

  private static func noteSummary(
    of result: DiffRequest.Result, list: ChangeList, paths: PathDisplay, on console: Console
  ) {
    console.note(notes: result.notes, unpaired: result.unpaired, paths: paths)
    console.note("\(list.summary), from \(result.base) to \(result.head).")
  }
}

extension Option {
  static let reportFolder = Option(
    name: "out", value: "DIR", summary: "Write a report with the pictures, to a new or empty folder or an earlier one")
}

extension Invocation {
  /// A folder that will not do is refused before the slow part.
  func reportFolder() throws -> OutputFolder? {
    guard let path = absolutePath(.reportFolder) else { return nil }
    try EmbeddedServer.checkOutputFolder(path, root: Connection.root(of: self))
    return try OutputFolder(forReport: path)
  }
}

extension Console {
  func note(notes: [String], unpaired: [UnpairedImage], paths: PathDisplay) {
    for text in notes { note("note: \(text)") }
    for image in unpaired {
      note("\(paths.shown(paths.forServer(AbsolutePath(image.path)))): warning: left alone: \(image.reason)")
    }
  }
}
