import Platform
import SourceModel

/// All that decides what to do about a path that may have changed.
struct Hint {
  enum Action: Equatable {
    case ignore
    case forget
    case admit(FileKind)
    /// The change is about more than one file.
    case walk
  }

  /// What is saved at the path now. Nil if nothing is.
  var savedType: FileType?
  var isOpen = false
  var isIndexed = false
  /// What a walk would make of a file at the path.
  var decision = ScopeRules.Decision.ignored
  var kind = FileKind.swift
  /// A walk would enter a folder at the path.
  var isAdmittedAsFolder = false
  /// The last walk listed the folder around it.
  var isParentKnown = true
  /// The last walk found it, and left it out.
  var wasExcluded = false
  /// It is a JSON file with no image of its name.
  var isLoneSidecar = false

  var action: Action {
    if isOpen { return actionForOpenDocument }
    if savedType == .folder || savedType == .link { return isAdmittedAsFolder || isIndexed ? .walk : .ignore }
    let exists = savedType != nil
    if exists, !isParentKnown { return .walk }
    if decision == .excluded || wasExcluded {
      // An excluded file is never read, but that it is there makes some verdicts on images unprovable.
      let appeared = exists && !wasExcluded
      let vanished = !exists && wasExcluded
      return appeared || vanished ? .walk : .ignore
    }
    return exists ? actionForFile : .forget
  }

  private var actionForOpenDocument: Action { decision == .excluded || wasExcluded ? .ignore : actionForFile }

  private var actionForFile: Action {
    if isLoneSidecar { return .forget }
    return decision == .taken ? .admit(kind) : .ignore
  }
}
