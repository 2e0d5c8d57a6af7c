import Basics
import SourceModel

/// Checks that the classes which storyboards and xibs expect in their own target's Swift exist.
struct ClassChecker {
  /// A class that a file names, and that the indexed Swift does not declare.
  struct Suspect: Hashable {
    let path: WorkspacePath
    let name: String
  }

  /// `MKMapView`: a framework's prefix of two capitals or more, and the capital that starts the next word.
  private static let capitalsOfPrefixedName = 3

  /// Ruling out the files that are not indexed takes a walk, so its result is kept while the suspects stay the same.
  private var lastSearch: (suspects: Set<Suspect>, missing: Set<Suspect>)?

  mutating func findings(in index: StoryboardIndex, of workspace: some StoryboardSurroundings) -> [Finding] {
    // Swift that was not read may declare any class.
    guard !index.code.files.isEmpty, workspace.unreadPaths.isEmpty else { return [] }
    var uses: [(suspect: Suspect, range: TextRange)] = []
    for file in index.boards + index.xibs {
      for custom in file.objectsWithClasses.map(\.customClass) where Self.isUndeclared(custom, in: index) {
        uses.append((Suspect(path: file.path, name: custom.name), custom.range))
      }
    }
    let missing = missing(among: Set(uses.map(\.suspect)), in: workspace)
    return uses.filter { missing.contains($0.suspect) }.map { suspect, range in
      let message = "This target has no class `\(suspect.name)`. Correct the name or the module, or add the class."
      return Finding(.classMissing, path: suspect.path, range: range, message).about(suspect.name)
    }
  }

  private static func isUndeclared(_ custom: Storyboard.CustomClass, in index: StoryboardIndex) -> Bool {
    guard custom.module == .inherited, !index.classes.declares(custom.name) else { return false }
    // Xcode keeps the module when a framework's class is typed over one's own.
    let isPrefixed = custom.name.utf8.prefix(while: \.isUppercase).count >= capitalsOfPrefixedName
    return !isPrefixed && !index.code.macroMayDeclare(custom.name)
  }

  private mutating func missing(among suspects: Set<Suspect>, in workspace: some StoryboardSurroundings) -> Set<Suspect>
  {
    if suspects.isEmpty { return [] }
    if let lastSearch, lastSearch.suspects == suspects { return lastSearch.missing }
    let missing = UnindexedClassSearch(workspace).missing(among: suspects)
    lastSearch = (suspects, missing)
    return missing
  }
}
