import Basics

/// Something that code gets by its name: an asset, a string, a file or a key of `Info.plist`.
struct Resource: Sendable {
  let name: String
  /// The literals that stand for it.
  var spellings: [String]
  /// It was edited, so some code must use it. If none is found, the use has been missed.
  var mustBeNamed = false
  /// That of a translation.
  var language: String?

  init(_ name: String, mustBeNamed: Bool = false, language: String? = nil) {
    self.name = name
    self.mustBeNamed = mustBeNamed
    self.language = language
    spellings = [name]
  }

  init(file name: String, mustBeNamed: Bool) {
    self.init(name, mustBeNamed: mustBeNamed)
    // `logo@2x.png` is loaded as `logo`.
    spellings = [name, name.fileStem.cut(atLast: "@")?.before ?? name.fileStem].uniqued()
  }

  /// What Xcode, SwiftGen and R.swift would call it.
  var identifiers: [String] {
    let own = spellings.last ?? name
    let words = own.split { !$0.isLetter && !$0.isNumber }.map(String.init)
    let camelCase = words.map(\.firstUppercased).joined().firstLowercased
    let forms = [own, camelCase, camelCase.dropping("Color", "Image"), words.joined(separator: "_")]
    return (forms + [words.map { $0.lowercased().firstUppercased }.joined().firstLowercased]).uniqued()
  }
}

/// The files of an asset catalog.
enum Assets {
  /// Nil for a file outside one.
  static func effect(at path: WorkspacePath, isEdited: Bool) -> FileEdit.Effect? {
    let inside = path.names.drop { !$0.hasSuffix(".xcassets") }.dropFirst()
    guard !inside.isEmpty else { return nil }
    guard let set = inside.dropLast().first(where: { $0.includes(".") && $0.hasSuffix("set") }) else {
      let changesNames = isEdited && inside.count > 1
      return changesNames
        ? .everything("the names of the assets in this folder may have changed") : FileEdit.Effect.none
    }
    if set.fileStem.lowercased() == "accentcolor" {
      return .everything("every control is tinted with the accent colour")
    }
    return .resources([Resource(set.fileStem, mustBeNamed: isEdited && !set.hasSuffix(".appiconset"))])
  }
}
