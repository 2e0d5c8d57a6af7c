import Basics

// Groups travel in SwiftUI's environment, so a use's full identifier depends on where its view is used.
extension StyleIndex {
  /// A use's identifier with the groups that are known to be around it.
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

    var closed: Context { Context(identifier: identifier, reach: .closed) }
  }

  /// What the groups within one declaration make of an identifier.
  private enum Outcome {
    /// Nothing further out counts, or can be known.
    case finished(Context)
    /// The places that use the declaration may add more groups.
    case continues(StyleIdentifier)
  }

  /// A way from a use outward, followed as far as `declaration`.
  private struct Way {
    let identifier: StyleIdentifier
    let declaration: EnclosingDeclaration
    /// The views that it has come through.
    var trail: [ViewName] = []
  }

  /// As many as a hover can usefully show.
  private static let contextLimit = 8
  /// Ways multiply at each view that is used twice, so the search gives up after this many declarations and sites.
  private static let searchBudget = 512

  /// What the use's own declaration shows. Nil if its identifier is computed.
  func localContext(of use: StyleFacts.Use, in path: WorkspacePath) -> Context? {
    switch localOutcome(of: use, in: path) {
    case nil: nil
    case .finished(let context): context
    case .continues(let identifier): Context(identifier: identifier)
    }
  }

  /// The full identifier on each way by which the workspace reaches the use.
  package func contexts(of use: StyleFacts.Use, in path: WorkspacePath) -> [Context] {
    switch localOutcome(of: use, in: path) {
    case nil: []
    case .finished(let context): [context]
    case .continues(let identifier): contexts(following: Way(identifier: identifier, declaration: use.enclosing))
    }
  }

  /// Whether groups that are not known could let another style win.
  package func dependsOnOuterGroups(_ context: Context, table: StyleFacts.Table) -> Bool {
    guard context.reach == .open else { return false }
    return possibleStyles(for: context, table: table) != possibleStyles(for: context.closed, table: table)
  }

  private func localOutcome(of use: StyleFacts.Use, in path: WorkspacePath) -> Outcome? {
    guard let text = constants.resolve(use.identifier, at: path).text else { return nil }
    let identifier = StyleIdentifier(text)
    guard let steps = use.steps else { return .finished(Context(identifier: identifier, reach: .closed)) }
    return extend(identifier, by: steps, in: path)
  }

  private func contexts(following start: Way) -> [Context] {
    var found: [Context] = []
    var pending = [start]
    var budget = Self.searchBudget
    while let way = pending.popLast() {
      let sites = sitesInApp(continuing: way)
      budget -= sites.count + 1
      guard !sites.isEmpty, budget > 0, found.count < Self.contextLimit else {
        let isComplete = sites.isEmpty && endsAtRootView(way)
        found.append(Context(identifier: way.identifier, reach: isComplete ? .followed : .open))
        found = found.uniqued()
        continue
      }
      let trail = way.trail + [way.declaration.view]
      for placed in sites.reversed() {
        switch extend(way.identifier, by: placed.site.steps, in: placed.path) {
        case .finished(let context):
          found.append(context)
        case .continues(let identifier):
          pending.append(Way(identifier: identifier, declaration: placed.site.enclosing, trail: trail))
        }
      }
    }
    return Array(found.uniqued().prefix(Self.contextLimit))
  }

  /// The places outside stories and tests that use the declaration. A view that holds itself is followed only once.
  private func sitesInApp(continuing way: Way) -> [StyleSources.PlacedSite] {
    let view = way.declaration.view
    guard !way.declaration.isLocal, !way.trail.contains(view) else { return [] }
    return sources.sites(of: view).filter { !$0.site.enclosing.isLocal }
  }

  /// A way that never left the use's own type shows only that the workspace does not use that type.
  private func endsAtRootView(_ way: Way) -> Bool {
    way.declaration.isLocal || way.trail.contains { !$0.isMember(of: way.declaration.type) }
  }

  private func extend(_ inner: StyleIdentifier, by steps: [StyleFacts.Step], in path: WorkspacePath) -> Outcome {
    var identifier = inner
    for step in steps.reversed() {
      switch step {
      case .container(let type):
        if groupingTypes.contains(type) { return .finished(Context(identifier: identifier, reach: .open)) }
      case .group(let value):
        switch constants.resolve(value, at: path) {
        case .text(let text): identifier = identifier.within(StyleIdentifier.groups(in: text))
        case .null: return .finished(Context(identifier: identifier, reach: .closed))
        default: return .finished(Context(identifier: identifier, reach: .open))
        }
      }
    }
    return .continues(identifier)
  }
}
