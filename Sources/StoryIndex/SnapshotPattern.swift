import Basics

/// A team's own naming scheme, such as `Shots/*/{component}/{story}--{variant}.png`.
package struct SnapshotPattern: Equatable, Sendable {
  package enum Field: String, CaseIterable, Sendable {
    case component, story, variant, file, index
  }

  package struct Mistake: Error {
    package let message: String
  }

  private enum Part: Equatable {
    case text([UInt8])
    case field(Field)
    /// `*`: any part of one name.
    case wildcard
  }

  /// One way of reading the start of a path.
  private struct Attempt {
    var part = 0
    var offset = 0
    var fields: [Field: String] = [:]
  }

  /// Many fields in a row have too many readings to try them all.
  private static let mostAttempts = 4096

  package let text: String
  package let variants: [String]
  private var parts: [Part] = []

  package init(_ text: String, variants: [String]) throws(Mistake) {
    self.text = text
    self.variants = variants
    var rest = text
    while let opening = rest.cut(atFirst: "{") {
      guard let closing = opening.after.cut(atFirst: "}") else {
        throw Mistake(message: "has a `{` that is never closed; add the `}`")
      }
      parts += Self.parts(of: opening.before)
      parts.append(.field(try Self.field(named: closing.before)))
      rest = closing.after
    }
    parts += Self.parts(of: rest)
    guard [.story, .index, .component, .file].contains(where: has) else {
      throw Mistake(message: "names no story; add `{story}` or `{index}`")
    }
    guard variants.isEmpty || has(.variant) else { throw Mistake(message: "has `variants` but no `{variant}`; add it") }
  }

  private static func field(named name: String) throws(Mistake) -> Field {
    if let field = Field(rawValue: name) { return field }
    let names = Field.allCases.map(\.rawValue)
    let guess = nearestSpelling(to: name, among: names).map { "did you mean `{\($0)}`?" }
    let advice = guess ?? "use " + names.map { "`{\($0)}`" }.joined(separator: ", ")
    throw Mistake(message: "has the unknown field `{\(name)}`; " + advice)
  }

  private static func parts(of text: String) -> [Part] {
    let pieces = text.utf8.split(omittingEmptySubsequences: false) { $0.isASCII("*") }
    let parts = pieces.map { [Part.text(Array($0))] }.joined(separator: [.wildcard])
    return parts.filter { $0 != .text([]) }
  }

  /// The folder that holds every image of this pattern.
  var folder: WorkspacePath { WorkspacePath(String(text.prefix { $0 != "{" && $0 != "*" })).parentFolder }

  func has(_ field: Field) -> Bool { parts.contains(.field(field)) }

  /// Whether `{variant}` follows another field with nothing between them.
  var joinsVariantDirectly: Bool { text.includes("}{variant}") }

  /// Each way in which the fields can cover `path`. A scale such as `@2x` may precede the extension.
  func captures(in path: WorkspacePath) -> [[Field: String]] {
    let bytes = Array(withoutScale(path).text.utf8)
    var found: [[Field: String]] = []
    var pending = [Attempt()]
    for _ in 0..<Self.mostAttempts {
      guard let attempt = pending.popLast() else { break }
      if attempt.part < parts.count {
        pending += continuations(of: attempt, in: bytes)
      } else if attempt.offset == bytes.count, !found.contains(attempt.fields) {
        found.append(attempt.fields)
      }
    }
    return found
  }

  private func withoutScale(_ path: WorkspacePath) -> WorkspacePath {
    let split = splitScale(path.stem)
    guard split.scale != nil, !text.includes("@") else { return path }
    return path.parentFolder.appendingPath(split.name + path.fileName.dropFirst(path.stem.count))
  }

  private func continuations(of attempt: Attempt, in path: [UInt8]) -> [Attempt] {
    let part = parts[attempt.part]
    var next = attempt
    next.part += 1
    if case .text(let text) = part {
      next.offset += text.count
      return has(text, at: attempt.offset, in: path) ? [next] : []
    }
    let endOfName = path[attempt.offset...].firstIndex { $0.isASCII("/") } ?? path.count
    let mayBeEmpty = part == .wildcard || part == .field(.variant)
    return span(attempt.offset + (mayBeEmpty ? 0 : 1), endOfName + 1).compactMap { end in
      if case .text(let following)? = parts[safe: next.part], !has(following, at: end, in: path) { return nil }
      var longer = next
      longer.offset = end
      guard case .field(let field) = part else { return longer }
      let value = String(utf8: path[attempt.offset..<end])
      let earlier = longer.fields.updateValue(value, forKey: field)
      return earlier == nil || earlier == value ? longer : nil
    }
  }

  private func has(_ text: [UInt8], at offset: Int, in path: [UInt8]) -> Bool {
    path[offset...].starts(with: text) { $0.lowercased == $1.lowercased }
  }
}
