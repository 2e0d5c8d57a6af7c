import Basics
import SourceModel
import StoryProtocol
import StoryWorkspace
import Uses

extension Handlers {
  func uses(_ request: UsesRequest) throws -> UsesRequest.Result {
    let found = listed.compactMap { workspace in
      workspace.usages.places(of: request.name, document: workspace.document)?.map {
        UseInfo(user: $0.user, path: $0.path.text, location: workspace.location($0.path, $0.range))
      }
    }
    guard !found.isEmpty else { throw absence(of: request.name, "No type or member is called") }
    return UsesRequest.Result(uses: Array(found.joined()))
  }

  /// For an edit that is only supposed.
  func affected(_ request: AffectedRequest) throws -> AffectedRequest.Result {
    var changes = listed.map { Change(in: $0.useGraph) }
    for subject in request.of {
      var isFound = false
      for (position, workspace) in listed.enumerated()
      where try workspace.suppose(editOf: subject, in: &changes[position]) {
        isFound = true
      }
      guard isFound else { throw absence(of: subject, "No declaration, resource or file is called") }
    }
    var answer = AffectedAnswer()
    for (position, workspace) in listed.enumerated() {
      workspace.noteUnreadCode(in: &changes[position])
      answer.add(changes[position], in: workspace)
    }
    return answer.result
  }

  private func absence(of name: String, _ opening: String) -> ResponseError {
    let nearest = nearestSpelling(to: name, among: listed.flatMap { $0.useGraph.names(like: name) })
    return .failed("\(opening) `\(name)`" + (nearest.map { "; did you mean `\($0)`?" } ?? ". Check its spelling."))
  }
}

extension Analysis {
  /// `subject` is a name, `FILE` or `FILE:LINE`. Returns false if this workspace has no such thing.
  fileprivate func suppose(editOf subject: String, in change: inout Change) throws -> Bool {
    let place = PrintedPlace(subject)
    guard let path = path(meantBy: place?.file ?? subject), path.names.first != "..", !path.fileExtension.isEmpty,
      kind(ofFile: path) != nil || folder?.stamp(of: path) != nil
    else { return change.suppose(editOf: subject) }
    guard let document = document(at: path), let outline = document.outline else {
      change.suppose(editOfFile: folder?.stamp(of: path)?.type == .folder ? path.appendingPath("Contents.json") : path)
      return true
    }
    guard let line = place?.line else { return change.suppose(editOf: outline.all, in: path) }
    let lines = document.lines
    let first = outline.tokens.partitionPoint { lines.position(at: $0.end).line >= line }
    let end = outline.tokens.partitionPoint { lines.position(at: $0.start).line > line }
    // An empty line, or a comment, counts for the code after it.
    if change.suppose(editOf: span(first, max(end, first + 1)), in: path) { return true }
    if let type = outline.enclosingType(at: first), change.suppose(editOf: type.range, in: path) { return true }
    throw ResponseError.failed("There is no declaration on line \(line + 1) of `\(path)`.")
  }
}
