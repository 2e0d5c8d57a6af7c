package struct StyleRequest: Request {
  package struct Result: WireValue {
    /// With all the app's stylists taken as one.
    package let winner: StyleInfo?
    /// Every style that matches, the winner first.
    package let candidates: [StyleInfo]
    /// The asset names tried, in order.
    package let images: [String]
    /// The first of `images` that exists.
    package let asset: String?
    package let stylists: [StylistInfo]
    /// Whether `*` is any group.
    package let wildcards: Bool
    package let styleCount: Int

    package init(
      winner: StyleInfo?, candidates: [StyleInfo], images: [String], asset: String?, stylists: [StylistInfo],
      wildcards: Bool, styleCount: Int
    ) {
      self.winner = winner
      self.candidates = candidates
      self.images = images
      self.asset = asset
      self.stylists = stylists
      self.wildcards = wildcards
      self.styleCount = styleCount
    }
  }

  package static let method = "stories/style"

  /// A full one, with its groups.
  package let identifier: String
  package let theme: String?

  package init(identifier: String, theme: String? = nil) {
    self.identifier = identifier
    self.theme = theme
  }
}

package struct StyleInfo: WireValue {
  /// Nil if it is computed.
  package let identifier: String?
  package let location: Location
  package let code: String

  package init(identifier: String?, location: Location, code: String) {
    self.identifier = identifier
    self.location = location
    self.code = code
  }
}

package struct StylistInfo: WireValue {
  package let name: String
  package let winner: StyleInfo?

  package init(name: String, winner: StyleInfo?) {
    self.name = name
    self.winner = winner
  }
}
