import Basics
import Platform
import StoryIndex
import StoryProtocol

/// A hover being written, with pictures laid out for the clients that show them.
struct HoverPage {
  typealias Picture = (label: String, workspace: Workspace, path: String)

  // VS Code's hover opens about 750 by 250 pixels, shrinks nothing to fit, and cuts its text at 100,000 characters.
  private static let (width, height) = (700.0, 180.0)
  static let pictureLimit = 14
  private var charactersForPictures = 64_000

  var markup: Markup
  private let session: Session

  init(_ session: Session) { (self.session, markup) = (session, Markup(isMarkdown: session.client.readsMarkdown)) }

  func place(of hit: Hit) -> Markup.Span {
    place(hit.story.path, hit.workspace.place(of: hit.story)?.selection ?? .fileStart, in: hit.workspace)
  }

  /// `path:line`, as a link for clients that follow one.
  func place(_ path: String, _ range: TextRange, in workspace: Workspace) -> Markup.Span {
    let line = range.start.line + 1
    guard session.client.showsImages, !workspace.root.isEmpty else { return .code("\(path):\(line)") }
    return .link("\(path.fileName):\(line)", to: URI.file(workspace.files.absolute(path)) + "#L\(line)")
  }

  /// Side by side at point size, all scaled alike if one is too large, in as many rows as they need.
  mutating func pictures(_ given: [Picture]) {
    guard session.client.showsImages else { return }
    let isHEIC = { (picture: Picture) in picture.path.diskKey.hasSuffix(".heic") }
    let all = given.filter { !isHEIC($0) }
    defer { link(heic: given.filter(isHEIC)) }
    guard !all.isEmpty else { return }
    let shown = all.prefix(Self.pictureLimit).map { (picture: $0, image: $0.workspace.image(at: $0.path)) }
    let sizes = shown.compactMap(\.image.points).map { (width: Double($0.width), height: Double($0.height)) }
    guard !sizes.isEmpty else {
      return markup.line(.text(shown.map(\.image.summary).uniqued().joined(separator: "; ")))
    }
    let factor = sizes.reduce(1.0) { min($0, Self.width / $1.width, Self.height / $1.height) }
    var (row, rowWidth) = ([(heading: Markup.Span, cell: String)](), 0)
    for (picture, image) in shown {
      let width = image.points.map { max(1, Int((Double($0.width) * factor).rounded())) }
      let label = Self.shortened(picture.label)
      let cellWidth = max(width ?? 120, label.count * 7) + 4
      if !row.isEmpty, rowWidth + cellWidth > Int(Self.width) + 4 {
        markup.table(row)
        (row, rowWidth) = ([], 0)
      }
      let cell = width.flatMap { width in
        source(of: picture).map { "![\(Markup.Span.text(label).markdown)](\($0)\\|width=\(width))" }
      }
      row.append((.text(label), cell ?? (width == nil ? image.summary : "too large to show")))
      rowWidth += cellWidth
    }
    markup.table(row)
    if all.count > shown.count { markup.line(.text("and \(all.count - shown.count) more")) }
  }

  /// Cuts the middle, since labels differ at either end.
  private static func shortened(_ label: String) -> String {
    let endLength = 14
    return label.count > 2 * endLength + 1 ? label.prefix(endLength) + "…" + label.suffix(endLength) : label
  }

  /// Editors cannot draw HEIC.
  private mutating func link(heic pictures: [Picture]) {
    let links = pictures.map {
      Markup.Span.link($0.label, to: URI.file($0.workspace.files.absolute($0.path)), title: $0.path)
    }
    markup.list(links.map { $0 + .text(" (HEIC)") })
  }

  /// The image itself while there is room, and otherwise the URI of a copy.
  private mutating func source(of picture: Picture) -> String? {
    let path = picture.workspace.files.absolute(picture.path)
    guard let (bytes, _) = try? FileSystem.read(path, limit: charactersForPictures / 4 * 3) else {
      return session.imageCache.copy(of: path).map(URI.file)
    }
    let encoded = base64(bytes)
    charactersForPictures = max(0, charactersForPictures - encoded.utf8.count)
    return "data:image/\(bytes.first == 0xFF ? "jpeg" : "png");base64,\(encoded)"
  }
}
