import Basics

/// The members of a type that the SDK or the compiler calls, so that no code of the workspace need name them.
struct ImplicitMembers {
  enum Caller {
    /// Drawing a view or printing a value calls it.
    case likely
    /// It may implement a protocol whose requirements are not known, or be a selector's target.
    case possible
  }

  private static let languageHooks: Set<Name> = [
    "body", "wrappedValue", "projectedValue", "callAsFunction", "appendInterpolation", "buildBlock", "buildExpression",
    "buildOptional", "buildEither", "buildArray", "buildPartialBlock", "buildLimitedAvailability", "buildFinalResult",
  ]
  private static let representable: [Name] = [
    "makeUIView", "updateUIView", "makeUIViewController", "updateUIViewController", "makeNSView", "updateNSView",
    "makeNSViewController", "updateNSViewController", "makeCoordinator", "sizeThatFits",
  ]
  /// The requirements of common protocols. With any other, each member that is not private may be one.
  private static let requirements: [String: [Name]] = [
    "View": [], "ViewModifier": [], "App": ["init"], "Scene": [], "ToolbarContent": [], "ObservableObject": [],
    "Sendable": [], "AnyObject": [], "Error": [], "NSObjectProtocol": [], "DynamicProperty": ["update"],
    "String": ["rawValue"], "Int": ["rawValue"], "Double": ["rawValue"], "CGFloat": ["rawValue"], "UInt": ["rawValue"],
    "RawRepresentable": ["rawValue"], "OptionSet": ["rawValue"], "CaseIterable": [], "CodingKey": [],
    "Equatable": ["=="], "Hashable": ["==", "hash"], "Comparable": ["==", "<"], "Identifiable": ["id"],
    "Decodable": [], "Encodable": ["encode"], "Codable": ["encode"], "CustomStringConvertible": ["description"],
    "CustomDebugStringConvertible": [], "LocalizedError": ["errorDescription", "failureReason", "recoverySuggestion"],
    "PreviewProvider": ["previews"], "EnvironmentKey": ["defaultValue"], "PreferenceKey": ["defaultValue", "reduce"],
    "ButtonStyle": ["makeBody"], "ToggleStyle": ["makeBody"], "LabelStyle": ["makeBody"],
    "UIViewRepresentable": representable, "UIViewControllerRepresentable": representable,
    "NSViewRepresentable": representable, "NSViewControllerRepresentable": representable,
  ]
  private static let protocolEndings = ["Delegate", "DataSource", "Protocol", "able", "ing", "Observer", "Handler"]
  private static let classPrefixes = ["UI", "NS", "CA", "WK", "MK", "AV"]
  private static let classEndings = ["TestCase", "Spec", "Operation"]

  private let table: SymbolTable
  private let info: TypeGraph.Info
  private var required: Set<Name> = []
  private var hasUnknownProtocol = false
  private var isDecodable = false

  init(of type: TypeID, _ table: SymbolTable) {
    self.table = table
    info = table.types[type]
    for ancestor in info.lineage.dropFirst() where table.types[ancestor].isExternal {
      let name = table.types[ancestor].name
      isDecodable = isDecodable || name == "Codable" || name == "Decodable"
      if let known = Self.requirements[name] {
        required.formUnion(known)
      } else if !Self.isClass(name) {
        hasUnknownProtocol = true
      }
    }
  }

  /// Nil for a member that runs only where it is named. `member` may be one that the type no longer has.
  func caller(of member: Symbol) -> Caller? {
    guard member.kind != .type, member.kind != .enumCase else { return nil }
    if member.kind == .unnamed { return .possible }
    if Self.languageHooks.contains(member.name) && !info.isExternal || required.contains(member.name) { return .likely }
    if member.parameters.allowed == Labels("dynamicMember") { return .likely }
    if member.kind == .initializer, isDecodable, member.parameters.allowed == Labels("from") { return .likely }
    if member.traits.contains(.isOverride), member.kind == .initializer || !overridesOwnMember(member) {
      return .likely
    }
    if info.isExternal { return hasUnknownProtocol && !member.isPrivate && !member.isStatic ? .possible : nil }
    if member.traits.contains(.isDynamic) { return member.kind == .property ? .likely : .possible }
    let isHidden = member.isPrivate && info.privateFile == nil
    guard hasUnknownProtocol, !isHidden, !member.traits.contains(.isSynthesized) else { return nil }
    return info.isView && member.kind == .function ? .likely : .possible
  }

  /// An override of the workspace's own member is left to `Dispatch`.
  private func overridesOwnMember(_ member: Symbol) -> Bool {
    let classes = info.lineage.dropFirst().filter { table.types[$0].keyword == .class }
    return table.members(named: member.name, of: classes).contains {
      !table[$0].traits.contains(.isOverride) && table[$0].parameters.allowed == member.parameters.allowed
    }
  }

  private static func isClass(_ name: String) -> Bool {
    guard !protocolEndings.contains(where: name.hasSuffix) else { return false }
    return classPrefixes.contains(where: name.hasPrefix) || classEndings.contains(where: name.hasSuffix)
  }
}

extension DeclaredEdges {
  mutating func addImplicitMembers() {
    for (index, members) in table.members.enumerated() where !members.isEmpty {
      let type = TypeID(index)
      let implicit = ImplicitMembers(of: type, table)
      for member in members {
        let symbol = table[member]
        if symbol.text == "CodingKeys", let keys = table.type(openedBy: member) {
          for cases in table.members(named: "allCases", of: [keys]) {
            add(table.constructed(type), to: cases, isLikely: false)
          }
        }
        guard !table.isAddedByDemo(member) else { continue }
        guard let caller = implicit.caller(of: symbol) else { continue }
        let needsNoValue = symbol.traits.contains(.isStatic) && table.types[type].keyword != .class
        add(needsNoValue ? table.mentioned(type) : table.constructed(type), to: member, isLikely: caller == .likely)
      }
    }
  }
}
