package struct StoryboardsRequest: Request {
  package struct Result: WireValue {
    package let storyboards: [StoryboardInfo]
    /// The files that could not be read, which may make the list incomplete.
    package let skipped: [FindingInfo]

    package init(storyboards: [StoryboardInfo], skipped: [FindingInfo] = []) {
      self.storyboards = storyboards
      self.skipped = skipped
    }

    private enum Key: String, WireKey {
      case storyboards, skipped
    }

    package init(_ json: JSON) throws {
      storyboards = try json[Key.storyboards].decoded()
      skipped = try json[Key.skipped].decoded()
    }

    package var json: JSON {
      Key.object([.storyboards: storyboards.json, .skipped: skipped.jsonUnlessEmpty], omittingNull: [.skipped])
    }
  }

  package static let method = "stories/storyboards"

  /// A URI, a path or a storyboard's name. Nil is every storyboard.
  package let file: String?

  package init(file: String? = nil) {
    self.file = file
  }

  private enum Key: String, WireKey {
    case file
  }

  package init(_ json: JSON) throws {
    file = try json.optionalString(Key.file)
  }

  package var json: JSON { Key.object([.file: file.json], omittingNull: [.file]) }
}

package struct StoryboardGraphRequest: Request {
  package enum Format: String, CaseIterable, WireValue {
    case mermaid, dot

    package init(named name: String) throws {
      guard let format = Format(rawValue: name) else {
        throw ResponseError.invalidParams("`format` must be `mermaid` or `dot`.")
      }
      self = format
    }
  }

  package struct Result: WireValue {
    package let text: String

    package init(text: String) {
      self.text = text
    }

    private enum Key: String, WireKey {
      case text
    }

    package init(_ json: JSON) {
      text = json[Key.text].text
    }

    package var json: JSON { Key.object([.text: text.json]) }
  }

  package static let method = "stories/storyboardGraph"

  package let format: Format
  /// A URI, a path or a storyboard's name. Nil is every storyboard.
  package let file: String?

  package init(format: Format = .mermaid, file: String? = nil) {
    self.format = format
    self.file = file
  }

  private enum Key: String, WireKey {
    case format, file
  }

  package init(_ json: JSON) throws {
    format = try json.optionalString(Key.format).map(Format.init(named:)) ?? .mermaid
    file = try json.optionalString(Key.file)
  }

  package var json: JSON { Key.object([.format: format.json, .file: file.json], omittingNull: [.file]) }
}

package struct StoryboardSuggestRequest: Request {
  package struct Result: WireValue {
    package let path: String
    package let groups: [SceneGroupInfo]

    package init(path: String, groups: [SceneGroupInfo]) {
      self.path = path
      self.groups = groups
    }

    private enum Key: String, WireKey {
      case path, groups
    }

    package init(_ json: JSON) throws {
      path = json[Key.path].text
      groups = try json[Key.groups].decoded()
    }

    package var json: JSON { Key.object([.path: path.json, .groups: groups.json]) }
  }

  package static let method = "stories/storyboardSuggest"

  /// A URI, a path or a storyboard's name.
  package let file: String

  package init(file: String) {
    self.file = file
  }

  private enum Key: String, WireKey {
    case file
  }

  package init(_ json: JSON) throws {
    file = try json.requiredString(Key.file)
  }

  package var json: JSON { Key.object([.file: file.json]) }
}

/// Scenes that could be a storyboard of their own.
package struct SceneGroupInfo: WireValue {
  package let name: String
  package let scenes: [SceneHandle]
  package let innerSegues: Int
  package let crossingSegues: Int

  package init(name: String, scenes: [SceneHandle], innerSegues: Int, crossingSegues: Int) {
    self.name = name
    self.scenes = scenes
    self.innerSegues = innerSegues
    self.crossingSegues = crossingSegues
  }

  private enum Key: String, WireKey {
    case name, scenes, innerSegues, crossingSegues
  }

  package init(_ json: JSON) throws {
    name = json[Key.name].text
    scenes = try json[Key.scenes].decoded()
    innerSegues = json[Key.innerSegues].int ?? 0
    crossingSegues = json[Key.crossingSegues].int ?? 0
  }

  package var json: JSON {
    Key.object([
      .name: name.json,
      .scenes: scenes.json,
      .innerSegues: innerSegues.json,
      .crossingSegues: crossingSegues.json,
    ])
  }
}

