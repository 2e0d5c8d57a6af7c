import Basics
import SourceModel
import SwiftScan

/// What Xcode shows as a field to fill in.
func placeholder(_ text: String) -> String { "<#" + text + "#>" }

extension Parameter {
  /// As an argument that is still to be filled in.
  var code: String {
    let bound = type.withoutPrefix("Binding<")?.withoutSuffix(">")
    let value = bound.map { ".constant(\(placeholder($0)))" } ?? placeholder(type)
    return label.map { "\($0): \(value)" } ?? value
  }
}

/// A way to make a value of a type, with only the arguments that have no default.
struct Initializer {
  var arguments: [Parameter] = []
  var isFailable = false
  var isThrowing = false
}

extension Initializer {
  /// Broken code can inherit in a circle.
  private static let mostSuperclasses = 16
  /// The framework classes that cannot do without an argument.
  private static let ofFrameworkClasses = [
    "UIHostingController": Parameter(label: "rootView", type: "View"),
    "NSHostingController": Parameter(label: "rootView", type: "View"),
    "UICollectionViewController": Parameter(label: "collectionViewLayout", type: "UICollectionViewLayout"),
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
        let next = TypeSource(parent, in: outlineOf(parent.path), types: types)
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
  /// Nil for one that is `async`, which a preview cannot wait for.
  fileprivate func initializer(declaredBy declaration: Declaration) -> Initializer? {
    let signature = Member(declaration: declaration, outline: self).signature
    guard let parameters = signature.parameters, !signature.tail.includes("async") else { return nil }
    return Initializer(
      arguments: parameters.filter(\.isRequired), isFailable: signature.head.hasSuffix("?"),
      isThrowing: signature.tail.includes("throws"))
  }
}
