/// Code that styles views which never name it: appearance proxies, the window that hosts the tests, and overrides that
/// are added to the SDK's own classes.
enum GlobalStyling {
  private static let proxy: Name = "appearance"
  private static let window: Name = "window"
  private static let windowStyles: [Name] = ["tintColor", "overrideUserInterfaceStyle"]
  private static let swizzling: Name = "method_exchangeImplementations"

  static func isSet(by body: SymbolBody) -> Bool {
    body.references.contains { reference in
      if reference.name == swizzling { return true }
      guard case .reference(let index) = reference.receiver else { return false }
      let receiver = body.references[Int(index)]
      if reference.name == proxy { return receiver.isCapitalized && reference.arguments.shape != .notCalled }
      return receiver.name == window && windowStyles.contains(reference.name)
    }
  }

  /// Why an edit to this symbol can change any picture. Nil if it cannot.
  static func reason(forEditOf slot: Int, in facts: SymbolFacts) -> String? {
    let symbol = facts.interface.symbols[slot]
    let name = facts.fullName(of: slot)
    if facts.bodies[slot].stylesEverything { return "`\(name)` styles views that do not name it" }
    guard let scope = symbol.scope.map({ facts.interface.scopes[Int($0)] }), scope.keyword == .extension else {
      return nil
    }
    if scope.name == "UIWindow" { return "`\(name)` extends the window, which hosts every view" }
    let overridesUIKit = scope.name.hasPrefix("UI") && symbol.traits.contains(.isOverride)
    return overridesUIKit ? "`\(name)` overrides UIKit for every view" : nil
  }
}

extension Change {
  /// An appearance proxy takes its colours and fonts from close by.
  private static let mostStylingSteps = 2

  /// An edit to a colour that an appearance proxy gives to every view.
  func editOfGlobalStyle(using search: inout Search) -> Untraceable? {
    guard !edits.isEmpty else { return nil }
    let table = graph.table
    var stylists: [Node] = []
    graph.forEachBody { node, body in if body.stylesEverything { stylists.append(node) } }
    guard !stylists.isEmpty else { return nil }
    search.run(from: [stylists], onlyLikely: true, mostSteps: Self.mostStylingSteps)
    for edit in edits where edit.condition == nil && search.stories(reaching: edit.node) != 0 {
      let way = search.way(to: edit.node, ofStory: 0)
      guard way.allSatisfy(table.isSymbol), way.dropFirst().allSatisfy({ table[$0].kind == .property }),
        graph.isStyle(edit.node) || way.count == 1
      else { continue }
      let reason = "`\(table.fullName(of: way[0]))` gives `\(edit.name)` to views that do not name it"
      return Untraceable(path: edit.path, reason: reason)
    }
    return nil
  }
}
