import SourceModel

/// A file or a folder that belongs to the workspace, and that a walk could not take.
struct SkippedEntry: Equatable {
  /// Nil for a folder.
  let kind: FileKind?
  /// In words that follow "was not read:".
  let reason: String

  var mayHoldSource: Bool { kind == nil || kind == .swift || kind == .storyboard }

  /// Whether it may say who owns an image.
  var mayHideOwners: Bool { mayHoldSource || kind == .prefire }
}
