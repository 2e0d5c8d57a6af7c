import Basics

/// Tells a variant from the rest of a longer story name: `Sold-out-dark` from `Sold-out-soon`.
struct Variants {
  private var accepted: Set<String> = []

  /// `sightings` are what was left of each image's name after the longest story name. `hints` are words in the tests.
  init(sightings: some Sequence<(variant: String, story: Int)>, hints: Set<String> = []) {
    var support: [String: Set<Int>] = [:]
    for (variant, story) in sightings { support[variant, default: []].insert(story) }
    for (variant, stories) in support {
      // `soon-dark` is suspect when `dark` is a variant too, unless as many stories share it or its words are known.
      let shorter = variant.dashSplits.first { $0.after != variant && support[$0.after] != nil && !$0.before.isEmpty }
      let base = shorter ?? (variant.isEmpty || support[""] == nil ? nil : (variant, ""))
      guard let (extra, rest) = base else {
        accepted.insert(variant)
        continue
      }
      let isShared = stories.count > 1 && stories.count * 2 > support[rest]?.count ?? 0
      if isShared || extra.pieces("-").allSatisfy({ Self.isKnown($0) || hints.contains($0) }) {
        accepted.insert(variant)
      }
    }
  }

  func contains(_ variant: String) -> Bool { accepted.contains(variant) }

  /// `text` as a name and the longest variant that ends it.
  func split(_ text: String) -> (name: String, variant: String)? {
    text.dashSplits.reversed().first { accepted.contains($0.after) }.map { ($0.before, $0.after) }
  }

  private static let sizes = ["xxs", "xs", "s", "m", "l", "xl", "xxl", "xxxl"]
  private static let order = ["default", "light"] + sizes + ["dark", "rtl"]
  private static let known = Set(order + ["ltr", "portrait", "landscape", "accessibility", "ios", "macos", "tvos"])

  private static func isKnown(_ word: String) -> Bool { known.contains(word.lowercased()) || isDevice(word) }

  static func isDevice(_ text: String) -> Bool { ["iPhone", "iPad", "iPod", "Apple-"].contains(where: text.hasPrefix) }

  /// Display order: the plainest look first, phones before tablets, and numbers by value.
  static func precedes(_ left: String, _ right: String) -> Bool {
    let key = { (variant: String) in
      let text = variant.lowercased()
      let oddness = ["ipad", "pseudo", "dark", "rtl", "landscape", "accessibility"].reduce(0) {
        $0 * 2 + (text.includes($1) ? 1 : 0)
      }
      return (order.firstIndex(of: text) ?? order.count, oddness, variant.asNumber ?? 0, variant)
    }
    return key(left) < key(right)
  }
}

extension String {
  /// Every way to cut at a `-`, the longest first part first. The first is the whole text and nothing.
  var dashSplits: [(before: String, after: String)] {
    withBytes { bytes in
      let text = { String(utf8: UnsafeBufferPointer(rebasing: bytes[$0])) } as (Range<Int>) -> String
      return [(self, "")]
        + bytes.indices.reversed().filter { bytes[$0].isASCII("-") }.map { (text(0..<$0), text($0 + 1..<bytes.count)) }
    }
  }

  /// The longest start of this text, up to a `-`, that `table` has, and the text after it.
  func longestKey<Value>(in table: [String: Value]) -> (value: Value, rest: String)? {
    guard !table.isEmpty else { return nil }
    return withBytes { bytes in
      // ASCII that is longer than every key equals none. Other text may, since equal strings can differ in bytes.
      let longest = table.count > 8 ? bytes.count : table.keys.reduce(0) { Swift.max($0, $1.utf8.count) }
      let limit = bytes.allSatisfy { $0 < 128 } ? Swift.min(longest, bytes.count) : bytes.count
      for end in (0...limit).reversed() where end == bytes.count || bytes[end].isASCII("-") {
        guard let value = table[String(utf8: UnsafeBufferPointer(rebasing: bytes[..<end]))] else { continue }
        return (value, String(utf8: UnsafeBufferPointer(rebasing: bytes[Swift.min(end + 1, bytes.count)...])))
      }
      return nil
    }
  }
}
