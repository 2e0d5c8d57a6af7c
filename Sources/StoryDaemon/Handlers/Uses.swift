import Basics
import SourceModel
import StoryProtocol
import StoryWorkspace
import Uses

extension Handlers {
  func uses(_ request: UsesRequest) throws -> UsesRequest.Result {
    if request.name.includes("#") || PrintedPlace(request.name) != nil {
      let view = try view(named: request.name)
      let places = view.workspace.usages.places(of: view.type, document: view.workspace.document)
      return UsesRequest.Result(uses: places.map(view.workspace.info))
    }
    let found = listed.compactMap { $0.usages.places(of: request.name, document: $0.document)?.map($0.info) }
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
      if !isFound, let found = try? self.subject(named: subject), let position = listed.firstIndex(of: found.workspace)
      {
        isFound = try found.workspace.suppose(editOf: found.placeInFile, in: &changes[position])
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

extension Subject {
  /// `FILE:LINE`.
  fileprivate var placeInFile: String {
    switch self {
    case .story(let found): "\(found.story.path):\(found.location.range.start.lineFromOne)"
    case .view(let found): "\(found.type.path):\(found.workspace.link(to: found.type).line)"
    }
  }
}

extension Analysis {
  fileprivate func info(_ place: Usages.Place) -> UseInfo {
    UseInfo(user: place.user, path: place.path.text, location: location(place.path, place.range))
  }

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
