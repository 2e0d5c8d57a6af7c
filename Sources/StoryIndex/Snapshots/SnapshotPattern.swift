import Basics

/// A team's own naming scheme, such as `Shots/{component}/{story}--{variant}.png`.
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
  }

  package let text: String
  package let variants: [String]
  private var parts: [Part] = []

  package init(_ text: String, variants: [String]) throws(Mistake) {
    (self.text, self.variants) = (text, variants)
    var rest = text
    while let (before, after) = rest.cut(atFirst: "{") {
      guard let (name, next) = after.cut(atFirst: "}") else {
        throw Mistake(message: "has a `{` that is never closed; add the `}`")
      }
      guard let field = Field(rawValue: name) else {
        let names = Field.allCases.map(\.rawValue)
        let advice = nearestSpelling(to: name, among: names).map { "did you mean `{\($0)}`?" }
        throw Mistake(
          message: "has the unknown field `{\(name)}`; "
            + (advice ?? "use " + names.map { "`{\($0)}`" }.joined(separator: ", ")))
      }
      parts += [.text(Array(before.utf8)), .field(field)]
      rest = next
    }
    parts.append(.text(Array(rest.utf8)))
    guard [.story, .index, .component, .file].contains(where: has) else {
      throw Mistake(message: "names no story; add `{story}` or `{index}`")
    }
    guard variants.isEmpty || has(.variant) else { throw Mistake(message: "has `variants` but no `{variant}`; add it") }
  }

  /// The folder that holds every image of this pattern.
  var folder: String { (text.cut(atFirst: "{")?.before ?? text).parentFolder }

  func has(_ field: Field) -> Bool { parts.contains(.field(field)) }

  /// Each way in which the fields can cover `path`. A scale such as `@2x` may precede the extension.
  func captures(in path: String) -> [[Field: String]] {
    let (name, scale) = splitScale(path.stem)
    let plain =
      scale == nil || text.includes("@")
      ? path : path.parentFolder.appendingPath(name + path.fileName.dropFirst(path.stem.count))
    let bytes = Array(plain.utf8)
    var found: [[Field: String]] = []
    var pending: [(part: Int, offset: Int, fields: [Field: String])] = [(0, 0, [:])]
    // Many fields in a row have too many readings to try them all.
    for _ in 0..<4096 {
      guard let (part, offset, fields) = pending.popLast() else { break }
      switch parts[safe: part] {
      case nil: if offset == bytes.count { found.append(fields) }
      case .text(let text):
        if bytes[offset...].starts(with: text) { pending.append((part + 1, offset + text.count, fields)) }
      case .field(let field):
        guard case .text(let next)? = parts[safe: part + 1] else { continue }
        let limit = bytes[offset...].firstIndex { $0.isASCII("/") } ?? bytes.count
        for end in span(offset + 1, limit + 1) where bytes[end...].starts(with: next) {
          let value = String(utf8: bytes[offset..<end])
          if fields[field] ?? value == value { pending.append((part + 1, end, fields.merging([field: value]) { $1 })) }
        }
      }
    }
    return found
  }
}

extension SnapshotLinker {
  func claim(for pattern: SnapshotPattern) -> Claim {
    var claim = Claim(.pattern, folder: pattern.folder)
    claim.requiredVariants = pattern.variants
    let fields: [SnapshotPattern.Field] = [.component, .file, .story, .index].filter(pattern.has)
    let values = fieldValues()
    let key = { (values: [SnapshotPattern.Field: String], fields: [SnapshotPattern.Field]) in
      fields.map { values[$0].map { Sanitizer.folded($0).nonEmpty ?? $0 } ?? "" }.joined(separator: "/")
    }
    let scopeFields = fields.filter { $0 == .component || $0 == .file }
    let keys = Dictionary(grouping: stories.indices.filter { !stories[$0].isDynamic }) { key(values[$0], fields) }
    let dynamic = Dictionary(grouping: stories.indices.filter { stories[$0].isDynamic }) {
      key(values[$0], scopeFields)
    }

    let readings = folders.filter { $0.key.isInside(pattern.folder) }.flatMap(\.value).sorted {
      $0.path.precedes($1.path)
    }
    .map { (image: $0, captures: pattern.captures(in: $0.path)) }.filter { !$0.captures.isEmpty }
    let matches = readings.map { _, captures in
      captures.compactMap { capture -> (stories: [Int], variant: String)? in
        guard let owners = keys[key(capture, fields)] else { return nil }
        let exact = owners.filter { owner in fields.allSatisfy { values[owner][$0] == capture[$0] } }
        return (exact.isEmpty ? owners : exact, capture[.variant] ?? "")
      }.min { $0.variant.count < $1.variant.count }
    }
    let dashed = { (variant: String) in Sanitizer.snapshotTesting(variant.replacingAll("_", with: "-")) }
    let learnt = Variants(sightings: matches.compactMap { $0.map { (dashed($0.variant), $0.stories[0]) } })
    for ((image, captures), match) in zip(readings, matches) {
      if let match,
        pattern.variants.contains(match.variant) || learnt.contains(dashed(match.variant)) || captures.count == 1
      {
        claim.link(image, to: match.stories, variant: match.variant)
      } else if let capture = captures.first(where: { dynamic[key($0, scopeFields)] != nil }) {
        claim.link(
          image, to: dynamic[key(capture, scopeFields)].map { [$0[0]] } ?? [], variant: capture[.variant] ?? "",
          group: nil)
      } else {
        claim.orphans.append((image.path, "it fits the pattern `\(pattern.text)`, but no story has this name"))
      }
    }
    // The pattern covers the kinds of story, in the modules, that it has images of.
    let family = { (story: Int) in "\(stories[story].kind) \(module(of: stories[story].path, seenFrom: pattern.folder))"
    }
    let covered = Set(claim.links.map { family($0.story) })
    claim.expected = keys.values.joined().filter { covered.contains(family($0)) }.sorted().map { story in
      let path = fields.reduce(pattern.text) { $0.replacingAll("{\($1.rawValue)}", with: values[story][$1] ?? "") }
      return Claim.Expectation(
        story: story,
        example: path.replacingAll("{variant}", with: "*").relative(to: pattern.folder)?.cut(atLast: ".")?.before)
    }
    guard pattern.has(.story) || pattern.has(.index) else { return claim }
    let shared = Dictionary(grouping: claim.links, by: \.image).mapValues { $0.map(\.story) }
    let firstFiles = Dictionary(shared.map { ($1, $0) }) { min($0, $1) }
    claim.findCollisions(
      in: Dictionary(firstFiles.map { ($1, $0) }) { first, _ in first }, stories: stories, file: \.fileName)
    return claim
  }

  /// For each story, what each field stands for. `{index}` counts a component's stories in a file from 0.
  private func fieldValues() -> [[SnapshotPattern.Field: String]] {
    var counts: [[String]: Int] = [:]
    return stories.map { story in
      defer { counts[[story.path, story.component], default: 0] += 1 }
      return [
        .component: story.component, .story: story.name, .file: story.path.stem,
        .index: String(counts[[story.path, story.component]] ?? 0),
      ]
    }
  }
}
