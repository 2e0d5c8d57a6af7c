import Basics
import StoryProtocol

/// A storyboard's scenes and flows, from its entry in `stories/storyboards`.
struct StoryboardPage {
  private static let (nodeWidth, nodeHeight, columnStep, rowStep, margin) = (190, 44, 330, 64, 20)

  let name: String
  let path: String
  private let scenes: [JSON]
  private let isValid: Bool
  private let positions: [String: Int]

  init(_ board: JSON) {
    (name, path, scenes, isValid) = (
      board["name"].text, board["path"].text, board["scenes"].elements, board["valid"].isTrue
    )
    positions = Dictionary(scenes.enumerated().map { ($1["id"].text, $0) }) { first, _ in first }
  }

  var page: String { "storyboards/" + Self.file(of: path) }

  var body: HTML {
    guard isValid else { return "<p>\(path) cannot be read. <code>stories-lsp check</code> says where.</p>" }
    let rows = scenes.map { scene -> HTML in
      let segues = scene["segues"].elements.map { segue -> HTML in
        let destination = positions[segue["destination"].text].map { link(to: scenes[$0]) }
        return "<div>\(Self.label(of: segue))\(destination.map { " → \($0)" as HTML })</div>"
      }
      return """
        <tr id="\(Self.anchor(scene["id"].text))"><td>\(link(to: scene))\(scene["initial"].isTrue ? " (initial)" : "")</td>\
        <td><code>\(Self.kind(of: scene))</code></td><td>\(segues)</td></tr>

        """
    }
    return """
      <p class="summary">\(path) · \(counted(scenes.count, "scene"))</p>
      <div class="flow" tabindex="0">\(diagram)</div>
      <table class="scenes"><tr><th>Scene</th><th>Class</th><th>Segues</th></tr>
      \(rows)</table>
      """
  }

  private static func file(of path: String) -> String { slug(path.stem, keptApartBy: path) + ".html" }

  private static func anchor(_ id: String) -> String { slug(id, keptApartBy: id) }

  private static func label(of segue: JSON) -> String {
    segue["identifier"].string ?? segue["relationship"].string ?? segue["kind"].text
  }

  static func kind(of scene: JSON) -> String {
    scene["reference"].isNull ? scene["class"].string ?? scene["kind"].text : "reference"
  }

  /// A reference leads to the page of the scene behind it.
  private func address(of scene: JSON) -> String {
    let target = scene["reference"]["target"]
    return target.isNull
      ? "#" + Self.anchor(scene["id"].text) : Self.file(of: target["path"].text) + "#" + Self.anchor(target["id"].text)
  }

  private func link(to scene: JSON) -> HTML { #"<a href="\#(address(of: scene))">\#(scene["name"].text)</a>"# }

  private func successors(of scene: Int) -> [Int] {
    scenes[scene]["segues"].elements.compactMap { positions[$0["destination"].text] }
  }

  /// A tree from the initial scene: a column for each step, and a row for each branch.
  private var layout: [(x: Int, y: Int)] {
    let reached = Set(scenes.indices.flatMap(successors))
    let roots =
      scenes.indices.filter { scenes[$0]["initial"].isTrue } + scenes.indices.filter { !reached.contains($0) }
      + scenes.indices
    var (places, seen, row) = (scenes.map { _ in (x: 0, y: 0) }, Set<Int>(), 0)
    for root in roots where seen.insert(root).inserted {
      var pending = [(scene: root, column: 0)]
      while let (scene, column) = pending.popLast() {
        places[scene] = (Self.margin + column * Self.columnStep, Self.margin + row * Self.rowStep)
        let children = successors(of: scene).filter { seen.insert($0).inserted }
        if children.isEmpty { row += 1 }
        pending += children.reversed().map { ($0, column + 1) }
      }
    }
    return places
  }

  private var diagram: HTML {
    let places = layout
    let clipped = { (text: String, length: Int) in text.count > length ? text.prefix(length - 1) + "…" : text }
    let edges = scenes.indices.flatMap { from in
      Dictionary(grouping: scenes[from]["segues"].elements) { positions[$0["destination"].text] ?? from }.sorted {
        $0.key < $1.key
      }
      .filter { $0.key != from }.map { to, segues -> HTML in
        let (x, y) = (places[from].x + Self.nodeWidth, places[from].y + Self.nodeHeight / 2)
        let (endX, endY) = (places[to].x, places[to].y + Self.nodeHeight / 2)
        let isNext = places[to].x == places[from].x + Self.columnStep
        let label: HTML =
          #"<text class="detail" x="\#(endX - 8)" y="\#(endY - 6)" text-anchor="end">\#(clipped(Self.label(of: segues[0]), 20))</text>"#
        return
          #"<path class="segue" marker-end="url(#arrow)" d="M\#(x) \#(y)C\#(x + 50) \#(y) \#(endX - 130) \#(endY) \#(endX) \#(endY)"/>\#(isNext ? label : nil)"#
      }
    }
    let nodes = zip(scenes, places).map { scene, place -> HTML in
      """
      <a href="\(address(of: scene))"><title>\(scene["name"].text)</title>\
      <rect class="\(scene["initial"].isTrue ? "initial" : scene["reference"].isNull ? "scene" : "reference")" \
      x="\(place.x)" y="\(place.y)" width="\(Self.nodeWidth)" height="\(Self.nodeHeight)" rx="8"/>\
      <text x="\(place.x + 10)" y="\(place.y + 18)">\(clipped(scene["name"].text, 26))</text>\
      <text class="detail" x="\(place.x + 10)" y="\(place.y + 34)">\(clipped(Self.kind(of: scene), 28))</text></a>
      """
    }
    return """
      <svg width="\((places.map(\.x).max() ?? 0) + Self.nodeWidth + Self.margin)" \
      height="\((places.map(\.y).max() ?? 0) + Self.nodeHeight + Self.margin)" role="group" aria-label="The flows of \(name)">\
      <marker id="arrow" markerWidth="8" markerHeight="8" refX="8" refY="4" orient="auto"><path d="M0 0L8 4L0 8z"/></marker>\
      \(edges)\(nodes)</svg>
      """
  }
}
