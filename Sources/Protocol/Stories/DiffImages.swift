/// Fetches the pictures of changes that `stories/diff` gave.
package struct DiffImagesRequest: Request {
  package struct Result: WireValue {
    /// In the order in which they were asked for.
    package let images: [ChangeImages]

    package init(images: [ChangeImages]) { self.images = images }

    private enum Key: String, WireKey {
      case images
    }

    package init(_ json: JSON) throws { images = try json[Key.images].decoded() }

    package var json: JSON { Key.object([.images: images.json]) }
  }

  package static let method = "stories/diffImages"
  /// The answer is held in memory whole.
  package static let mostSources = 16

  package let sources: [ChangeSources]
  package let noise: Int

  package init(sources: [ChangeSources], noise: Int = Noise.usual) {
    self.sources = sources
    self.noise = noise
  }

  private enum Key: String, WireKey {
    case sources, noise
  }

  package init(_ json: JSON) throws {
    sources = try json.requiredArray(Key.sources).map(ChangeSources.init)
    noise = try Noise.read(json[Key.noise])
    guard sources.count <= Self.mostSources else {
      throw ResponseError.invalidParams("Ask for at most \(Self.mostSources) `sources` at a time.")
    }
  }

  package var json: JSON { Key.object([.sources: sources.json, .noise: noise.json]) }
}

/// Where the server finds the two versions of an image. A client only passes these on.
package struct ChangeSources: WireValue {
  package let before: String?
  package let after: String?

  package init(before: String?, after: String?) {
    self.before = before
    self.after = after
  }

  private enum Key: String, WireKey {
    case before, after
  }

  package init(_ json: JSON) throws {
    before = try json.optionalString(Key.before)
    after = try json.optionalString(Key.after)
  }

  package var json: JSON { Key.object([.before: before.json, .after: after.json]) }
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

  private enum Key: String, WireKey {
    case before, after, mask
  }

  package init(_ json: JSON) {
    before = json[Key.before].string
    after = json[Key.after].string
    mask = json[Key.mask].string
  }

  package var json: JSON { Key.object([.before: before.json, .after: after.json, .mask: mask.json]) }
}
