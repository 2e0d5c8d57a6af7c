import Basics
import Platform
import SourceModel
import StoryIndex

// What answers need beyond the index.
extension Workspace: StoryEvidence {
  func place(of story: Story) -> StoryPlace? { facts.sources[story.path].flatMap(story.place) }

  /// A file's text, with the index brought up to date if no watcher has told of a change to it yet.
  func document(at path: String) -> Document? {
    guard let (document, isCurrent) = files.document(at: path) else { return nil }
    if !isCurrent {
      noteChange(atAbsolute: files.absolute(path))
      refresh()
    }
    return document
  }

  /// Nil if the story turns out to be gone.
  func details(of story: Story) -> (snippet: String, documentation: String?)? {
    guard let text = document(at: story.path)?.text, let place = index.story(id: story.id).flatMap(place) else {
      return nil
    }
    return (place.snippet(in: text), place.documentation(in: text))
  }

  func header(ofImage path: String) -> ImageHeader {
    let absolute = files.absolute(path)
    let stamp = FileSystem.stamp(of: absolute)
    if let known = imageHeaders[path], known.stamp == stamp { return known.header }
    let header: ImageHeader
    do {
      let (head, tail) = try FileSystem.readEnds(of: absolute, head: ImageHeader.length(forPath: path), tail: 1024)
      header = ImageHeader(head: head, tail: tail, fileSize: stamp?.size ?? head.count)
    } catch {
      header = .corrupt(error.description)
    }
    guard let stamp else { return header }
    if stamp.isSettled { imageHeaders[path] = (stamp, header) }
    if files.records[path]?.state == .unread { files.records[path]?.state = FileTable.State(stamp) }
    return header
  }

  func findings() -> [Finding] {
    let found =
      StoryChecker(index, facts).findings(evidence: self) + storyboardFindings()
      + styleFindings() + skippedFiles()
    // Settings that could not be read have no say in how that is reported.
    return settingsErrors + Finding.reported(settingsWarnings + found, in: facts)
  }

  func fileNames(in folder: String) -> [String] {
    ((try? FileSystem.entries(of: files.absolute(folder))) ?? []).map(\.name)
  }

  func skippedTests() -> SkippedTests {
    let read: @Sendable (String, Document) -> SkippedTests = { SkippedTests($1.bytes) }
    let plans = skippedByPlans.all(in: files, extract: read)
    let manifests = skippedByManifests.all(in: files, where: SkippedTests.isManifest, extract: read)
    return SkippedTests(merging: Array(plans.values) + manifests.values)
  }

  var settingsErrors: [Finding] { settingsFile.problems.filter { $0.code == .configInvalid } }

  var settingsWarnings: [Finding] {
    let absent = settingsFile.storiesFiles.filter { FileSystem.stamp(of: files.absolute($0.path)) == nil }
    return settingsFile.problems.filter { $0.code != .configInvalid }
      + absent.map { path, range in
        let advice = nearestSpelling(to: path.fileName, among: facts.sources.keys.map(\.fileName))
          .flatMap { name in facts.sources.keys.filter { $0.fileName == name }.min() }
          .map { "did you mean `\($0)`?" }
        let message = "`\(path)` does not exist; \(advice ?? "correct the path or remove the component")"
        return Finding(.configPathMissing, path: settingsFile.path ?? "", range: range, message)
      }
  }

  func skippedFiles(of kinds: [FileKind] = [.swift, .storyboard]) -> [Finding] {
    let advice = "Mend that, or add it to `sources.exclude`."
    let unread = files.records.compactMap { path, record -> Finding? in
      guard case .failed(let error, _) = record.state, !error.isAbsence, kinds.contains(record.kind) else { return nil }
      return Finding(.fileSkipped, path: path, "This file was not read: \(error). \(advice)")
    }
    return unread
      + scope.unlistable.map { path, error in
        let advice = path.isEmpty ? "Restore it, or open another folder." : advice
        return Finding(.fileSkipped, path: path.nonEmpty ?? ".", "This folder was not read: \(error). \(advice)")
      }
  }
}
