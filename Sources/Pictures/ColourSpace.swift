/// What a PNG's samples mean. Encoders name the same space in several ways, so the common ones are recognised.
enum ColourSpace: Equatable {
  case sRGB
  case displayP3
  case other([UInt8])

  // The first two bytes of a `cICP` chunk: the primaries and the transfer function.
  private static let sRGBCodes: [UInt8] = [1, 13]
  private static let displayP3Codes: [UInt8] = [12, 13]

  /// `cICP` outranks an ICC profile, and a file with neither is taken for sRGB.
  init(codes: [UInt8]?, profile: [UInt8]?) {
    if let codes = codes.map({ Array($0.prefix(Self.sRGBCodes.count)) }) {
      self = codes == Self.sRGBCodes ? .sRGB : codes == Self.displayP3Codes ? .displayP3 : .other(codes)
    } else if let profile {
      self.init(profile: profile)
    } else {
      self = .sRGB
    }
  }

  private init(profile: [UInt8]) {
    // Its description is ASCII or UTF-16.
    let text = profile.filter { $0 != 0 }
    func mentions(_ name: String) -> Bool { text.indices.contains { text[$0...].starts(with: name.utf8) } }

    if mentions("Linear") {
      self = .other(profile)
    } else if mentions("Display P3") {
      self = .displayP3
    } else {
      self = mentions("sRGB") ? .sRGB : .other(profile)
    }
  }
}
