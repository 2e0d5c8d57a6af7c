package struct StoryboardsRequest: Request {
  package struct Result: WireValue {
    package let storyboards: [StoryboardInfo]
    /// The files that could not be read, which may make the list incomplete.
    @OmittedIfEmpty package var skipped: [FindingInfo]

    package init(storyboards: [StoryboardInfo], skipped: [FindingInfo] = []) {
      self.storyboards = storyboards
      self.skipped = skipped
    }
  }

  package static let method = "stories/storyboards"

  /// A URI, a path or a storyboard's name. Nil is every storyboard.
  package let file: String?

  package init(file: String? = nil) {
    self.file = file
  }
}

package struct StoryboardGraphRequest: Request {
  package enum Format: String, CaseIterable, WireValue {
    case mermaid, dot
  }

  package struct Result: WireValue {
    package let text: String

    package init(text: String) {
      self.text = text
    }
  }

  package static let method = "stories/storyboardGraph"

  /// By default Mermaid.
  package let format: Format?
  /// A URI, a path or a storyboard's name. Nil is every storyboard.
  package let file: String?

  package init(format: Format? = nil, file: String? = nil) {
    self.format = format
    self.file = file
  }
}

package struct StoryboardSuggestRequest: Request {
  package struct Result: WireValue {
    package let path: String
    package let groups: [SceneGroupInfo]

    package init(path: String, groups: [SceneGroupInfo]) {
      self.path = path
      self.groups = groups
    }
  }

  package static let method = "stories/storyboardSuggest"

  /// A URI, a path or a storyboard's name.
  package let file: String

  package init(file: String) {
    self.file = file
  }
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
}
