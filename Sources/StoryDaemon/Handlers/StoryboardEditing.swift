import Basics
import StoryIndex
import StoryProtocol
import Storyboards

/// Something under the cursor that names or is a storyboard, a scene or a segue.
struct StoryboardSubject: Subject {
  private let workspace: Workspace
  private let path: String
  private let index: StoryboardIndex
  /// Nil in the XML.
  private let use: StoryboardUse?
  private let targets: [StoryboardIndex.Target]
  let range: TextRange

  init?(at cursor: Cursor) {
    (workspace, path) = (cursor.workspace, cursor.path)
    if path.hasSuffix(".storyboard") {
      let index = workspace.storyboardIndex
      let scenes = index.boards.firstIndex { $0.path == cursor.path }.map(index.scenes) ?? []
      guard
        let target = (scenes + scenes.flatMap(index.segues)).first(where: {
          index.range(of: $0).touches(cursor.position)
        })
      else { return nil }
      (self.index, use, targets, range) = (index, nil, [target], index.range(of: target))
      return
    }
    // The file's own uses are looked at first, so that no other hover waits for the storyboards to be linked.
    guard workspace.facts.sources[path]?.mentionsStoryboards == true, let outline = cursor.document.outline,
      let found = StoryboardUse.all(in: outline, lines: cursor.document.lines).last(where: {
        $0.range.touches(cursor.position)
      })
    else { return nil }
    (index, use, range) = (workspace.storyboardIndex, found, found.range)
    targets = index.targets(of: found, in: path)
  }

  var definitions: [Location] {
    guard use == nil else { return targets.map(location) }
    return targets.compactMap { target in
      if let segue = index.segue(target) {
        return index.destination(of: segue, in: target.board).flatMap(index.follow).map(location)
      }
      if index[target]?.reference != nil { return index.follow(target).map(location) }
      return index.declaration(ofClassOf: target).map(workspace.location)
    }
  }

  var declarations: [Location] { targets.map(location) }

  var references: [Location] { index.references(to: Set(targets)).map(workspace.location) }

  var completions: (range: TextRange, items: [(text: String, detail: String)])? {
    guard let use, let quoted = use.quoted else { return nil }
    return (quoted, index.completions(for: use, in: path).map { ($0.name, detail(of: $0.target)) })
  }

  func describe(on page: inout HoverPage) {
    for target in targets.prefix(3) {
      let board = index.boards[target.board]
      let place = page.place(board.path, index.range(of: target), in: workspace)
      if let segue = index.segue(target) {
        page.markup.line(
          .strong(segue.identifier ?? "Segue") + .text(" · segue of \(index[target]?.name ?? "") · ") + place)
        page.markup.line(.text(detail(of: target)))
      } else if let scene = index[target] {
        let kind = scene.reference != nil ? "reference" : scene.id == board.initialID ? "initial scene" : "scene"
        page.markup.line(.strong(scene.name) + .text(" · \(kind) · ") + place)
        page.markup.line(
          scene.reference == nil
            ? .text("Class: ") + .code(scene.className ?? scene.kind) : .text("→ " + name(behind: target)))
        page.markup.list(
          index.segues(of: target).map { segue in
            (index.segue(segue)?.identifier.map { .code($0) + .text(": ") } ?? .text("")) + .text(detail(of: segue))
          })
      } else {
        page.markup.line(.strong(board.name) + .text(" · storyboard · ") + place)
        page.markup.list(
          board.scenes.filter { $0.reference == nil }.map {
            .text($0.name + ($0.id == board.initialID ? " (initial)" : ""))
          })
      }
    }
  }

  private func location(_ target: StoryboardIndex.Target) -> Location {
    workspace.location(index.boards[target.board].path, index.range(of: target))
  }

  private func detail(of target: StoryboardIndex.Target) -> String {
    guard let segue = index.segue(target) else {
      return index[target].map { $0.className ?? $0.kind } ?? index.boards[target.board].path
    }
    let end = index.destination(of: segue, in: target.board).map(name(behind:))
    return segue.isUnwind ? "unwinds" : "\(segue.relationship ?? segue.kind) → \(end ?? "nothing")"
  }

  private func name(behind scene: StoryboardIndex.Target) -> String {
    guard let end = index.follow(scene), let found = index[end] else {
      return "\(index[scene]?.name ?? "") (not in this workspace)"
    }
    let className = found.className.flatMap { $0 == found.name ? nil : " (\($0))" } ?? ""
    return found.name + className + (end.board == scene.board ? "" : " in \(index.boards[end.board].path.fileName)")
  }
}
