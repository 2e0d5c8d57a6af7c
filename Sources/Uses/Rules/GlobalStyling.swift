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
