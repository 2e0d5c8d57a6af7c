import Basics
import SourceModel

/// Checks that the classes which storyboards and xibs expect in their own target's Swift exist.
enum ClassChecker {
  /// A class that a file names, and that the indexed Swift does not declare.
  struct Suspect: Hashable {
    let path: WorkspacePath
    let name: String
  }

  /// `MKMapView`: a framework's prefix of two capitals or more, and the capital that starts the next word.
  private static let capitalsOfPrefixedName = 3

  /// `search` gives the suspects that no file outside the index declares either.
  static func findings(in index: StoryboardIndex, search: (Set<Suspect>) -> Set<Suspect>) -> [Finding] {
    guard !index.classes.sources.files.isEmpty else { return [] }
    var uses: [(suspect: Suspect, range: TextRange)] = []
    for file in index.boards + index.xibs {
      for custom in file.objectsWithClasses.map(\.customClass) where isUndeclared(custom, in: index) {
        uses.append((Suspect(path: file.path, name: custom.name), custom.range))
      }
    }
    let missing = uses.isEmpty ? [] : search(Set(uses.map(\.suspect)))
    return uses.filter { missing.contains($0.suspect) }.map { suspect, range in
      let message = "This target has no class `\(suspect.name)`. Correct the name or the module, or add the class."
      return Finding(.classMissing, path: suspect.path, range: range, message).about(suspect.name)
    }
  }

  private static func isUndeclared(_ custom: Storyboard.CustomClass, in index: StoryboardIndex) -> Bool {
    guard custom.module == .inherited, !index.classes.declares(custom.name) else { return false }
    // Xcode keeps the module when a framework's class is typed over one's own.
    let isPrefixed = custom.name.utf8.prefix(while: \.isUppercase).count >= capitalsOfPrefixedName
    return !isPrefixed && !index.classes.sources.macroMayDeclare(custom.name)
  }
}
