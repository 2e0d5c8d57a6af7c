// The members that the compiler writes, so that `.init(…)` and `allCases` have something to lead to.
extension SymbolReader {
  /// The labels of the initialisers that a class most often inherits from UIKit.
  private static let inheritedLabels = Labels(of: [
    "frame", "coder", "nibName", "bundle", "style", "reuseIdentifier", "rootView", "rootViewController",
  ])

  /// The type's own members are the symbols from `first` on. `end` is the token after the type.
  mutating func addSynthesizedMembers(of scope: Int32, declaredFrom first: Int, end: Int) {
    let members = interface.symbols[first...].filter { $0.scope == scope }
    let type = interface.scopes[Int(scope)]
    let traits: Symbol.Traits = type.isPrivate ? [.isSynthesized, .isPrivate] : .isSynthesized
    var initializer = Symbol("init", .initializer, in: scope, traits: traits)
    var body = SymbolBody(tokens: end..<end)
    switch type.keyword {
    case .enum:
      let cases = members.filter { $0.kind == .enumCase }
      guard !cases.isEmpty else { return }
      if type.parents.contains(where: Self.numbersItsCases) { chainFingerprints(ofCasesIn: scope, from: first) }
      body.references = cases.map { Reference(name: $0.name, receiver: .own) }
      body.fingerprint = cases.reduce(Name()) { $0.adding($1.name.hash) }
      initializer.parameters = Parameters(allowed: Labels("rawValue"), required: Labels("rawValue"))
      interface.symbols.append(Symbol("allCases", .property, in: scope, traits: traits.union(.isStatic)))
      bodies.append(body)
    case .struct where !members.contains { $0.kind == .initializer }:
      let properties = members.filter { $0.kind == .property && !$0.isStatic }
      initializer.parameters = Parameters(allowed: Labels(of: properties.map(\.name)))
      initializer.signature = properties.flatMap(\.signature).map {
        SignatureName(name: $0.name, isQualified: $0.isQualified, isResult: false, isPlainSDKType: $0.isPlainSDKType)
      }
    case .class where !members.contains { $0.kind == .initializer }, .actor:
      initializer.parameters = Parameters(allowed: type.parents.isEmpty ? Labels() : Self.inheritedLabels)
    default:
      return
    }
    interface.symbols.append(initializer)
    bodies.append(body)
  }

  private static func numbersItsCases(_ parent: String) -> Bool {
    ["Int", "UInt", "Double", "CGFloat", "Comparable"].contains(where: parent.hasPrefix)
  }

  /// A case's value or rank depends on the cases before it.
  private mutating func chainFingerprints(ofCasesIn scope: Int32, from first: Int) {
    var earlier = Name()
    for slot in first..<bodies.count
    where interface.symbols[slot].kind == .enumCase && interface.symbols[slot].scope == scope {
      earlier.add(bodies[slot].fingerprint.hash)
      bodies[slot].fingerprint = earlier
    }
  }
}
