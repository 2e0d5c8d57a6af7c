/// Moves the images of renamed stories, and removes those that are provably dead.
package struct FixRequest: Request {
  package struct Result: WireValue {
    package let moved: [MovedFile]
    package let removed: [DeadImageInfo]
    /// Reported as dead, but history does not prove it, or git could not bring them back.
    package let kept: [DeadImageInfo]
    /// How many images are not judged, and so never touched.
    package let unknown: Int
    package let notes: [String]
    package let isWritten: Bool

    package init(
      moved: [MovedFile], removed: [DeadImageInfo], kept: [DeadImageInfo], unknown: Int, notes: [String],
      isWritten: Bool
    ) {
      self.moved = moved
      self.removed = removed
      self.kept = kept
      self.unknown = unknown
      self.notes = notes
      self.isWritten = isWritten
    }

    private enum Key: String, WireKey {
      case moved, removed, kept, unknown, notes, written
    }

    package init(_ json: JSON) throws {
      moved = try json[Key.moved].decoded()
      removed = try json[Key.removed].decoded()
      kept = try json[Key.kept].decoded()
      unknown = json[Key.unknown].int ?? 0
      notes = json[Key.notes].elements.map(\.text)
      isWritten = json[Key.written].isTrue
    }

    package var json: JSON {
      Key.object([
        .moved: moved.json, .removed: removed.json, .kept: kept.json, .unknown: unknown.json, .notes: notes.json,
        .written: isWritten.json,
      ])
    }
  }

  package static let method = "stories/fix"

  package let write: Bool
  /// Also remove what would be kept.
  package let force: Bool

  package init(write: Bool = false, force: Bool = false) {
    self.write = write
    self.force = force
  }

  private enum Key: String, WireKey {
    case write, force
  }

  package init(_ json: JSON) {
    write = json[Key.write].isTrue
    force = json[Key.force].isTrue
  }

  package var json: JSON { Key.object([.write: write.json, .force: force.json]) }
}

package struct MovedFile: WireValue {
  package let from: String
  package let to: String

  package init(from: String, to: String) {
    self.from = from
    self.to = to
  }

  private enum Key: String, WireKey {
    case from, to
  }

  package init(_ json: JSON) {
    from = json[Key.from].text
    to = json[Key.to].text
  }

  package var json: JSON { Key.object([.from: from.json, .to: to.json]) }
}

package struct DeadImageInfo: WireValue {
  package let path: String
  /// The finding that calls it dead.
  package let code: String
  /// Whether history proves it too.
  package let isProved: Bool

  package init(path: String, code: String, isProved: Bool) {
    self.isProved = isProved
    self.path = path
    self.code = code
  }

  private enum Key: String, WireKey {
    case path, code, proved
  }

  package init(_ json: JSON) {
    path = json[Key.path].text
    code = json[Key.code].text
    isProved = json[Key.proved].isTrue
  }

  package var json: JSON { Key.object([.path: path.json, .code: code.json, .proved: isProved.json]) }
}
