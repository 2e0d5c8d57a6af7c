/// Fetches the small pictures that hovers show.
package struct ThumbnailsRequest: Request {
  package struct Result: WireValue {
    /// A `data:` URI for each image. Nil for one that is no readable PNG or JPEG, or stays large.
    package let thumbnails: [String?]

    package init(thumbnails: [String?]) { self.thumbnails = thumbnails }
  }

  package static let method = "stories/thumbnails"
  /// The answer is held in memory whole.
  private static let mostImages = 16

  /// The paths or URIs of images in the workspace.
  package let images: [String]

  package init(images: [String]) { self.images = images }

  package func validate() throws {
    guard images.count > Self.mostImages else { return }
    throw ResponseError.invalidParams("Ask for at most \(Self.mostImages) `images` at a time.")
  }
}
