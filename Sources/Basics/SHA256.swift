/// SHA-256 (FIPS 180-4) as 64 hex digits. Git LFS names its files by it.
package func sha256(_ bytes: [UInt8]) -> String {
  var state = SHA256.initialState
  let wholeLength = bytes.count - bytes.count % SHA256.blockLength
  let padded = SHA256.padding(Array(bytes[wholeLength...]), totalLength: bytes.count)
  for part in [bytes[..<wholeLength], padded[...]] {
    for start in stride(from: 0, to: part.count, by: SHA256.blockLength) {
      SHA256.mix(part[start..<start + SHA256.blockLength], into: &state)
    }
  }
  return state.map { word in
    let digits = String(word, radix: 16)
    return String(repeating: "0", count: 8 - digits.count) + digits
  }.joined()
}

// The names are the standard's own, so that the two can be read side by side.
private enum SHA256 {
  static let blockLength = 64
  private static let rounds = 64
  private static let lengthFieldSize = 8

  private static let primes = Array(
    (2...).lazy.filter { number in !(2..<number).contains { number.isMultiple(of: $0) } }.prefix(rounds))
  /// The first 32 bits of the fractions of the square roots, and of the cube roots, of the first primes.
  static let initialState = primes.prefix(8).map { fractionBits(of: Double($0).squareRoot()) }
  private static let roundConstants = primes.map { fractionBits(of: cubeRoot(of: Double($0))) }

  static func padding(_ rest: [UInt8], totalLength: Int) -> [UInt8] {
    var bytes = rest + [0x80]
    while !(bytes.count + lengthFieldSize).isMultiple(of: blockLength) { bytes.append(0) }
    return bytes + withUnsafeBytes(of: (UInt64(totalLength) * 8).bigEndian) { Array($0) }
  }

  static func mix(_ block: ArraySlice<UInt8>, into state: inout [UInt32]) {
    var a = state[0]
    var b = state[1]
    var c = state[2]
    var d = state[3]
    var e = state[4]
    var f = state[5]
    var g = state[6]
    var h = state[7]
    for (constant, word) in zip(roundConstants, schedule(of: block)) {
      let sum1 = rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)
      let choice = (e & f) ^ (~e & g)
      let first = h &+ sum1 &+ choice &+ constant &+ word
      let sum0 = rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)
      let majority = (a & (b ^ c)) ^ (b & c)
      h = g
      g = f
      f = e
      e = d &+ first
      d = c
      c = b
      b = a
      a = first &+ sum0 &+ majority
    }
    state = zip(state, [a, b, c, d, e, f, g, h]).map { $0 &+ $1 }
  }

  private static func schedule(of block: ArraySlice<UInt8>) -> [UInt32] {
    var words = stride(from: block.startIndex, to: block.endIndex, by: 4).map { start in
      block[start..<start + 4].reduce(UInt32(0)) { $0 << 8 | UInt32($1) }
    }
    for index in words.count..<rounds {
      let far = words[index - 15]
      let near = words[index - 2]
      let sigma0 = rotated(far, 7) ^ rotated(far, 18) ^ (far >> 3)
      let sigma1 = rotated(near, 17) ^ rotated(near, 19) ^ (near >> 10)
      words.append(words[index - 16] &+ sigma0 &+ words[index - 7] &+ sigma1)
    }
    return words
  }

  private static func rotated(_ word: UInt32, _ count: UInt32) -> UInt32 { word >> count | word << (32 - count) }

  private static func fractionBits(of number: Double) -> UInt32 {
    UInt32((number - number.rounded(.down)) * 0x1p32)
  }

  /// By Newton's method, which has long settled after this many steps.
  private static func cubeRoot(of number: Double) -> Double {
    let steps = 40
    var root = number
    for _ in 0..<steps { root = (2 * root + number / (root * root)) / 3 }
    return root
  }
}
