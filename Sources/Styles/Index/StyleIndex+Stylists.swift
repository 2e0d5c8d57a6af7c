import Basics

// Which stylist a view gets is decided at run time. These are the ones that it may get.
extension StyleIndex {
  package struct Stylist {
    /// The code that makes a stylist.
    struct Origin {
      let path: WorkspacePath
      let enclosing: EnclosingDeclaration
    }

    package let name: String
    /// Nil for one that stands in for the app's.
    var origin: Origin?
    var themesFirst = false
    /// Indexes of its styles, in the order of registration.
    package let styles: [Int]
    /// Those that its own code registers or names. The rest are added to it somewhere, or to another.
    var ownStyles: Set<Int> = []
    /// The containers that it adds whatever happens.
    var containers: Set<String> = []

    /// It serves a story or a test, not the app.
    var isLocal: Bool { origin?.enclosing.isLocal == true }

    func isMade(in declaration: EnclosingDeclaration, of path: WorkspacePath) -> Bool {
      guard let origin else { return false }
      return origin.path == path && origin.enclosing.range == declaration.range
    }
  }

  /// The stylists that the app may use. One with no style of its own is left out, if another has some.
  package var appStylists: [Stylist] {
    let withStyles = stylists.filter { !$0.styles.isEmpty }
    let forApp = withStyles.filter { !$0.isLocal }
    let candidates = forApp.isEmpty ? withStyles : forApp
    let withOwnStyles = candidates.filter { !$0.ownStyles.isEmpty }
    return withOwnStyles.isEmpty ? Array(candidates.prefix(1)) : withOwnStyles
  }

  /// The app's stylists as one, for a question that names none.
  package var combinedStylist: Stylist {
    let parts = appStylists
    return Stylist(
      name: "", themesFirst: parts.contains(where: \.themesFirst), styles: parts.flatMap(\.styles).uniqued())
  }

  /// The stylists that the code around a use makes, or else the app's.
  package func stylists(for use: StyleFacts.Use, in path: WorkspacePath) -> [Stylist] {
    let beside = stylists.filter { $0.isMade(in: use.enclosing, of: path) && !$0.ownStyles.isEmpty }
    return beside.isEmpty ? appStylists : beside
  }

  /// The stylists that a story makes, or takes from a member that one of `names` stands for.
  package func stylists(ofStoryAt range: TextRange, in path: WorkspacePath, names: Set<String>) -> [Stylist] {
    stylists.filter { stylist in
      guard let origin = stylist.origin, !stylist.styles.isEmpty else { return false }
      return origin.belongsToStory(at: range, in: path) || origin.isNamed(by: names, in: path)
    }
  }
}

extension StyleIndex.Stylist.Origin {
  fileprivate func belongsToStory(at story: TextRange, in storyPath: WorkspacePath) -> Bool {
    guard path == storyPath else { return false }
    if story.touches(enclosing.position) { return true }
    // One `previews` can make a stylist for several stories.
    return enclosing.isLocal && enclosing.range.touches(story.start)
  }

  /// A member of a type in another file counts only if the type is named too.
  fileprivate func isNamed(by names: Set<String>, in storyPath: WorkspacePath) -> Bool {
    guard let member = enclosing.member, names.contains(member) else { return false }
    guard path != storyPath, let type = enclosing.type else { return true }
    return names.contains(type)
  }
}
