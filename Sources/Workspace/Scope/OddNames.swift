import Basics
import Platform

/// Sets aside the entries of a folder that no `WorkspacePath` can name. A Mac's disk has none.
struct OddNames {
  struct Oddity {
    let entry: FileSystem.Entry
    /// In words that follow "was not read:".
    let reason: String
  }

  private(set) var usable: [FileSystem.Entry]
  private(set) var oddities: [Oddity] = []

  init(_ entries: [FileSystem.Entry]) {
    usable = entries
    guard entries.contains(where: { Self.mayBeOdd($0.name) }) else { return }
    usable = []
    var names: Set<String> = []
    // The order decides which of two equal names is read, so it must not be the disk's.
    for entry in entries.sorted(by: { $0.name.precedes($1.name) }) {
      if !entry.isNameUTF8 {
        oddities.append(Oddity(entry: entry, reason: "its name is not UTF-8"))
      } else if names.insert(entry.name).inserted {
        usable.append(entry)
      } else {
        oddities.append(Oddity(entry: entry, reason: "its name differs from another here only in Unicode form"))
      }
    }
  }

  static func mayBeOdd(_ name: String) -> Bool { !name.isASCII }
}
