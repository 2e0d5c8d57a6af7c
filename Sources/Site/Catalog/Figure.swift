import Basics
import StoryProtocol

/// A snapshot on a page, or a placeholder that says why it cannot be drawn.
struct Figure {
  let picture: Catalog.Picture
  let story: Catalog.Story
  /// What leads from the page to the top of the site.
  let root: String

  /// With a caption, and a link to the whole image.
  func onStage(isVisible: Bool) -> HTML {
    figure("\(linkedImage)<figcaption><b>\(label)</b>\(measures)</figcaption>", isVisible: isVisible)
  }

  /// The bare picture, for a card that is a link itself.
  func onCard(isVisible: Bool) -> HTML { figure(image ?? "", isVisible: isVisible) }

  private var label: String { picture.snapshot.label }

  private func figure(_ content: HTML, isVisible: Bool) -> HTML {
    let hidden = isVisible ? "" : " hidden"
    return """
      <figure data-variant="\(picture.snapshot.variant)" data-label="\(label)" class="\(background)"\(hidden)>\
      \(content)</figure>

      """
  }

  private var linkedImage: HTML {
    if let file = picture.file, picture.snapshot.isHEIC {
      return #"<p class="placeholder"><a href="\#(root)\#(file.text)">Open the HEIC image</a></p>"#
    }
    guard let file = picture.file, let image, let whole = picture.snapshot.image?.points else {
      return #"<p class="placeholder">\#(picture.reasonNotDrawn)</p>"#
    }
    return #"<a class="whole" href="\#(root)\#(file.text)" data-width="\#(whole.width)">\#(image)</a>"#
  }

  private var image: HTML? {
    guard let file = picture.thumbnail?.file ?? picture.file, let size = picture.displaySize else { return nil }
    let shape = size.height > size.width ? "tall" : "wide"
    return """
      <img loading="lazy" src="\(root)\(file.text)" width="\(size.width)" height="\(size.height)" class="\(shape)" \
      alt="\(story.info.component), \(story.info.label), \(label)">
      """
  }

  private var measures: HTML? {
    guard picture.isDrawable, let size = picture.snapshot.image?.points else { return nil }
    let trimmed = picture.thumbnail?.isTrimmed == true ? ", trimmed" : ""
    return " <span>\(size.width) × \(size.height)\(trimmed)</span>"
  }

  /// A CSS class.
  private var background: String {
    guard picture.isDrawable else { return "absent" }
    return ImageInfo.isDark(label: label) ? "dark" : "light"
  }
}

extension Catalog.Picture {
  fileprivate var displaySize: DisplaySize? {
    guard let image = snapshot.image, let width = thumbnail?.width ?? image.width,
      let height = thumbnail?.height ?? image.height
    else { return nil }
    return DisplaySize(pixelWidth: width, pixelHeight: height, scale: image.scale)
  }

  fileprivate var reasonNotDrawn: String {
    switch snapshot.image?.state {
    case .lfsPointer: "Recorded, not downloaded (Git LFS)"
    case .ok: "Recorded as HEIC"
    case .corrupt, nil: "The image file is corrupt"
    }
  }
}
