import Basics

/// Patterns with the rules of `.gitignore`, in force in one folder and below.
///
/// Each rule is filed under its plain start or its plain end, so a path meets only the few that could match it.
final class IgnoreRules {
  private typealias Bytes = UnsafeBufferPointer<UInt8>

  static let fileSizeLimit = 4 << 20

  private let rules: [IgnoreRule]
  /// How many names of a path lead to the folder of these rules.
  private let depth: Int
  private let ignoresCase: Bool
  private let outer: IgnoreRules?
  private var byNameStart = PrefixTable()
  private var byNameEnd = PrefixTable()
  private var byPathStart = PrefixTable()
  /// For patterns such as `**/Build/*.o`, whose ends tell little.
  private var byInnerName = PrefixTable()
  /// Plain names and paths outside ASCII. As strings, they match in either Unicode form.
  private var byText: [String: [Int]] = [:]

  private init(rules: [IgnoreRule], folder: WorkspacePath, ignoresCase: Bool, outer: IgnoreRules?) {
    self.rules = rules
    self.ignoresCase = ignoresCase
    self.outer = outer
    depth = folder.names.count
    for index in rules.indices { file(ruleAt: index) }
  }

  convenience init(_ patterns: [String]) {
    let rules = patterns.compactMap { IgnoreRule(Array($0.utf8), ignoresCase: false) }
    self.init(rules: rules, folder: .root, ignoresCase: false, outer: nil)
  }

  /// `ignoresCase` must be the same as for `outer`.
  convenience init(gitignore bytes: [UInt8], folder: WorkspacePath, ignoresCase: Bool = false, outer: IgnoreRules?) {
    let rules = IgnoreRule.all(in: bytes, ignoresCase: ignoresCase)
    self.init(rules: rules, folder: folder, ignoresCase: ignoresCase, outer: outer)
  }

  /// The last matching pattern of the innermost file decides. `name` is the last of the path.
  func matches(_ path: WorkspacePath, name: String, isFolder: Bool) -> Bool {
    guard !rules.isEmpty || outer != nil else { return false }
    let nameLength = name.utf8.count
    return path.text.withBytes { bytes in
      guard ignoresCase else { return matches(bytes, nameLength: nameLength, isFolder: isFolder) }
      let lowercased = bytes.map { $0.lowercased }
      return lowercased.withUnsafeBufferPointer { matches($0, nameLength: nameLength, isFolder: isFolder) }
    }
  }

  private func file(ruleAt index: Int) {
    let glob = rules[index].glob
    if glob.isPlain, !glob.prefix.allSatisfy({ $0.isASCII }) {
      byText[String(utf8: glob.prefix), default: []].append(index)
    } else if glob.longestNameStart.count > max(glob.prefix.count, glob.suffix.count) {
      byInnerName.add(index, under: glob.longestNameStart)
    } else if glob.suffix.count > glob.prefix.count {
      byNameEnd.add(index, under: glob.suffix.reversed())
    } else if rules[index].isFloating {
      byNameStart.add(index, under: glob.prefix)
    } else {
      byPathStart.add(index, under: glob.prefix)
    }
  }

  private func matches(_ path: Bytes, nameLength: Int, isFolder: Bool) -> Bool {
    let name = Bytes(rebasing: path.suffix(nameLength))
    var next: IgnoreRules? = self
    while let file = next {
      let index = file.lastRule(matching: file.inner(path), name: name, isFolder: isFolder)
      if let index { return !file.rules[index].isException }
      next = file.outer
    }
    return false
  }

  /// The path as seen from the folder of these rules.
  private func inner(_ path: Bytes) -> Bytes {
    var rest = path
    for _ in 0..<depth {
      guard let slash = rest.firstIndex(of: UInt8(ascii: "/")) else { break }
      rest = Bytes(rebasing: rest[(slash + 1)...])
    }
    return rest
  }

  private func lastRule(matching path: Bytes, name: Bytes, isFolder: Bool) -> Int? {
    var last: Int?
    func consider(_ candidates: [Int], where fits: (IgnoreRule) -> Bool) {
      for index in candidates.reversed() {
        if let last, last > index { return }
        guard isFolder || !rules[index].isForFolders, fits(rules[index]) else { continue }
        last = index
        return
      }
    }
    func match(_ candidates: [Int]) {
      consider(candidates) { $0.isFloating ? $0.glob.matches(name: name) : $0.glob.matches(path: path) }
    }
    byNameStart.search(name, visit: match)
    byNameEnd.search(endOf: name, visit: match)
    byPathStart.search(path, visit: match)
    byInnerName.search(namesOf: path, visit: match)
    if !byText.isEmpty {
      consider(byText[String(utf8: name)] ?? []) { $0.isFloating }
      consider(byText[String(utf8: path)] ?? []) { !$0.isFloating }
    }
    return last
  }
}
