import Basics

// Groups travel in SwiftUI's environment, so a use's full identifier depends on where its view is used.
extension StyleIndex {
  package struct Context: Hashable {
    package enum Reach {
      /// No outer group counts: a nil group cleared them, or the call takes none.
      case closed
      /// It is all that the workspace puts around the view on this way to it.
      case followed
      /// Further groups are computed, or the workspace does not use the view.
      case open
    }

    package var identifier: StyleIdentifier
    package var reach = Reach.open
  }

  private static let contextLimit = 8

  /// What the use's own declaration shows. Nil if its identifier is computed.
  func localContext(of use: StyleFacts.Use, in path: String) -> (context: Context, goesOn: Bool)? {
    guard let text = constants.resolve(use.identifier, at: path).text else { return nil }
    guard let steps = use.steps else { return (Context(identifier: StyleIdentifier(text), reach: .closed), false) }
    return extend(Context(identifier: StyleIdentifier(text)), by: steps, in: path)
  }

  /// The full identifier on each way by which the workspace reaches the use.
  package func contexts(of use: StyleFacts.Use, in path: String) -> [Context] {
    guard let (start, goesOn) = localContext(of: use, in: path) else { return [] }
    var found: [Context] = goesOn ? [] : [start]
    var pending = goesOn ? [(context: start, setting: use.setting, trail: [String]())] : []
    var budget = 512
    while let (context, setting, trail) = pending.popLast() {
      let all = setting.isLocal || trail.contains(setting.view) ? [] : sites[setting.view] ?? []
      let inApp = all.filter { !$0.site.setting.isLocal }
      budget -= inApp.count + 1
      guard !inApp.isEmpty, budget > 0, found.count < Self.contextLimit else {
        let isRoot = inApp.isEmpty && (setting.isLocal || !trail.allSatisfy { $0.hasPrefix(setting.type + ".") })
        found = (found + [Context(identifier: context.identifier, reach: isRoot ? .followed : .open)]).uniqued()
        continue
      }
      for (path, site) in inApp.reversed() {
        let (outer, goesOn) = extend(context, by: site.steps, in: path)
        if goesOn { pending.append((outer, site.setting, trail + [setting.view])) } else { found.append(outer) }
      }
    }
    return Array(found.uniqued().prefix(Self.contextLimit))
  }

  /// Whether groups that are not known could let another style win.
  package func dependsOnOuterGroups(_ context: Context, table: StyleFacts.Table) -> Bool {
    var closed = context
    closed.reach = .closed
    return context.reach == .open
      && possibleStyles(for: context, table: table) != possibleStyles(for: closed, table: table)
  }

  private func extend(_ context: Context, by steps: [StyleFacts.Step], in path: String) -> (
    context: Context, goesOn: Bool
  ) {
    var identifier = context.identifier
    for step in steps.reversed() {
      switch step {
      case .container(let type): if groupingTypes.contains(type) { return (Context(identifier: identifier), false) }
      case .group(let value):
        let resolved = constants.resolve(value, at: path)
        guard let text = resolved.text else {
          return (Context(identifier: identifier, reach: resolved == .null ? .closed : .open), false)
        }
        identifier = identifier.within(StyleIdentifier.groups(in: text))
      }
    }
    return (Context(identifier: identifier), true)
  }
}
