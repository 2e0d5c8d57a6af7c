import Basics
import SourceModel
import SwiftScan

// The calls that ask for a style or an image.
extension StyleReader {
  private struct UsingCall {
    let call: Call
    /// Nil where the call gives none.
    let identifier: Range<Int>?
    let kind: StyleFacts.Use.Kind
    /// Only a view is in SwiftUI's environment, where the groups are.
    var takesGroups = true
  }

  private static let defaultSeparator = "_"
  private static let uiKitGetters: [StaticString] = ["backgroundColor", "textColor", "font", "kerning", "textCase"]

  func uses() -> [StyleFacts.Use] {
    let calls = styledViews() + imageViews() + identifierViews() + imageLookups() + uiKitLookups()
    return calls.compactMap(use)
  }

  private func styledViews() -> [UsingCall] {
    let calls = outline.calls(to: "style").filter(isStyleModifier) + outline.calls(to: "Stylable")
    return calls.map { UsingCall(call: $0, identifier: $0.leadingUnlabelled, kind: .style(.styles)) }
  }

  private func isStyleModifier(_ call: Call) -> Bool {
    // `.style(Text.self) { }` and `.style { }` are the library's helpers inside a style.
    guard outline.kind(call.nameIndex - 1) == .dot, call.closures.isEmpty else { return false }
    return call.arguments.count <= 1 && call.arguments.first?.label == nil
  }

  private func imageViews() -> [UsingCall] {
    let calls = outline.calls(to: "StylableImage") + outline.calls(to: "StylableAnimatedView")
    return calls.compactMap { call in
      guard let identifier = call.leadingUnlabelled else { return nil }
      let kind = StyleFacts.Use.Kind.image(separator: separator(of: call), isChecked: loadsFromOwnAssets(call))
      return UsingCall(call: call, identifier: identifier, kind: kind)
    }
  }

  /// Whether the names that it tries are known, and are looked up among the workspace's assets.
  private func loadsFromOwnAssets(_ call: Call) -> Bool {
    guard outline.spells(call.nameIndex, "StylableImage") else { return false }
    if let separator = call["separator"], outline.string(separator) == nil { return false }
    return call["bundle"] == nil && call["factory"] == nil && call.closures.isEmpty
  }

  private func separator(of call: Call) -> String { outline.string(call["separator"]) ?? Self.defaultSeparator }

  /// `WithStylistIdentifier` takes one identifier, several, or a list of them.
  private func identifierViews() -> [UsingCall] {
    var found: [UsingCall] = []
    for call in outline.calls(to: "WithStylistIdentifier") {
      let values = call.arguments.flatMap { outline.elements(of: $0.value) ?? [$0.value] }
      for value in values where outline.kind(value.lowerBound) != .leftBrace {
        found.append(UsingCall(call: call, identifier: value, kind: .identifier))
      }
    }
    return found
  }

  private func imageLookups() -> [UsingCall] {
    var found: [UsingCall] = []
    for call in outline.calls(to: "uiImage") {
      guard let identifier = call["for"] else { continue }
      let kind = StyleFacts.Use.Kind.image(separator: Self.defaultSeparator, isChecked: call.arguments.count == 1)
      found.append(UsingCall(call: call, identifier: identifier, kind: kind, takesGroups: false))
    }
    for call in outline.calls(to: "potentialImageNames") {
      let kind = StyleFacts.Use.Kind.image(separator: separator(of: call), isChecked: false)
      found.append(UsingCall(call: call, identifier: outline.receiver(of: call), kind: kind, takesGroups: false))
    }
    return found
  }

  private func uiKitLookups() -> [UsingCall] {
    let calls = Self.uiKitGetters.flatMap { outline.calls(to: $0) }
    return calls.compactMap { call in
      guard let identifier = call["for"] else { return nil }
      return UsingCall(call: call, identifier: identifier, kind: .style(.uiKit), takesGroups: false)
    }
  }

  private func use(_ using: UsingCall) -> StyleFacts.Use? {
    let index = using.call.nameIndex
    let tokens = using.identifier ?? index..<index + 1
    guard !tokens.isEmpty else { return nil }
    let isLiteral = outline.string(tokens) != nil
    return StyleFacts.Use(
      kind: using.kind,
      identifier: identifier(in: using.identifier),
      receiver: receiver(of: using.call),
      steps: using.takesGroups ? steps(around: index) : nil,
      enclosing: enclosingDeclaration(at: index),
      range: range(of: tokens),
      quoted: isLiteral ? lines.range(outline.quotedOffsets(tokens.lowerBound)) : nil)
  }

  /// An identifier that is left out, or is `nil`, stands for `*`.
  private func identifier(in argument: Range<Int>?) -> Value {
    let star = Value.text(StyleIdentifier.star)
    guard let argument else { return star }
    let value = outline.value(of: argument)
    return value == .null ? star : value
  }
}
