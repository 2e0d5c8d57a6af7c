import Basics
import StoryProtocol

extension Connection {
  /// Says what was searched, when no story was found.
  func describeEmptySearch(for query: String) throws -> String {
    let status = try status()
    guard status.counts.stories > 0 else { return describeEmptyWorkspace(status) }
    let searched = countedStories(status.counts.stories)
    return "No story matches `\(query)`. Searched the components, names and paths of \(searched)."
  }

  private func describeEmptyWorkspace(_ status: FolderStatus) -> String {
    let settings = status.settings.stories
    var forms = settings.functionPrefixes.map { "`\($0)` functions" }
    forms.append("`#Preview`")
    forms += settings.providerProtocols.map { "`\($0)`" }
    let excluded = status.settingsFile.map { " and what \($0) leaves out" } ?? ""
    return """
      No stories in \(paths.root.text).
      Searched \(counted(status.counts.swiftFiles, "Swift file")) for \(forms.joined(separator: ", ")), \
      for catalog libraries, and for tests that own images.
      Not searched: hidden, ignored and dependency folders\(excluded). `--root DIR` looks elsewhere.
      """
  }
}
