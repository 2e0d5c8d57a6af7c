extension FixedWidthInteger {
  /// The value of hex digits and nothing else. `init(_:radix:)` would also take a sign.
  package init?(hexDigits digits: ArraySlice<UInt8>) {
    guard digits.first != UInt8(ascii: "+"), digits.first != UInt8(ascii: "-") else { return nil }
    self.init(String(decoding: digits, as: UTF8.self), radix: 16)
  }
}
