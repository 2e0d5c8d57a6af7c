import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

/// `FILE:LINE` or `FILE:LINE:COLUMN` in Swift, as the command line and the compiler print it.
struct PrintedPlace {
  let file: String
  /// Both count from 0.
  let line: Int
  let column: Int?

  init?(_ text: String) {
    guard let (stem, rest) = text.cut(atLast: ".swift:") else { return nil }
    let words = rest.pieces(":")
    let numbers = words.compactMap(\.asNumber)
    guard numbers.count == words.count, numbers.count <= 2, let first = numbers.first else { return nil }
    file = stem + ".swift"
    line = first - 1
    column = numbers[safe: 1].map { $0 - 1 }
  }
}

// From a place in a file to the story there.
extension Handlers {
  private static let mostStoriesListed = 10

  /// A name comes first, since a story may be called anything. A relative place starts at `folder`, or at the root.
  func story(namedOrAt text: String, from folder: String?) throws -> WorkspaceStory {
    do {
      return try story(named: text)
    } catch {
      guard let place = PrintedPlace(text) else { throw error }
      return try story(at: place, from: folder)
    }
  }

  private func story(at place: PrintedPlace, from folder: String?) throws -> WorkspaceStory {
    let file = try swiftFile(place.file, from: folder)
    let inFile = file.workspace.own(file.workspace.index.stories(in: file.path))
    let found = Self.stories(at: place, among: inFile)
    if let only = found.only { return only }
    let line = "line \(place.line + 1) of `\(place.file)`"
    guard found.isEmpty else { throw ambiguity(among: found, "\(found.count) stories are on \(line).") }
    guard !inFile.isEmpty else { throw ResponseError.failed("`\(place.file)` has no stories.") }
    func startLine(_ story: WorkspaceStory) -> Int { story.location.range.start.line + 1 }
    let byDistance = inFile.sorted { abs(startLine($0) - max(place.line, 0)) < abs(startLine($1) - max(place.line, 0)) }
    let nearest = byDistance.prefix(Self.mostStoriesListed).map { "\($0.story.title), on line \(startLine($0))" }
    throw ResponseError.failed("There is no story on \(line). The nearest:" + indentedLines(nearest))
  }

  /// `file` may start with `…/`, as a narrow table prints it.
  func swiftFile(_ file: String, from folder: String?) throws -> WorkspaceFile {
    if let ending = file.withoutPrefix("…") {
      let fitting = folders.flatMap { workspace in
        workspace.files.paths(of: .swift).filter { $0.text.hasSuffix(ending) }.map {
          WorkspaceFile(workspace: workspace, path: $0)
        }
      }
      if let only = fitting.only { return only }
    }
    let isRelative = !file.hasPrefix("/") && URI.path(of: file) == nil
    let start = folder.map { URI.path(of: $0) ?? $0 } ?? ""
    let meant = isRelative ? WorkspacePath(start).appendingPath(file).text : file
    for workspace in folders {
      guard let path = workspace.path(meantBy: meant), workspace.kind(ofFile: path) == .swift else { continue }
      return WorkspaceFile(workspace: workspace, path: path)
    }
    throw ResponseError.failed("`\(file)` is not among the workspace's Swift files. Check its path, and the settings.")
  }

  /// Those that the first fitting way to read the place gives, without any that lies around another.
  private static func stories(at place: PrintedPlace, among stories: [WorkspaceStory]) -> [WorkspaceStory] {
    let position = place.column.map { TextPosition(line: place.line, column: $0) }
    let tests: [(StoryPlace) -> Bool] = [
      { $0.selection.start == position },
      { own in position.map(own.range.touches) == true },
      { $0.selection.start.line == place.line },
      { $0.range.start.line <= place.line && place.line <= $0.range.end.line },
    ]
    for fits in tests {
      let found = stories.filter { $0.place.map(fits) == true }
      if !found.isEmpty { return innermost(among: found) }
    }
    return []
  }

  private static func innermost(among stories: [WorkspaceStory]) -> [WorkspaceStory] {
    guard let last = stories.compactMap({ $0.place?.range }).max(by: { $0.start < $1.start }) else { return stories }
    return stories.filter { story in
      guard let range = story.place?.range else { return false }
      return range == last || !range.touches(last.end)
    }
  }
}
