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
    package let hasWildcards: Bool
    package let styleCount: Int

    package init(
      winner: StyleInfo?, candidates: [StyleInfo], images: [String], asset: String?, stylists: [StylistInfo],
      hasWildcards: Bool, styleCount: Int
    ) {
      self.winner = winner
      self.candidates = candidates
      self.images = images
      self.asset = asset
      self.stylists = stylists
      self.hasWildcards = hasWildcards
      self.styleCount = styleCount
    }

    private enum Key: String, WireKey {
      case winner, candidates, images, asset, stylists, wildcards, styleCount
    }

    package init(_ json: JSON) throws {
      winner = try json[Key.winner].decoded()
      candidates = try json[Key.candidates].decoded()
      images = json[Key.images].elements.map(\.text)
      asset = json[Key.asset].string
      stylists = try json[Key.stylists].decoded()
      hasWildcards = json[Key.wildcards].isTrue
      styleCount = json[Key.styleCount].int ?? 0
    }

    package var json: JSON {
      Key.object([
        .winner: winner.json,
        .candidates: candidates.json,
        .images: images.json,
        .asset: asset.json,
        .stylists: stylists.json,
        .wildcards: hasWildcards.json,
        .styleCount: styleCount.json,
      ])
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

  private enum Key: String, WireKey {
    case identifier, theme
  }

  package init(_ json: JSON) throws {
    identifier = try json.requiredString(Key.identifier)
    theme = try json.optionalString(Key.theme)
  }

  package var json: JSON {
    Key.object([.identifier: identifier.json, .theme: theme.json], omittingNull: [.theme])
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

  private enum Key: String, WireKey {
    case identifier, location, code
  }

  package init(_ json: JSON) throws {
    identifier = json[Key.identifier].string
    location = try json[Key.location].decoded()
    code = json[Key.code].text
  }

  package var json: JSON {
    Key.object([.identifier: identifier.json, .location: location.json, .code: code.json])
  }
}

package struct StylistInfo: WireValue {
  package let name: String
  package let winner: StyleInfo?

  package init(name: String, winner: StyleInfo?) {
    self.name = name
    self.winner = winner
  }

  private enum Key: String, WireKey {
    case name, winner
  }

  package init(_ json: JSON) throws {
    name = json[Key.name].text
    winner = try json[Key.winner].decoded()
  }

  package var json: JSON { Key.object([.name: name.json, .winner: winner.json]) }
}
