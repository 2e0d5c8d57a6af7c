import Basics
import StoryProtocol

/// A storyboard's flows as a diagram, and its scenes as a table.
struct StoryboardPage: Page {
  let board: StoryboardInfo
  private let sources: SourceLinks
  private let sceneIndices: [String: Int]

  init(_ board: StoryboardInfo, sources: SourceLinks) {
    self.board = board
    self.sources = sources
    let pairs = board.scenes.enumerated().map { index, scene in (scene.id, index) }
    sceneIndices = Dictionary(pairs) { first, _ in first }
  }

  var path: SitePath { Self.path(forStoryboard: board.path) }

  static func path(forStoryboard path: String) -> SitePath { SitePath("storyboards/" + fileName(forStoryboard: path)) }

  var heading: String? { board.name }

  var folders: [String] { ["Storyboards"] }

  /// Tells one `Main` from another.
  var owningFolder: String? {
    WorkspacePath(board.path).parentFolder.names.last { !$0.hasSuffix(".lproj") && $0 != "Resources" }
  }

  var variants: [String] { [] }

  var body: HTML {
    guard board.isValid else {
      return "<p>\(board.path) cannot be read. <code>stories-lsp check</code> says where.</p>"
    }
    let diagram = FlowDiagram(board, sceneIndices: sceneIndices)
    return """
      <p class="summary">\(sources.link(board.path, path: board.path)) · \(counted(board.scenes.count, "scene"))</p>
      <div class="flow" tabindex="0">\(diagram.svg)</div>
      <table class="scenes"><tr><th>Scene</th><th>Class</th><th>Segues</th></tr>
      \(board.scenes.map(row))</table>
      """
  }

  /// Where a link to the scene leads. For a reference, that is the page of the scene behind it.
  static func url(of scene: SceneInfo) -> String {
    guard let target = scene.reference?.target else { return "#" + anchor(forScene: scene.id) }
    return fileName(forStoryboard: target.path) + "#" + anchor(forScene: target.id ?? "")
  }

  private static func fileName(forStoryboard path: String) -> String {
    slug(WorkspacePath(path).stem, keptApartBy: path) + ".html"
  }

  private static func anchor(forScene id: String) -> String { slug(id, keptApartBy: id) }

  private func row(for scene: SceneInfo) -> HTML {
    """
    <tr id="\(Self.anchor(forScene: scene.id))"><td>\(link(to: scene))\(scene.initialSuffix)</td>\
    <td><code>\(scene.shownKind)</code></td><td>\(scene.segues.map(line))</td></tr>

    """
  }

  private func line(for segue: SegueInfo) -> HTML {
    guard let destination = sceneIndices[segue.destination] else { return "<div>\(segue.label)</div>" }
    return "<div>\(segue.label) → \(link(to: board.scenes[destination]))</div>"
  }

  private func link(to scene: SceneInfo) -> HTML { #"<a href="\#(Self.url(of: scene))">\#(scene.name)</a>"# }
}

extension SegueInfo {
  /// The most telling of its names.
  var label: String { identifier ?? relationship ?? kind }
}
