import Basics
import SwiftScan

/// A stored property of a struct, as its memberwise initialiser and its previews see it.
struct StoredProperty {
  /// The wrappers that need neither an argument nor a value.
  private static let selfContainedWrappers: Set = [
    "EnvironmentObject", "FocusState", "AccessibilityFocusState", "FocusedObject", "Namespace", "Query",
  ]
  private static let wrappersOfValues: Set = ["State", "StateObject", "ObservedObject", "Bindable", "ScaledMetric"]
  private static let otherSystems: Set = ["os(macOS)", "os(tvOS)", "os(watchOS)", "os(visionOS)", "canImport(AppKit)"]
  /// Attributes that are no wrappers.
  private static let plainAttributes: Set = ["MainActor", "available", "objc", "preconcurrency"]

  private let name: String
  private let type: String
  private let isOptional: Bool
  private let isFunction: Bool
  private let isConstant: Bool
  private let isPrivate: Bool
  private let value: String?
  /// Its wrapper or result builder.
  private let attribute: String?
  private let attributeArguments: String?

  /// Of the branches of an `#if`, the first that has any and is not for another system than iOS.
  static func all(in source: TypeSource) -> [StoredProperty] {
    let outline = source.outline
    let stored = source.members.filter { $0.isProperty && !outline.isStatic($0) && !outline.isComputed($0) }
    var names = Set<String>()
    let shared = outline.conditions(at: source.declaration.keywordIndex).count
    var chosen = Set<String>()
    let coexisting = stored.filter { property in
      let conditions = outline.conditions(at: property.keywordIndex).dropFirst(shared)
      guard !conditions.contains(where: otherSystems.contains) else { return false }
      guard !chosen.contains(where: { held in conditions.contains { $0.hasPrefix("!(\(held))") } }) else {
        return false
      }
      chosen.formUnion(conditions)
      return true
    }
    return coexisting.flatMap { properties(declaredBy: $0, in: outline) }.filter { names.insert($0.name).inserted }
  }

  private static func properties(declaredBy declaration: Declaration, in outline: Outline) -> [StoredProperty] {
    let attribute = outline.attributes(of: declaration).first { !plainAttributes.contains($0.name) }
    let attributeName = attribute.map { $0.name.withoutPrefix("SwiftUI.") ?? $0.name }
    let attributeArguments = attribute?.arguments.map { outline.compactSource(of: outline.contents(of: $0)) }
    let bindings = outline.commaSeparated(span(declaration.nameIndex, outline.endOfBindings(of: declaration)))
    var properties: [StoredProperty] = []
    var type = 0..<0
    // In `let a, b: Int`, the first has the type of the next.
    for binding in bindings.reversed() {
      let equals = outline.topLevel(binding).first { outline.spells($0, "=") }
      if outline.kind(binding.lowerBound + 1) == .colon {
        type = span(binding.lowerBound + 2, equals ?? binding.upperBound)
      }
      let value = equals.map { span($0 + 1, binding.upperBound) }
      let isInferred = equals == binding.lowerBound + 1
      let text = isInferred ? value.flatMap(outline.typeOfLiteral) ?? "" : outline.compactSource(of: type)
      let isFunction = !isInferred && outline.topLevel(type).contains { outline.spells($0, "->") }
      let isMarkedOptional = text.hasSuffix("?") || text.hasSuffix("!")
      properties.append(
        StoredProperty(
          name: outline.word(binding.lowerBound), type: text, isOptional: isMarkedOptional && !isFunction,
          isFunction: isFunction, isConstant: declaration.keyword == .let,
          isPrivate: outline.isPrivateToScope(declaration),
          value: value.map(outline.compactSource), attribute: attributeName,
          attributeArguments: attributeArguments))
    }
    return properties.reversed()
  }

  /// Nil if callers have no say in it.
  var parameter: Parameter? {
    guard !hasSelfContainedWrapper, !isConstant || value == nil else { return nil }
    let defaultValue = value ?? (startsAsNil ? "nil" : nil)
    guard defaultValue == nil ? !type.isEmpty : !isPrivate else { return nil }
    return Parameter(label: name, type: parameterType, defaultValue: defaultValue)
  }

  /// Nil if it has a default.
  var argument: Parameter? { parameter.flatMap { $0.isRequired ? $0 : nil } }

  /// Swift makes that initialiser as private as the most private of its parameters.
  var hidesMemberwiseInitializer: Bool { isPrivate && (argument != nil || attribute == nil && !isConstant) }

  /// The modifier that supplies an object without which the view would trap.
  var environmentModifier: String? {
    if attribute == "EnvironmentObject" { return ".environmentObject(\(placeholder(type)))" }
    guard attribute == "Environment", !isOptional, let key = attributeArguments, !key.hasPrefix("\\") else {
      return nil
    }
    return key.withoutSuffix(".self").map { ".environment(\(placeholder($0)))" }
  }

  private var hasSelfContainedWrapper: Bool {
    guard let attribute else { return false }
    if attributeArguments != nil || Self.selfContainedWrappers.contains(attribute) { return true }
    // An unknown wrapper on a private property most likely injects it.
    return isPrivate && attribute != "Binding" && !Self.wrappersOfValues.contains(attribute)
  }

  private var startsAsNil: Bool { isOptional && !isConstant && parameterType == type }

  private var parameterType: String {
    let attribute = attribute ?? ""
    if attribute == "Binding" { return "Binding<\(type)>" }
    if let owner = attribute.withoutSuffix(".Binding") { return "\(owner)<\(type)>.Binding" }
    if attribute.hasSuffix("Builder"), !isFunction { return "() -> \(type)" }
    return type
  }
}

extension Outline {
  /// Where a property's body or observers begin, or else its end.
  func endOfBindings(of property: Declaration) -> Int {
    let observers = header(of: property).first { kind($0) == .leftBrace && opensObservers($0) }
    return observers ?? property.body ?? property.range.upperBound
  }

  fileprivate func typeOfLiteral(_ tokens: Range<Int>) -> String? {
    let text = compactSource(of: tokens)
    if text == "true" || text == "false" { return "Bool" }
    if string(tokens) != nil { return "String" }
    return Int(text) != nil ? "Int" : text.last?.isNumber == true && Double(text) != nil ? "Double" : nil
  }

  private func opensObservers(_ brace: Int) -> Bool { spells(brace + 1, "willSet") || spells(brace + 1, "didSet") }

  fileprivate func isComputed(_ property: Declaration) -> Bool {
    property.body.map { !opensObservers($0) } ?? false
  }
}
