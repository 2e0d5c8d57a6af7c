import Basics
import Platform
import Site
import StoryDaemon
import StoryProtocol

enum HistoryCommand {
  static let command: Command = Command(
    name: "history", operands: [.required("STORY|VIEW|IMAGE")],
    summary: "List the commits that changed some snapshots, and how",
    details: """
      It follows renames. A commit that recorded the same pixels again, or only noise, is folded away and does not count \
      towards the limit.
      """,
    options: [limitOption, .reportFolder, .json], run: run)

  private static let limitOption = Option(
    name: "limit", value: "N", summary: "At most so many versions (default: \(HistoryRequest.usualLimit))")

  private static func run(_ invocation: Invocation) throws {
    let console = invocation.console
    let limit = try invocation.count(limitOption)
    let folder = try invocation.reportFolder()
    let connection = try Connection(invocation)
    let name = invocation.operand
    let file = console.absolute(name)
    let image = isImageName(name) ? FileSystem.stamp(of: file) == nil ? name : file.text : nil
    let request = HistoryRequest(
      story: image == nil ? name : nil, image: image, limit: limit, details: folder != nil,
      workDoneToken: Connection.progressToken)
    let result = try connection.client.send(request)
    if invocation.has(.json) { console.print(json: result.json) }
    if let folder, let review = result.review {
      let site = ReviewSite(
        title: "History of \(result.title)", request: DiffRequest(), result: review, host: connection)
      let page = try site.write(to: folder).text
      if invocation.has(.json) { console.note("The report is at \(page).") } else { console.print(Line(page)) }
    } else if !invocation.has(.json) {
      let hasManyStories = Set(result.versions.flatMap(\.changes).map(\.owner?.story)).count > 1
      console.print(lines: result.versions.flatMap { lines(of: $0, naming: hasManyStories, colors: console.colors) })
    }
    if !invocation.has(.json) { noteSummary(of: result, on: console) }
  }

  private static func lines(of version: VersionInfo, naming namesStories: Bool, colors: Colors) -> [Line] {
    guard !version.groups.isEmpty else { return [] }
    let heading: Line =
      "\(colors.yellow(version.shortCommit))  \(version.day)  \(colors.bold(version.subject))  \(colors.dim(version.author))"
    return [heading]
      + ChangeList(changes: version.changes, groups: version.groups).groups.map { group in
        let was = group.representative.oldPath.map { ", was \($0)" } ?? ""
        let which = group.stories.only.map { (namesStories ? $0.title + "  " : "") + $0.labels } ?? group.tally
        return "  \(group.info.summary)\(was)  \(colors.dim(which))"
      }
  }

  private static func noteSummary(of result: HistoryRequest.Result, on console: Console) {
    for note in result.notes { console.note("note: \(note)") }
    let folded = result.versions.count { $0.groups.isEmpty }
    var sentences = ["\(counted(result.versions.count - folded, "version")) of \(result.title)."]
    if result.versions.isEmpty { sentences = ["No commit has a snapshot of \(result.title) yet."] }
    if folded > 0 { sentences.append("Not listed: \(counted(folded, "commit")) with no visible change.") }
    if result.hasMore { sentences.append("There are older ones; raise `--limit`.") }
    console.note(text: sentences.joined(separator: " "))
  }
}
