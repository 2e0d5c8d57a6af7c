import StoryProtocol

/// A storyboard drawn as a tree from its initial scene: a column for each step, and a row for each branch.
struct FlowDiagram {
  private struct Point {
    let x: Int
    let y: Int
  }

  /// In pixels.
  private enum Metrics {
    static let margin = 20
    static let boxWidth = 190
    static let boxHeight = 44
    static let columnStep = 330
    static let rowStep = 64
    static let textInset = 10
    static let nameBaseline = 18
    static let kindBaseline = 34
    /// How far an arrow's control points lie from its ends. It runs level for longer at its head, under its label.
    static let tailReach = 50
    static let headReach = 130
    static let labelInset = 8
    static let labelRise = 6
  }

  /// How many characters fit in a box, or between two columns.
  private enum Longest {
    static let name = 26
    static let kind = 28
    static let segueLabel = 20
  }

  private let board: StoryboardInfo
  private let sceneIndices: [String: Int]
  /// The top left corner of each scene's box.
  private let corners: [Point]

  /// `sceneIndices` gives the index in `board.scenes` of each id.
  init(_ board: StoryboardInfo, sceneIndices: [String: Int]) {
    self.board = board
    self.sceneIndices = sceneIndices
    let successors = board.scenes.map { scene in scene.segues.compactMap { sceneIndices[$0.destination] } }
    corners = Self.layOut(board.scenes, successors: successors)
  }

  var svg: HTML {
    let width = (corners.map(\.x).max() ?? 0) + Metrics.boxWidth + Metrics.margin
    let height = (corners.map(\.y).max() ?? 0) + Metrics.boxHeight + Metrics.margin
    return """
      <svg width="\(width)" height="\(height)" role="group" aria-label="The flows of \(board.name)">\
      <marker id="arrow" markerWidth="8" markerHeight="8" refX="8" refY="4" orient="auto">\
      <path d="M0 0L8 4L0 8z"/></marker>\
      \(board.scenes.indices.flatMap(arrows))\(zip(board.scenes, corners).map(box))</svg>
      """
  }

  private static func layOut(_ scenes: [SceneInfo], successors: [[Int]]) -> [Point] {
    let reached = Set(successors.joined())
    let initial = scenes.indices.filter { scenes[$0].isInitial }
    let unreached = scenes.indices.filter { !reached.contains($0) }
    // A cycle that nothing leads to starts at its first scene.
    let roots = initial + unreached + scenes.indices
    var corners = Array(repeating: Point(x: 0, y: 0), count: scenes.count)
    var seen = Set<Int>()
    var row = 0
    for root in roots where seen.insert(root).inserted {
      var pending = [(scene: root, column: 0)]
      while let (scene, column) = pending.popLast() {
        corners[scene] = Point(
          x: Metrics.margin + column * Metrics.columnStep, y: Metrics.margin + row * Metrics.rowStep)
        let children = successors[scene].filter { seen.insert($0).inserted }
        if children.isEmpty { row += 1 }
        pending += children.reversed().map { (scene: $0, column: column + 1) }
      }
    }
    return corners
  }

  /// One to each other scene that `source` leads to, labelled by the first such segue.
  private func arrows(from source: Int) -> [HTML] {
    var labels: [Int: String] = [:]
    for segue in board.scenes[source].segues {
      guard let target = sceneIndices[segue.destination], target != source, labels[target] == nil else { continue }
      labels[target] = segue.label
    }
    let inSceneOrder = labels.sorted { $0.key < $1.key }
    return inSceneOrder.map { target, label in arrow(from: corners[source], to: corners[target], label: label) }
  }

  private func arrow(from source: Point, to target: Point, label: String) -> HTML {
    let tail = Point(x: source.x + Metrics.boxWidth, y: source.y + Metrics.boxHeight / 2)
    let head = Point(x: target.x, y: target.y + Metrics.boxHeight / 2)
    let curve: HTML = """
      <path class="segue" marker-end="url(#arrow)" d="M\(tail.x) \(tail.y)\
      C\(tail.x + Metrics.tailReach) \(tail.y) \(head.x - Metrics.headReach) \(head.y) \(head.x) \(head.y)"/>
      """
    // The label of any other arrow would lie on that of the tree's own.
    guard target.x == source.x + Metrics.columnStep else { return curve }
    return """
      \(curve)<text class="detail" x="\(head.x - Metrics.labelInset)" y="\(head.y - Metrics.labelRise)" \
      text-anchor="end">\(clipped(label, to: Longest.segueLabel))</text>
      """
  }

  private func box(for scene: SceneInfo, at corner: Point) -> HTML {
    let textX = corner.x + Metrics.textInset
    return """
      <a href="\(StoryboardPage.url(of: scene))"><title>\(scene.name)</title>\
      <rect class="\(cssClass(of: scene))" x="\(corner.x)" y="\(corner.y)" \
      width="\(Metrics.boxWidth)" height="\(Metrics.boxHeight)" rx="8"/>\
      <text x="\(textX)" y="\(corner.y + Metrics.nameBaseline)">\(clipped(scene.name, to: Longest.name))</text>\
      <text class="detail" x="\(textX)" y="\(corner.y + Metrics.kindBaseline)">\
      \(clipped(scene.shownKind, to: Longest.kind))</text></a>
      """
  }

  private func cssClass(of scene: SceneInfo) -> String {
    if scene.isInitial { return "initial" }
    return scene.reference == nil ? "scene" : "reference"
  }

  private func clipped(_ text: String, to length: Int) -> String {
    text.count > length ? text.prefix(length - 1) + "…" : text
  }
}
