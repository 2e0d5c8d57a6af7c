import Basics
import StoryProtocol
import StoryWorkspace

/// Fills a hover's rows with pictures, until it has had enough.
private struct PictureRows {
  /// Two rows of phones' screens. The first row is shown whatever its height.
  private static let mostHeight = 1100
  private static let cellPadding = 12
  private static let captionHeight = 24

  private(set) var rows: [[Markup.Column]] = []
  private var lastWidth = 0
  private var lastHeight = 0
  private var heightAbove = 0

  var count: Int { rows.map(\.count).reduce(0, +) }

  /// Whether so little is left that making more thumbnails would likely be wasted.
  var isNearlyFull: Bool { heightAbove + lastHeight > Self.mostHeight * 3 / 4 }

  /// Returns false if there is no room.
  mutating func add(_ column: Markup.Column, width: Int, height: Int) -> Bool {
    let height = height + Self.captionHeight
    if rows.isEmpty || lastWidth + width > PictureSize.rowWidth {
      guard rows.isEmpty || heightAbove + lastHeight + height <= Self.mostHeight else { return false }
      rows.append([])
      heightAbove += lastHeight
      lastWidth = 0
      lastHeight = 0
    }
    rows[rows.count - 1].append(column)
    lastWidth += width + Self.cellPadding
    lastHeight = max(lastHeight, height)
    return true
  }
}

extension HoverPage {
  static let pictureLimit = 14
  /// Thumbnails are made this many at a time, since their sizes decide whether more are wanted.
  private static let batchSize = 6
  private static let mostLinks = 24
  /// What a cell takes that holds words instead of a picture.
  private static let textCellWidth = 120
  private static let characterWidth = 8
  /// A label may be this long, or else as wide as its picture.
  private static let shortestLabelLimit = 29

  /// Shows as many as can be read, and counts the rest. `linksTheRest` is false where links to all of them follow.
  mutating func pictures(_ pictures: [Picture], linksTheRest: Bool = true) {
    guard client.showsImages else { return }
    let drawable = pictures.filter { !$0.path.isHEIC }
    let rest = drawable.dropFirst(draw(Array(drawable.prefix(Self.pictureLimit))))
    if !rest.isEmpty {
      var links = linksTheRest ? rest.prefix(Self.mostLinks).map(\.link) : []
      if !links.isEmpty, rest.count > links.count { links.append(.text("…")) }
      markup.line(.text("and \(rest.count) more" + (links.isEmpty ? "" : ": ")) + .joined(links, separator: " · "))
    }
    // Editors cannot draw HEIC.
    markup.list(pictures.filter(\.path.isHEIC).map { $0.link + .text(" (HEIC)") })
  }

  /// Side by side, each at a size of its own. Returns how many found room.
  private mutating func draw(_ pictures: [Picture]) -> Int {
    let infos = pictures.map { $0.workspace.image(at: $0.path) }
    guard infos.contains(where: { $0.state == .ok }) else {
      if !infos.isEmpty { markup.line(.text(infos.map(\.summary).uniqued().joined(separator: "; "))) }
      return pictures.count
    }
    let captions = Captions(pictures.map(\.label))
    var rows = PictureRows()
    for start in stride(from: 0, to: pictures.count, by: Self.batchSize) {
      guard rows.count == start, !rows.isNearlyFull else { break }
      let batch = Array(zip(pictures, infos).dropFirst(start).prefix(Self.batchSize))
      let images = imageCache.images(of: batch.map { ImageCache.Original($0.path, $1, in: $0.workspace) })
      for ((picture, info), image) in zip(batch, images) {
        let limit = max(Self.shortestLabelLimit, (image?.size.width ?? 0) / Self.characterWidth)
        guard add(captions.shortened(picture.label, to: limit), image: image, info: info, to: &rows) else { break }
      }
    }
    for row in rows.rows { markup.table(row) }
    return rows.count
  }

  private mutating func add(_ label: String, image: HoverImage?, info: ImageInfo, to rows: inout PictureRows) -> Bool {
    let heading = image?.isTrimmed == true ? label + " (trimmed)" : label
    let headingWidth = heading.count * Self.characterWidth
    guard let image, let source = source(of: image) else {
      let column = Markup.Column(heading: .text(label), cell: info.state == .ok ? "too large to show" : info.summary)
      return rows.add(column, width: max(Self.textCellWidth, headingWidth), height: 0)
    }
    let cell = "![\(Markup.Span.text(label).markdown)](\(source)\\|width=\(image.size.width))"
    let column = Markup.Column(heading: .text(heading), cell: cell)
    return rows.add(column, width: max(image.size.width, headingWidth), height: image.size.height)
  }

  /// The image itself while there is room, and otherwise the URI of its file.
  private mutating func source(of image: HoverImage) -> String? {
    guard let inlined = image.inlined, inlined.utf8.count <= charactersForPictures else { return image.file?.uri }
    charactersForPictures -= inlined.utf8.count
    return inlined
  }
}

extension HoverPage.Picture {
  fileprivate var link: Markup.Span { .link(label, to: workspace.absolute(path).uri, title: path.text) }
}