package struct SceneHandle: WireValue {
  package let id: String
  package let name: String
  /// The shortest way to name the scene in a split.
  package let handle: String

  package init(id: String, name: String, handle: String) {
    self.id = id
    self.name = name
    self.handle = handle
  }

  private enum Key: String, WireKey {
    case id, name, handle
  }

  package init(_ json: JSON) {
    id = json[Key.id].text
    name = json[Key.name].text
    handle = json[Key.handle].text
  }

  package var json: JSON { Key.object([.id: id.json, .name: name.json, .handle: handle.json]) }
}

package struct StoryboardSplitRequest: Request {
  package struct Result: WireValue {
    /// The new storyboard's.
    package let path: String
    package let scenes: [SceneHandle]
    package let files: [ChangedFile]
    /// The calls that may name a moved scene, for a person to check.
    package let unproven: [FindingInfo.Related]
    package let notes: [String]
    package let isWritten: Bool

    package init(
      path: String, scenes: [SceneHandle], files: [ChangedFile], unproven: [FindingInfo.Related], notes: [String],
      isWritten: Bool
    ) {
      self.path = path
      self.scenes = scenes
      self.files = files
      self.unproven = unproven
      self.notes = notes
      self.isWritten = isWritten
    }

    private enum Key: String, WireKey {
      case path, scenes, files, unproven, notes, written
    }

    package init(_ json: JSON) throws {
      path = json[Key.path].text
      scenes = try json[Key.scenes].decoded()
      files = try json[Key.files].decoded()
      unproven = try json[Key.unproven].decoded()
      notes = json[Key.notes].elements.map(\.text)
      isWritten = json[Key.written].isTrue
    }

    package var json: JSON {
      Key.object([
        .path: path.json,
        .scenes: scenes.json,
        .files: files.json,
        .unproven: unproven.json,
        .notes: notes.json,
        .written: isWritten.json,
      ])
    }
  }

  package static let method = "stories/storyboardSplit"

  /// A URI, a path or a storyboard's name.
  package let file: String
  /// Each by identifier, class or id.
  package let scenes: [String]
  /// The new storyboard's name.
  package let into: String
  /// Move only these, even if that parts a container from its children.
  package let alone: Bool
  /// Change the files, and do not only say how.
  package let write: Bool

  package init(file: String, scenes: [String], into: String, alone: Bool = false, write: Bool = false) {
    self.file = file
    self.scenes = scenes
    self.into = into
    self.alone = alone
    self.write = write
  }

  private enum Key: String, WireKey {
    case file, scenes, into, alone, write
  }

  package init(_ json: JSON) throws {
    file = try json.requiredString(Key.file)
    scenes = try json.requiredArray(Key.scenes).map(\.text)
    into = try json.requiredString(Key.into)
    alone = json[Key.alone].isTrue
    write = json[Key.write].isTrue
  }

  package var json: JSON {
    Key.object([
      .file: file.json,
      .scenes: scenes.json,
      .into: into.json,
      .alone: alone.json,
      .write: write.json,
    ])
  }
}

package struct ChangedFile: WireValue {
  package let path: String
  package let isCreated: Bool
  package let diff: String

  package init(path: String, isCreated: Bool, diff: String) {
    self.path = path
    self.isCreated = isCreated
    self.diff = diff
  }

  private enum Key: String, WireKey {
    case path, created, diff
  }

  package init(_ json: JSON) {
    path = json[Key.path].text
    isCreated = json[Key.created].isTrue
    diff = json[Key.diff].text
  }

  package var json: JSON { Key.object([.path: path.json, .created: isCreated.json, .diff: diff.json]) }
}
