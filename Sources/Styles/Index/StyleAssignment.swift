import Basics

/// Decides which stylists have which styles. A style belongs to the stylist beside it, else to those that name its
/// container, else to all of the app's.
struct StyleAssignment {
  /// A `Stylist()` with the file that it is in.
  struct MadeStylist {
    let path: WorkspacePath
    let facts: StyleFacts.Stylist
  }

  private typealias Registration = StyleIndex.Stylist.Registration

  /// The names by which a stylist's code can refer to a declaration.
  private struct Names: Hashable {
    let member: String?
    let type: String?

    init(of declaration: EnclosingDeclaration) {
      member = declaration.member
      // Naming `Stylist` says nothing of which of its extensions are used.
      type = declaration.type == "Stylist" ? nil : declaration.type
    }
  }

  private struct Claim {
    let stylist: Int
    /// Where the stylist's code defines or names the styles.
    let position: TextPosition
  }

  /// For each style, a number that it shares with the styles which the same stylists claim.
  private(set) var ownership: [Int]
  /// The `StyleContainer`s that define styles.
  let containers: Set<ViewName>
  private let styles: [StyleIndex.Style]
  private let made: [MadeStylist]
  private let stylistsByFile: [WorkspacePath: [Int]]
  private var mentionsByName: [String: [Claim]] = [:]
  /// The containers of which code outside them makes one.
  private let madeContainers: Set<ViewName>
  /// For each stylist.
  private var registrations: [[Registration]]
  private var unclaimed: [Int] = []
  private var ownershipByStylists: [[Int]: Int] = [:]

  init(styles: [StyleIndex.Style], made: [MadeStylist], sources: StyleSources) {
    self.styles = styles
    self.made = made
    ownership = Array(repeating: 0, count: styles.count)
    registrations = Array(repeating: [], count: made.count)
    stylistsByFile = Dictionary(grouping: made.indices) { made[$0].path }
    let inContainers = styles.filter(\.definition.isInContainer)
    containers = Set(inContainers.map { ViewName(type: $0.definition.enclosing.type) })
    madeContainers = containers.filter { container in
      sources.sites(of: container).contains { $0.site.enclosing.type != container.type }
    }
    for stylist in made.indices {
      for mention in made[stylist].facts.mentions {
        mentionsByName[mention.name, default: []].append(Claim(stylist: stylist, position: mention.position))
      }
    }
    assignStyles()
  }

  func stylists() -> [StyleIndex.Stylist] {
    let shared = unclaimed.sorted().filter { mayServeApp(styles[$0].definition) }
    var stylists = made.indices.map { stylist(made[$0], registrations: registrations[$0], shared: shared) }
    // The app has a stylist even if the workspace does not show where it is made.
    if stylists.allSatisfy(\.isLocal) {
      stylists.append(StyleIndex.Stylist(name: "the stylist", sharedStyles: shared))
    }
    return stylists
  }

  private func stylist(_ made: MadeStylist, registrations: [Registration], shared: [Int]) -> StyleIndex.Stylist {
    let enclosing = made.facts.enclosing
    return StyleIndex.Stylist(
      name: enclosing.view.text ?? made.path.fileName,
      origin: StyleIndex.Stylist.Origin(path: made.path, enclosing: enclosing),
      themesFirst: made.facts.themesFirst,
      registrations: registrations,
      sharedStyles: enclosing.isLocal ? [] : shared,
      containers: made.facts.containers)
  }

  private mutating func assignStyles() {
    var stylesByNames: [Names: [Int]] = [:]
    for (number, style) in styles.enumerated() {
      let enclosing = style.definition.enclosing
      if let stylist = stylist(beside: style) {
        assign([number], to: [Claim(stylist: stylist, position: enclosing.position)])
      } else {
        stylesByNames[Names(of: enclosing), default: []].append(number)
      }
    }
    for (names, styles) in stylesByNames { assign(styles, to: firstMentions(of: names)) }
  }

  private mutating func assign(_ styles: [Int], to claims: [Claim]) {
    if claims.isEmpty { unclaimed += styles }
    for claim in claims {
      let registration = Registration(styles: styles, position: claim.position, isExclusive: claims.count == 1)
      registrations[claim.stylist].append(registration)
    }
    let stylists = claims.map(\.stylist)
    let number = ownershipByStylists[stylists] ?? ownershipByStylists.count
    ownershipByStylists[stylists] = number
    for style in styles { ownership[style] = number }
  }

  /// One for each stylist that has any, in the order of the stylists.
  private func firstMentions(of names: Names) -> [Claim] {
    let spellings = [names.member, names.type].compactMap { $0 }
    let mentions = spellings.flatMap { mentionsByName[$0] ?? [] }
    let inOrder = mentions.sorted { ($0.stylist, $0.position) < ($1.stylist, $1.position) }
    var seen = Set<Int>()
    return inOrder.filter { seen.insert($0.stylist).inserted }
  }

  /// Among the stylists of the style's own declaration: the latest that its receiver names, else the only one.
  private func stylist(beside style: StyleIndex.Style) -> Int? {
    let enclosing = style.definition.enclosing
    let beside = stylistsByFile[style.path, default: []].filter { made[$0].facts.enclosing.range == enclosing.range }
    let named = beside.last { index in
      let stylist = made[index].facts
      return stylist.variable == style.definition.receiver && stylist.enclosing.position < enclosing.position
    }
    return named ?? beside.only
  }

  /// Whether a style that no stylist claims may still be added to the app's.
  private func mayServeApp(_ definition: StyleFacts.Definition) -> Bool {
    guard !definition.enclosing.isLocal else { return false }
    guard definition.isInContainer, !made.isEmpty else { return true }
    return madeContainers.contains(ViewName(type: definition.enclosing.type))
  }
}
