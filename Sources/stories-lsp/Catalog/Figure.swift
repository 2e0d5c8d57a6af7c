import Basics
import StoryProtocol

/// A snapshot on a page, or a placeholder that says why it cannot be drawn.
struct Figure {
  let picture: Site.Picture
  let story: Site.Story
  /// What leads from the page to the top of the site.
  let root: String

  /// `isVisible` holds until the reader picks a variant.
  func html(isVisible: Bool, hasCaption: Bool) -> HTML {
    let hidden = isVisible ? "" : " hidden"
    let caption: HTML? = hasCaption ? "<figcaption>\(captionText)</figcaption>" : nil
    return """
      <figure data-variant="\(picture.snapshot.variant)" class="\(background)"\(hidden)>\(content)\(caption)</figure>
      """
  }

  private var label: String { picture.snapshot.label }

  private var content: HTML {
    if let file = picture.file, picture.snapshot.isHEIC {
      return #"<p class="placeholder"><a href="\#(root)\#(file.text)">Open the HEIC image</a></p>"#
    }
    guard let file = picture.file, let size = picture.snapshot.image?.points else {
      return #"<p class="placeholder">\#(picture.reasonNotDrawn)</p>"#
    }
    return """
      <img src="\(root)\(file.text)" width="\(size.width)" height="\(size.height)" loading="lazy" \
      alt="\(story.info.component), \(story.info.label), \(label)">
      """
  }

  private var captionText: String {
    guard picture.isDrawable, let size = picture.snapshot.image?.points else { return label }
    return "\(label) · \(size.width) × \(size.height)"
  }

  /// A CSS class. Many snapshots have no background of their own, and need the one that they were made for.
  private var background: String {
    guard picture.isDrawable else { return "absent" }
    let isDark = ["dark", "night"].contains(where: label.lowercased().includes)
    return isDark ? "dark" : "light"
  }
}

extension Site.Picture {
  var reasonNotDrawn: String {
    switch snapshot.image?.state {
    case .lfsPointer: "Recorded, not downloaded (Git LFS)"
    case .ok: "Recorded as HEIC"
    case .corrupt, nil: "The image file is corrupt"
    }
  }
}
