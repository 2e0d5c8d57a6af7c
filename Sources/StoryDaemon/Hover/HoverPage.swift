import Basics
import Platform
import StoryProtocol
import StoryWorkspace

/// A hover being written, with pictures laid out for the clients that show them.
struct HoverPage {
  struct Picture {
    let label: String
    let workspace: Analysis
    let path: WorkspacePath
  }

  static let pictureLimit = 14

  // VS Code's hover opens about 750 by 250 pixels, and shrinks nothing to fit.
  private static let width = 700
  private static let height = 180
  private static let cellPadding = 4
  /// What a cell takes that holds words instead of a picture.
  private static let textCellWidth = 120
  private static let characterWidth = 7
  /// How much is kept of each end of a long label.
  private static let labelEndLength = 14

  var markup: Markup
  private let client: ClientProfile
  private let imageCache: ImageCache
  /// VS Code cuts a hover at 100,000 characters.
  private var charactersForPictures = 64_000

  init(client: ClientProfile, imageCache: ImageCache) {
    self.client = client
    self.imageCache = imageCache
    markup = Markup(isMarkdown: client.readsMarkdown)
  }

  /// Nil while nothing is written.
  func hover(over range: TextRange) -> Hover? {
    guard let text = markup.text.nonEmpty else { return nil }
    let contents = MarkupContent(kind: client.readsMarkdown ? .markdown : .plaintext, value: text)
    return Hover(contents: contents, range: range.wire)
  }

  func place(of found: WorkspaceStory) -> Markup.Span {
    place(found.story.path, found.place?.selection ?? .fileStart, in: found.workspace)
  }

  /// `path:line`, as a link for clients that follow one.
  func place(_ path: WorkspacePath, _ range: TextRange, in workspace: Analysis) -> Markup.Span {
    let line = range.start.line + 1
    guard client.showsImages, workspace.folder != nil else { return .code("\(path):\(line)") }
    return .link("\(path.fileName):\(line)", to: workspace.absolute(path).uri + "#L\(line)")
  }

  mutating func pictures(_ pictures: [Picture]) {
    guard client.showsImages else { return }
    draw(pictures.filter { !$0.path.isHEIC })
    // Editors cannot draw HEIC.
    let links = pictures.filter(\.path.isHEIC).map { picture in
      Markup.Span.link(picture.label, to: picture.workspace.absolute(picture.path).uri, title: picture.path.text)
    }
    markup.list(links.map { $0 + .text(" (HEIC)") })
  }

  /// Side by side at point size, all scaled alike if one is too large, in as many rows as they need.
  private mutating func draw(_ pictures: [Picture]) {
    guard !pictures.isEmpty else { return }
    let shown = pictures.prefix(Self.pictureLimit)
    let images = shown.map { $0.workspace.image(at: $0.path) }
    guard let scale = Self.scaleToFit(images) else {
      return markup.line(.text(images.map(\.summary).uniqued().joined(separator: "; ")))
    }
    var row: [Markup.Column] = []
    var rowWidth = 0
    for (picture, image) in zip(shown, images) {
      let width = image.points.map { max(1, Int((Double($0.width) * scale).rounded())) }
      let label = Self.shortened(picture.label)
      let contentWidth = max(width ?? Self.textCellWidth, label.count * Self.characterWidth)
      if !row.isEmpty, rowWidth + contentWidth > Self.width {
        markup.table(row)
        row = []
        rowWidth = 0
      }
      let cell = width.map { self.cell(for: picture, label: label, width: $0) } ?? image.summary
      row.append(Markup.Column(heading: .text(label), cell: cell))
      rowWidth += contentWidth + Self.cellPadding
    }
    markup.table(row)
    if pictures.count > shown.count { markup.line(.text("and \(pictures.count - shown.count) more")) }
  }

  /// Nil if no image has a size.
  private static func scaleToFit(_ images: [ImageInfo]) -> Double? {
    let scales = images.compactMap(\.points).map { size in
      min(1, Double(width) / Double(size.width), Double(height) / Double(size.height))
    }
    return scales.min()
  }

  /// Cuts the middle, since labels differ at either end.
  private static func shortened(_ label: String) -> String {
    guard label.count > 2 * labelEndLength + 1 else { return label }
    return label.prefix(labelEndLength) + "…" + label.suffix(labelEndLength)
  }

  private mutating func cell(for picture: Picture, label: String, width: Int) -> String {
    guard let source = source(of: picture) else { return "too large to show" }
    return "![\(Markup.Span.text(label).markdown)](\(source)\\|width=\(width))"
  }

  /// The image itself while there is room, and otherwise the URI of a copy.
  private mutating func source(of picture: Picture) -> String? {
    let path = picture.workspace.absolute(picture.path)
    // Base64 takes four characters for three bytes.
    guard let file = try? FileSystem.read(path, limit: charactersForPictures / 4 * 3) else {
      return imageCache.copy(of: path)?.uri
    }
    guard let uri = dataURI(ofImage: file.bytes) else { return nil }
    charactersForPictures = max(0, charactersForPictures - uri.utf8.count)
    return uri
  }
}

extension WorkspacePath {
  var isHEIC: Bool { fileExtension.lowercased() == "heic" }
}
