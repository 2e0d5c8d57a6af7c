/// Fetches the pictures of changes that `stories/diff` gave.
package struct DiffImagesRequest: Request {
  package struct Result: WireValue {
    /// In the order in which they were asked for.
    package let images: [ChangeImages]

    package init(images: [ChangeImages]) { self.images = images }
  }

  package static let method = "stories/diffImages"
  /// The answer is held in memory whole.
  package static let mostSources = 16

  package let sources: [ChangeSources]
  @Noise package var noise: Int

  package init(sources: [ChangeSources], noise: Int = Noise.usual) {
    self.sources = sources
    _noise = Noise(wrappedValue: noise)
  }

  package func validate() throws {
    guard sources.count > Self.mostSources else { return }
    throw ResponseError.invalidParams("Ask for at most \(Self.mostSources) `sources` at a time.")
  }
}

/// Where the server finds the two versions of an image. A client only passes these on.
package struct ChangeSources: WireValue {
  package let before: String?
  package let after: String?

  package init(before: String?, after: String?) {
    self.before = before
    self.after = after
  }
}

/// Each is a `data:` URI, or nil where there is nothing to show.
package struct ChangeImages: WireValue {
  package let before: String?
  package let after: String?
  /// A PNG that is opaque where pixels changed and clear elsewhere. It covers both versions, laid at the top left.
  package let mask: String?

  package init(before: String?, after: String?, mask: String?) {
    self.before = before
    self.after = after
    self.mask = mask
  }
}
