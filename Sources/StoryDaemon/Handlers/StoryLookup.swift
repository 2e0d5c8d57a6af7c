import Basics
import StoryIndex
import StoryProtocol
import StoryWorkspace

// From what a user types to one story, or to an error that helps to choose.
extension Handlers {
  // An error is read at a glance, so its lists are short.
  private static let mostSpellings = 3
  private static let mostSuggestions = 5
  private static let mostChoices = 20

  /// `name` is an id, `Component/Name` or a name. Case counts only where it tells stories apart.
  func story(named name: String) throws -> WorkspaceStory {
    for workspace in allWorkspaces {
      if let story = workspace.index.story(id: name) { return WorkspaceStory(workspace: workspace, story: story) }
    }
    let all = allStories
    // A test never makes a name ambiguous that finds one declared story.
    if let only = Self.matches(for: name, among: all.filter { $0.story.kind != .test }).only { return only }
    var matches = Self.matches(for: name, among: all)
    if matches.isEmpty { matches = Self.stories(ofTest: name, among: all) }
    if matches.isEmpty { matches = all.filter { "\($0.story.component)/\($0.label)" == name } }
    if let only = matches.only { return only }
    if matches.isEmpty { throw Self.absence(of: name, among: all.map(\.story)) }
    throw ambiguity(among: matches, "`\(name)` matches \(matches.count) stories.")
  }

  /// One story, or all those of a component or a test.
  func stories(inGroupNamed name: String) throws -> [WorkspaceStory] {
    do {
      return [try story(named: name)]
    } catch {
      let all = allStories
      let ofComponent = all.filter { $0.story.component.lowercased() == name.lowercased() }
      if !ofComponent.isEmpty { return ofComponent }
      // A function's name alone may be that of many tests.
      let ofTest = PrintedTestName(name)?.type == nil ? [] : Self.stories(ofTest: name, among: all)
      if ofTest.isEmpty { throw error }
      return ofTest
    }
  }

  /// The stories whose images a test records.
  private static func stories(ofTest printed: String, among stories: [WorkspaceStory]) -> [WorkspaceStory] {
    guard let test = PrintedTestName(printed) else { return [] }
    func recorded(where fits: (StoryIndex, WorkspacePath, _ recorder: String) -> Bool) -> [WorkspaceStory] {
      stories.filter { found in
        let index = found.workspace.index
        return found.story.snapshots.map(\.path).contains { image in
          index.recorder(of: image).map { fits(index, image, $0.name) } == true
        }
      }
    }
    let own = recorded { _, _, recorder in test.names(recorder) }
    guard own.isEmpty, let type = test.type else { return own }
    // A log names an inherited test by the class that ran it.
    let reported = ReportedTest("\(type)/\(test.function)")
    return recorded { index, image, recorder in
      recorder.hasSuffix("/" + test.function) && index.isSnapshot(image, of: reported)
    }
  }

  /// Lists each story by its title, or by its id where titles repeat.
  func ambiguity(among matches: [WorkspaceStory], _ problem: String) -> ResponseError {
    let byTitle = Dictionary(grouping: allStories, by: \.story.title)
    var lines = matches.prefix(Self.mostChoices).map(\.story).map { byTitle[$0.title]?.count == 1 ? $0.title : $0.id }
    if matches.count > lines.count { lines.append("and \(matches.count - lines.count) more") }
    let data = LookupFailure(candidates: matches.map(\.story.id))
    return .failed("\(problem) Name one of them:" + indentedLines(lines), data: data.json)
  }

  /// The stories that the first fitting way to read the name gives.
  private static func matches(for name: String, among stories: [WorkspaceStory]) -> [WorkspaceStory] {
    let folded = name.lowercased()
    let tests: [(Story) -> Bool] = [
      { $0.title == name },
      { $0.name == name || $0.function?.name == name || $0.testName == name },
      { story in story.testName.map { "\(story.container ?? story.path.stem)/\($0)" } == name },
      { $0.title.lowercased() == folded || $0.name.lowercased() == folded },
      { $0.component.lowercased() == folded },
    ]
    for fits in tests {
      let found = stories.filter { fits($0.story) }
      if !found.isEmpty { return found }
    }
    return []
  }

  private static func absence(of name: String, among stories: [Story]) -> ResponseError {
    guard !stories.isEmpty else { return .failed("There is no story `\(name)`: the workspace has no stories.") }
    let byName = Dictionary(grouping: stories) { spelling(of: $0, like: name) }
    let similar = bySpelling(closestTo: name, among: byName.keys).prefix(mostSpellings).flatMap {
      byName[$0.text] ?? []
    }
    let folded = name.lowercased()
    let containing = stories.filter { $0.title.lowercased().includes(folded) }.prefix(mostSuggestions)
    let titles = Array((containing + similar).map(\.title).uniqued().prefix(mostSuggestions))
    let message = "There is no story `\(name)`. The nearest:" + indentedLines(titles)
    return .failed(message, data: LookupFailure(nearest: titles).json)
  }

  private static func spelling(of story: Story, like typed: String) -> String {
    if typed.includes("#") { return story.id }
    return typed.includes("/") ? story.title : story.name
  }
}

/// A list that follows a sentence in an error.
func indentedLines(_ lines: [String]) -> String { lines.map { "\n  \($0)" }.joined() }
