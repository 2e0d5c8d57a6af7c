import Basics

// Which stylist a view gets is decided at run time. These are the ones that it may get.
extension StyleIndex {
  package struct Stylist {
    /// The code that makes a stylist.
    struct Origin {
      let path: WorkspacePath
      let enclosing: EnclosingDeclaration
    }

    /// Styles that a stylist's code defines or names in one place. Many stylists may share the list.
    struct Registration {
      let styles: [Int]
      /// Gives the order of registration.
      let position: TextPosition
      /// No other stylist has them.
      let isExclusive: Bool
    }

    package let name: String
    /// Nil for one that stands in for the app's.
    var origin: Origin?
    var themesFirst = false
    /// What its own code registers or names.
    var registrations: [Registration] = []
    /// The styles that are added to it somewhere, or to another.
    var sharedStyles: [Int] = []
    /// The containers that it adds whatever happens.
    var containers: Set<String> = []

    /// Indexes of its styles, in the order of registration.
    package var styles: [Int] { ownStyles + sharedStyles }

    var ownStyles: [Int] { Self.styles(of: registrations) }

    /// Those of its own that no other stylist has.
    var exclusiveStyles: [Int] { Self.styles(of: registrations.filter(\.isExclusive)) }

    var hasOwnStyles: Bool { !registrations.isEmpty }

    var hasStyles: Bool { hasOwnStyles || !sharedStyles.isEmpty }

    private static func styles(of registrations: [Registration]) -> [Int] {
      let placed = registrations.flatMap { registration in
        registration.styles.map { (position: registration.position, style: $0) }
      }
      return placed.sorted { ($0.position, $0.style) < ($1.position, $1.style) }.map(\.style)
    }

    /// It serves a story or a test, not the app.
    var isLocal: Bool { origin?.enclosing.isLocal == true }

    func isMade(in declaration: EnclosingDeclaration, of path: WorkspacePath) -> Bool {
      guard let origin else { return false }
      return origin.path == path && origin.enclosing.range == declaration.range
    }
  }

  /// The stylists that the app may use. One with no style of its own is left out, if another has some.
  package var appStylists: [Stylist] {
    let withStyles = stylists.filter(\.hasStyles)
    let forApp = withStyles.filter { !$0.isLocal }
    let candidates = forApp.isEmpty ? withStyles : forApp
    let withOwnStyles = candidates.filter(\.hasOwnStyles)
    return withOwnStyles.isEmpty ? Array(candidates.prefix(1)) : withOwnStyles
  }

  /// The app's stylists as one, for a question that names none.
  package var combinedStylist: Stylist {
    let parts = appStylists
    // They all have the same shared styles.
    let styles = parts.prefix(1).flatMap(\.styles) + parts.dropFirst().flatMap(\.ownStyles)
    return Stylist(name: "", themesFirst: parts.contains(where: \.themesFirst), sharedStyles: styles.uniqued())
  }

  /// The stylists that the code around a use makes, or else the app's.
  package func stylists(for use: StyleFacts.Use, in path: WorkspacePath) -> [Stylist] {
    let beside = stylists.filter { $0.isMade(in: use.enclosing, of: path) && $0.hasOwnStyles }
    return beside.isEmpty ? appStylists : beside
  }

  /// The stylists that a story makes, or takes from a member that one of `names` stands for.
  package func stylists(ofStoryAt range: TextRange, in path: WorkspacePath, names: Set<String>) -> [Stylist] {
    stylists.filter { stylist in
      guard let origin = stylist.origin, stylist.hasStyles else { return false }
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
