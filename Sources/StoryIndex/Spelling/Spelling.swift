import Basics

/// One way in which a tool writes something of a story or a test into an image's path.
///
/// It holds only text, so that the spellings of an old revision can be set against today's.
struct Spelling: Sendable {
  /// What is spelt. Each part of a path changes by itself, in this order.
  enum Part: CaseIterable, Sendable {
    case name
    /// The type or the file, inside the image's own name.
    case container
    case folder
    /// Where the folders of snapshots lie.
    case directory
  }

  enum Place: Sendable {
    case start, end, anywhere
    /// As whole words of the file's name.
    case firstWord, everyWord
    /// As whole words after the first dot.
    case identifier
    /// The number that ends the file's name.
    case number
    case wordOfFolder
    /// A whole folder's name, with a module before it or `.swift` after it.
    case folderName
    /// The folder that holds the snapshot root.
    case aboveRoot
    case field(SnapshotPattern.Field, of: SnapshotPattern)
  }

  let part: Part
  /// Spellings of one rule correspond between two owners.
  let rule: String
  let place: Place
  let text: String
  /// What earlier versions of the tool wrote instead.
  var olderTexts: [String] = []
  /// What the tool puts after the last dot.
  var ending: String?
  /// False where the tool may be set up to write elsewhere. No image is moved to such a place.
  var isCertain = true

  init(_ part: Part, _ text: String, at place: Place, rule: String) {
    self.part = part
    self.text = text
    self.place = place
    self.rule = rule
  }

  func occurs(in path: WorkspacePath) -> Bool { replaced(in: path, by: self) != nil }

  /// Nil if the path does not have this spelling.
  func replaced(in path: WorkspacePath, by new: Spelling) -> WorkspacePath? {
    switch place {
    case .wordOfFolder:
      return path.replacingFolder { $0.replacingWord(text, with: new.text, everywhere: false) }
    case .folderName:
      return path.replacingFolder { folderName($0, with: new.text) }
    case .aboveRoot:
      guard let root = SnapshotRoot(of: path.parentFolder), root.parent.text == text else { return nil }
      return path.relative(to: root.parent).map(WorkspacePath(new.text).appendingPath)
    case .field(let field, let pattern):
      return pattern.replacing(field, in: path, from: text, to: new.text)
    default:
      let stem = path.stem
      let texts = ([text] + olderTexts).lazy.filter { !$0.isEmpty }
      guard let newStem = texts.compactMap({ replacing($0, inStem: stem, by: new) }).first else { return nil }
      return path.parentFolder.appendingPath(newStem + path.fileName.dropFirst(stem.count))
    }
  }

  private func replacing(_ old: String, inStem stem: String, by new: Spelling) -> String? {
    switch place {
    case .start:
      guard let rest = stem.withoutDiskPrefix(old) else { return nil }
      // Prefire 2 puts nothing between a name and a device.
      guard !rest.startsWithLetterOrDigit || old.hasSuffix("_") || Variants.isDevice(rest) else { return nil }
      guard let ending, let newEnding = new.ending, let middle = rest.withoutSuffix("." + ending) else {
        return new.text + rest
      }
      return "\(new.text)\(middle).\(newEnding)"
    case .end:
      return stem.diskKey.hasSuffix(old.diskKey) ? stem.dropLast(old.count) + new.text : nil
    case .anywhere:
      return stem.cut(atFirst: old).map { $0.before + new.text + $0.after }
    case .identifier:
      guard let (testName, identifier) = stem.cut(atFirst: ".") else { return nil }
      return identifier.replacingWord(old, with: new.text, everywhere: false).map { testName + "." + $0 }
    case .number:
      guard let (testName, identifier) = stem.cut(atFirst: ".") else { return nil }
      guard let variant = identifier == old ? "" : identifier.withoutSuffix("-" + old) else { return nil }
      // A number follows the variant, and a name stands before it.
      guard case .number = new.place else { return testName + "." + Variants.joined(new.text, variant) }
      return testName + "." + Variants.joined(variant, new.text)
    case .everyWord:
      return stem.replacingWord(old, with: new.text, everywhere: true)
    default:
      return stem.replacingWord(old, with: new.text, everywhere: false)
    }
  }

  private func folderName(_ name: String, with replacement: String) -> String? {
    if name.diskKey == text.diskKey { return replacement }
    if name == text + ".swift" { return replacement + ".swift" }
    return name.withoutSuffix("." + text).map { $0 + "." + replacement }
  }
}

extension [Spelling] {
  /// The path with each of these spellings replaced by its counterpart, and the rest as it is. Of the spellings of one
  /// part, the first that occurs counts. Nil if it is not certain what the path would be.
  func respell(_ original: WorkspacePath, as new: [Spelling]) -> WorkspacePath? {
    var path = original
    for part in Spelling.Part.allCases {
      guard let old = first(where: { $0.part == part && $0.occurs(in: path) }) else { continue }
      guard let counterpart = new.first(where: { $0.part == part && $0.rule == old.rule }) else { return nil }
      if counterpart.text == old.text, counterpart.ending == old.ending { continue }
      guard counterpart.isCertain, let respelt = old.replaced(in: path, by: counterpart) else { return nil }
      path = respelt
    }
    return path
  }

  /// The text that stands in the path for this part.
  func text(of part: Spelling.Part, in path: WorkspacePath) -> String? {
    first { $0.part == part && $0.occurs(in: path) }?.text
  }
}

extension WorkspacePath {
  /// Changes the innermost folder for which `newName` gives one.
  fileprivate func replacingFolder(_ newName: (String) -> String?) -> WorkspacePath? {
    for folder in ancestors where !folder.isRoot {
      guard let name = newName(folder.fileName), let rest = relative(to: folder) else { continue }
      return folder.parentFolder.appendingPath(name).appendingPath(rest)
    }
    return nil
  }
}

extension SnapshotPattern {
  fileprivate func replacing(_ field: Field, in path: WorkspacePath, from old: String, to new: String) -> WorkspacePath?
  {
    guard var fields = captures(in: path).first(where: { $0[field] == old }) else { return nil }
    fields[field] = new
    // The same word may also be another field's.
    let paths = path.text.cuts(around: old).map { WorkspacePath($0.before + new + $0.after) }
    return paths.last { captures(in: $0).contains(fields) }
  }
}
