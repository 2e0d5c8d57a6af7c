import Basics
import SourceModel

/// Tells a variant from the rest of a longer story name: `Sold-out-dark` from `Sold-out-soon`.
struct Variants {
  /// What was left of an image's name after the longest story name, and which story that was.
  struct Sighting {
    let variant: String
    let story: Story?
  }

  /// The variant of an image whose name adds nothing to its story's.
  static let plain = "default"

  private static let sizes = ["xxs", "xs", "s", "m", "l", "xl", "xxl", "xxxl"]
  private static let order = [plain, "light"] + sizes + ["dark", "rtl"]
  private static let knownWords = Set(
    order + ["ltr", "portrait", "landscape", "accessibility", "ios", "macos", "tvos"])
  /// Words that put a variant later, the one that counts most first.
  private static let unusualWords = ["ipad", "pseudo", "dark", "rtl", "landscape", "accessibility"]

  private var accepted: Set<String> = []

  /// `hints` are words in the tests.
  init(_ sightings: [Sighting] = [], hints: Set<String> = []) {
    var users: [String: Set<Story?>] = [:]
    for sighting in sightings { users[sighting.variant, default: []].insert(sighting.story) }
    for (variant, stories) in users {
      guard let base = Self.shorterVariant(ending: variant, among: users) else {
        accepted.insert(variant)
        continue
      }
      // `soon-dark` is suspect when `dark` is a variant too, unless as many stories share it or its words are known.
      let isShared = stories.count > 1 && stories.count * 2 > users[base.after, default: []].count
      if isShared || base.before.pieces("-").allSatisfy({ Self.isKnown($0) || hints.contains($0) }) {
        accepted.insert(variant)
      }
    }
  }

  /// `variant` cut into some extra words and another variant that was seen, which may be the empty one.
  private static func shorterVariant(ending variant: String, among seen: [String: Set<Story?>])
    -> (before: String, after: String)?
  {
    guard !variant.isEmpty else { return nil }
    return variant.dashSplits.first { !$0.before.isEmpty && seen[$0.after] != nil }
  }

  func contains(_ variant: String) -> Bool { accepted.contains(variant) }

  /// `text` as a name and the longest variant that ends it.
  func split(_ text: String) -> (name: String, variant: String)? {
    text.dashSplits.reversed().first { accepted.contains($0.after) }.map { ($0.before, $0.after) }
  }

  private static func isKnown(_ word: String) -> Bool { knownWords.contains(word.diskKey) || isDevice(word) }

  static func isDevice(_ text: String) -> Bool { ["iPhone", "iPad", "iPod", "Apple-"].contains(where: text.hasPrefix) }

  /// The parts that are not empty, as one variant.
  static func joined(_ first: String, _ second: String) -> String {
    if first.isEmpty { return second }
    return second.isEmpty ? first : first + "-" + second
  }

  static func joined(_ first: String, _ second: String, _ third: String) -> String {
    joined(joined(first, second), third)
  }

  /// Display order: the plainest look first, phones before tablets, and numbers by value.
  struct Rank: Comparable {
    private let place: Int
    private let oddness: Int
    private let number: Int
    private let variant: String

    init(_ variant: String) {
      let text = variant.diskKey
      place = order.firstIndex(of: text) ?? order.count
      oddness = unusualWords.reduce(0) { $0 * 2 + (text.includes($1) ? 1 : 0) }
      number = variant.asNumber ?? 0
      self.variant = variant
    }

    static func < (left: Rank, right: Rank) -> Bool {
      (left.place, left.oddness, left.number, left.variant) < (right.place, right.oddness, right.number, right.variant)
    }
  }

  static func sorted(_ variants: some Sequence<String>) -> [String] {
    variants.map { (variant: $0, rank: Rank($0)) }.sorted { $0.rank < $1.rank }.map(\.variant)
  }
}

extension String {
  /// Every way to cut at a `-`, the longest first part first. The first is the whole text and nothing.
  var dashSplits: [(before: String, after: String)] {
    withBytes { bytes in
      let text = { (range: Range<Int>) in String(utf8: UnsafeBufferPointer(rebasing: bytes[range])) }
      let dashes = bytes.indices.reversed().filter { bytes[$0].isASCII("-") }
      return [(self, "")] + dashes.map { (text(0..<$0), text($0 + 1..<bytes.count)) }
    }
  }
}

/// Values by file name, or by a part of one, which compare as on a Mac's disk.
struct NameTable<Value> {
  private(set) var entries: [String: [Value]] = [:]
  /// The most dashes in any name. A start of a text that has more need not be looked up.
  private var mostDashes = 0

  init(_ values: some Sequence<Value>, name: (Value) -> String) {
    for value in values {
      let key = name(value).diskKey
      entries[key, default: []].append(value)
      mostDashes = max(mostDashes, key.utf8.count { $0.isASCII("-") })
    }
  }

  subscript(name: String) -> [Value]? { entries[name.diskKey] }

  /// The values of the longest name that `text` starts with, up to a `-`, and the text after it.
  func longestStart(of text: String) -> (values: [Value], rest: String)? {
    entries.isEmpty ? nil : text.longestStart(withAtMost: mostDashes) { self[$0] }
  }
}

extension String {
  /// What `find` gives for the longest start of this that ends at a `-` or at the end, and the text after that.
  func longestStart<Value>(withAtMost dashes: Int, _ find: (String) -> [Value]?) -> (values: [Value], rest: String)? {
    withBytes { bytes in
      let slice = { (range: Range<Int>) in String(utf8: UnsafeBufferPointer(rebasing: bytes[range])) }
      let ends = (0...bytes.count).filter { $0 == bytes.count || bytes[$0].isASCII("-") }
      for end in ends.prefix(dashes + 1).reversed() {
        guard let values = find(slice(0..<end)), !values.isEmpty else { continue }
        return (values, slice(Swift.min(end + 1, bytes.count)..<bytes.count))
      }
      return nil
    }
  }
}
