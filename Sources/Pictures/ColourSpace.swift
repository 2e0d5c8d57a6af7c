/// What a PNG's samples mean. Encoders name the same space in several ways, so the common ones are recognised.
enum ColourSpace: Equatable {
  case sRGB
  case displayP3
  case other([UInt8])

  // The first two bytes of a `cICP` chunk: the primaries and the transfer function.
  private static let sRGBCodes: [UInt8] = [1, 13]
  private static let displayP3Codes: [UInt8] = [12, 13]

  /// The number in sRGB's `gAMA` chunk, for a gamma of 1/2.2.
  private static let sRGBGamma = 45455
  /// The numbers of sRGB's `cHRM` chunk: the white point, and then red, green and blue.
  private static let sRGBPrimaries = [31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000]
  /// Encoders round those numbers differently.
  private static let roundingError = 100

  /// `cICP` outranks an ICC profile, then comes `sRGB`, and then `gAMA` and `cHRM`. A file with none is taken for sRGB.
  init(profile: [UInt8]?, chunk: (String) -> [UInt8]?) {
    if let codes = chunk("cICP").map({ Array($0.prefix(Self.sRGBCodes.count)) }) {
      self = codes == Self.sRGBCodes ? .sRGB : codes == Self.displayP3Codes ? .displayP3 : .other(codes)
    } else if let profile {
      self.init(profile: profile)
    } else if chunk("sRGB") != nil {
      self = .sRGB
    } else {
      let gamma = chunk("gAMA") ?? []
      let primaries = chunk("cHRM") ?? []
      let isUsual = Self.isNear(gamma, to: [Self.sRGBGamma]) && Self.isNear(primaries, to: Self.sRGBPrimaries)
      self = isUsual ? .sRGB : .other(gamma + primaries)
    }
  }

  private static func isNear(_ data: [UInt8], to expected: [Int]) -> Bool {
    let numberLength = 4
    let numbers = stride(from: 0, to: data.count, by: numberLength).map { start in
      data[start...].prefix(numberLength).reduce(0) { $0 << 8 | Int($1) }
    }
    return zip(numbers, expected).allSatisfy { abs($0 - $1) <= roundingError }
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
