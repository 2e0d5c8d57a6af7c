import Basics
import StoryIndex
import StoryProtocol
import StoryWorkspace
import Storyboards

/// Something under the cursor that names or is a storyboard, a scene or a segue.
struct StoryboardAtCursor: IdentifierAtCursor {
  private typealias Target = StoryboardIndex.Target

  private static let mostTargetsShown = 3

  let range: TextRange
  private let workspace: Analysis
  private let path: WorkspacePath
  private let index: StoryboardIndex
  /// Nil in the XML.
  private let use: StoryboardUse?
  private let targets: [Target]

  init?(_ cursor: Cursor) {
    workspace = cursor.workspace
    path = cursor.path
    if path.fileExtension == "storyboard" {
      index = workspace.storyboardIndex
      guard let target = Self.target(inXMLAt: cursor, index) else { return nil }
      use = nil
      targets = [target]
      range = index.range(of: target)
    } else {
      // The file's own uses are looked at first, so that no other hover waits for the storyboards to be linked.
      guard let found = Self.use(at: cursor) else { return nil }
      index = workspace.storyboardIndex
      use = found
      targets = index.targets(of: found, in: path)
      range = found.range
    }
  }

  private static func target(inXMLAt cursor: Cursor, _ index: StoryboardIndex) -> Target? {
    guard let board = index.boards.firstIndex(where: { $0.path == cursor.path }) else { return nil }
    let scenes = index.scenes(in: board)
    return (scenes + scenes.flatMap(index.segues)).first { index.range(of: $0).touches(cursor.position) }
  }

  private static func use(at cursor: Cursor) -> StoryboardUse? {
    guard cursor.workspace.facts.sources[cursor.path]?.mentionsStoryboards == true else { return nil }
    guard let outline = cursor.document.outline else { return nil }
    return StoryboardUse.all(in: outline, lines: cursor.document.lines).last { $0.range.touches(cursor.position) }
  }

  var definitions: [Location] { use == nil ? targets.compactMap(destination) : declarations }

  var declarations: [Location] { targets.map(location) }

  var references: [Location] { index.references(to: Set(targets)).map { workspace.location($0.path, $0.range) } }

  var completions: Completions? {
    guard let use, let quoted = use.quoted else { return nil }
    let items = index.completions(for: use, in: path).map {
      Completions.Item(text: $0.name, detail: detail(of: $0.target))
    }
    return Completions(range: quoted, items: items)
  }

  private func location(_ target: Target) -> Location {
    workspace.location(index.boards[target.board].path, index.range(of: target))
  }

  /// From the XML, a segue or a reference leads to its scene, and a scene to its class.
  private func destination(from target: Target) -> Location? {
    if let segue = index.segue(target) {
      return index.destination(of: segue, in: target.board).flatMap(index.follow).map(location)
    }
    if index[target]?.reference != nil { return index.follow(target).map(location) }
    return index.declaration(ofClassOf: target).map { workspace.location($0.path, $0.range) }
  }

  // MARK: Hover

  func describe(on page: inout HoverPage) {
    for target in targets.prefix(Self.mostTargetsShown) {
      let board = index.boards[target.board]
      let place = page.place(board.path, index.range(of: target), in: workspace)
      if let segue = index.segue(target) {
        let owner = index[target]?.name ?? ""
        page.markup.line(.strong(segue.identifier ?? "Segue") + .text(" · segue of \(owner) · ") + place)
        page.markup.line(.text(detail(of: target)))
      } else if let scene = index[target] {
        page.markup.line(.strong(scene.name) + .text(" · \(Self.role(of: scene, in: board)) · ") + place)
        describe(scene, at: target, on: &page)
      } else {
        page.markup.line(.strong(board.name) + .text(" · storyboard · ") + place)
        let scenes = board.scenes.filter { $0.reference == nil }
        page.markup.list(scenes.map { .text($0.id == board.initialID ? "\($0.name) (initial)" : $0.name) })
      }
    }
  }

  private static func role(of scene: Storyboard.Scene, in board: Storyboard) -> String {
    if scene.reference != nil { return "reference" }
    return scene.id == board.initialID ? "initial scene" : "scene"
  }

  private func describe(_ scene: Storyboard.Scene, at target: Target, on page: inout HoverPage) {
    if scene.reference == nil {
      page.markup.line(.text("Class: ") + .code(scene.className ?? scene.kind))
    } else {
      page.markup.line(.text("→ " + name(behind: target)))
    }
    let segues = index.segues(of: target).map { segue -> Markup.Span in
      guard let identifier = index.segue(segue)?.identifier else { return .text(detail(of: segue)) }
      return .code(identifier) + .text(": ") + .text(detail(of: segue))
    }
    page.markup.list(segues)
  }

  private func detail(of target: Target) -> String {
    if let segue = index.segue(target) {
      if segue.isUnwind { return "unwinds" }
      let end = index.destination(of: segue, in: target.board).map(name(behind:))
      return "\(segue.relationship ?? segue.kind) → \(end ?? "nothing")"
    }
    if let scene = index[target] { return scene.className ?? scene.kind }
    return index.boards[target.board].path.text
  }

  private func name(behind scene: Target) -> String {
    guard let end = index.follow(scene), let found = index[end] else {
      return "\(index[scene]?.name ?? "") (not in this workspace)"
    }
    var name = found.name
    if let className = found.className, className != found.name { name += " (\(className))" }
    if end.board != scene.board { name += " in \(index.boards[end.board].path.fileName)" }
    return name
  }
}
