/// FNV-1a as 16 hex digits. It names files by content; it is no defence against a forger.
package func fingerprint(_ bytes: some Sequence<UInt8>) -> String {
  let offsetBasis: UInt64 = 0xCBF2_9CE4_8422_2325
  let prime: UInt64 = 0x100_0000_01B3
  var hash = offsetBasis
  for byte in bytes {
    hash = (hash ^ UInt64(byte)) &* prime
  }
  let digits = String(hash, radix: 16)
  return String(repeating: "0", count: 16 - digits.count) + digits
}

package func isFingerprint(_ text: String) -> Bool {
  text.count == fingerprint([]).count && text.allSatisfy(\.isHexDigit)
}
