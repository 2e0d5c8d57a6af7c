import Basics
import SourceModel
import SwiftScan

/// What Xcode shows as a field to fill in.
func placeholder(_ text: String) -> String { "<#" + text + "#>" }

/// A way to make a value of a type, with only the arguments that have no default.
struct Initializer {
  struct Argument {
    let label: String?
    let type: String

    var code: String {
      let bound = type.withoutPrefix("Binding<")?.withoutSuffix(">")
      let value = bound.map { ".constant(\(placeholder($0)))" } ?? placeholder(type)
      return label.map { "\($0): \(value)" } ?? value
    }
  }

  var arguments: [Argument] = []
  var isFailable = false
  var isThrowing = false
}

extension Initializer {
  /// Broken code can inherit in a circle.
  private static let mostSuperclasses = 16
  /// The framework classes that cannot do without an argument.
  private static let ofFrameworkClasses = [
    "UIHostingController": Argument(label: "rootView", type: "View"),
    "NSHostingController": Argument(label: "rootView", type: "View"),
    "UICollectionViewController": Argument(label: "collectionViewLayout", type: "UICollectionViewLayout"),
  ]

  /// The first that a preview can call. Nil if there is none, as for a controller that only a storyboard makes.
  static func first(of source: TypeSource, types: TypeTable, outlineOf: (WorkspacePath) -> Outline?) -> Initializer? {
    var current = source
    for _ in 0..<mostSuperclasses {
      let outline = current.outline
      let own = current.members.filter { $0.keyword == .`init` }
      if own.isEmpty, current.declaration.keyword == .struct { return ofStruct(current) }
      if let written = firstCallable(among: own + current.addedMembers, in: outline) { return written }
      let inheritsInitializers = own.allSatisfy { outline.has("convenience", $0) }
      guard inheritsInitializers else { return nil }
      guard let name = outline.inheritedNames(of: current.declaration).first else { return Initializer() }
      guard let parent = types.parent(named: name, of: current.type), parent.keyword == .class,
        let parentOutline = outlineOf(parent.path), let next = TypeSource(parent, in: parentOutline)
      else { return Initializer(arguments: [ofFrameworkClasses[name]].compactMap { $0 }) }
      current = next
    }
    return nil
  }

  private static func ofStruct(_ source: TypeSource) -> Initializer? {
    let properties = StoredProperty.all(in: source)
    let memberwise = Initializer(arguments: properties.compactMap(\.argument))
    if memberwise.arguments.isEmpty || !properties.contains(where: \.hidesMemberwiseInitializer) { return memberwise }
    return firstCallable(among: source.addedMembers, in: source.outline)
  }

  private static func firstCallable(among members: [Declaration], in outline: Outline) -> Initializer? {
    let callable = members.filter {
      $0.keyword == .`init` && !outline.isPrivateToScope($0) && !outline.isUnavailable($0)
    }
    let written = callable.compactMap { outline.initializer(declaredBy: $0) }
    return written.first { $0.arguments.first?.type != "NSCoder" }
  }
}

extension Outline {
  fileprivate func isUnavailable(_ declaration: Declaration) -> Bool {
    attributes(of: declaration).contains { attribute in
      guard attribute.name == "available", let opener = attribute.arguments else { return false }
      return spells(opener + 1, "*") && spells(opener + 3, "unavailable")
    }
  }

  /// Nil for one that is `async`, which a preview cannot wait for.
  fileprivate func initializer(declaredBy declaration: Declaration) -> Initializer? {
    let header = Array(topLevel(span(declaration.keywordIndex + 1, declaration.body ?? declaration.range.upperBound)))
    guard let opener = header.first(where: { kind($0) == .leftParen }) else { return nil }
    guard !header.contains(where: { spells($0, "async") }) else { return nil }
    return Initializer(
      arguments: commaSeparated(contents(of: opener)).compactMap { requiredArgument(for: $0) },
      isFailable: source(of: declaration.keywordIndex + 1..<declaration.keywordIndex + 2).hasPrefix("?"),
      isThrowing: header.contains { spells($0, "throws") })
  }

  /// Reads `@ViewBuilder label name: @escaping Type = default`.
  private func requiredArgument(for parameter: Range<Int>) -> Initializer.Argument? {
    let parts = Array(topLevel(parameter))
    guard let colon = parts.first(where: { kind($0) == .colon }), !parts.contains(where: { spells($0, "=") }) else {
      return nil
    }
    let label = parts.first { $0 < colon && kind($0) == .name && kind($0 - 1) != .at && kind($0 - 1) != .dot }
    var type = compactSource(of: span(colon + 1, parameter.upperBound))
    // A variadic parameter may be left out.
    guard let label, !type.hasSuffix("...") else { return nil }
    type = type.replacingAll("@escaping ", with: "")
    if let value = type.withoutPrefix("@autoclosure () -> ") { type = value }
    return Initializer.Argument(label: spells(label, "_") ? nil : word(label), type: type)
  }
}
