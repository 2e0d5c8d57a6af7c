import Basics
import SwiftScan

// The constants that one file declares.
extension Outline {
  /// A longer text is content, and names nothing.
  private static let constantByteLimit = 256

  /// By qualified name: each constant, string enum case and one-line static helper whose value can be followed.
  package func constants() -> [String: Value] {
    var found: [String: Value] = [:]
    func add(_ value: Value, named name: String) {
      // The branches of an `#if` can give one name two values.
      if let earlier = found[name], earlier != value {
        found[name] = .unknown
      } else {
        found[name] = value
      }
    }
    for declaration in declarations where !isLocal(declaration) {
      if declaration.keyword == .enum, inheritedNames(of: declaration).first == "String" {
        let type = qualifiedName(of: declaration)
        for (name, value) in rawValues(of: declaration) { add(value, named: "\(type).\(word(name))") }
      } else if isConstant(declaration) {
        for (name, value) in values(ofConstant: declaration) { add(value, named: name) }
      }
    }
    return found
  }

  /// The name's token and the raw value of each case of a string enum.
  package func rawValues(of type: Declaration) -> [(name: Int, value: Value)] {
    caseElements(of: type).map { (name: $0.lowerBound, value: rawValue(ofCase: $0)) }
  }

  /// The qualified name and the value of each of its bindings that is worth keeping.
  private func values(ofConstant declaration: Declaration) -> [(name: String, value: Value)] {
    var bound = [(nameIndex: declaration.nameIndex, value: value(of: code(of: declaration)))]
    if declaration.keyword == .let {
      bound += bindings(of: declaration).dropFirst().map { (nameIndex: $0.nameIndex, value: value(of: $0.value)) }
    }
    return bound.filter { isWorthKeeping($0.value) }.map { binding in
      let owner = qualifiedName(of: declaration).cut(atLast: ".")?.before
      let names = [owner, word(binding.nameIndex)].compactMap { $0 }
      return (name: names.joined(separator: "."), value: binding.value)
    }
  }

  /// A `let`, or a computed property or a function that takes nothing and that no subclass can override.
  private func isConstant(_ declaration: Declaration) -> Bool {
    if declaration.keyword == .let { return true }
    guard declaration.keyword == .var || declaration.keyword == .func, declaration.body != nil else { return false }
    if let parameters = parameterList(of: declaration), !contents(of: parameters).isEmpty { return false }
    return declaration.parent == nil || has("static", declaration) || has("private", declaration)
  }

  private func isWorthKeeping(_ value: Value) -> Bool {
    guard let text = value.text else { return value != .unknown }
    return text.utf8.count <= Self.constantByteLimit
  }

  /// The tokens of each `a` and `b = "c"` in an enum's `case` lists.
  private func caseElements(of type: Declaration) -> [Range<Int>] {
    guard let body = type.body else { return [] }
    let keywords = topLevel(contents(of: body)).filter { keyword($0) == .case }
    return keywords.flatMap { commaSeparated(span($0 + 1, endOfStatement(from: $0))) }
  }

  private func rawValue(ofCase element: Range<Int>) -> Value {
    if element.count == 1 { return .text(word(element.lowerBound)) }
    let afterEquals = element.lowerBound + 2
    return value(of: span(afterEquals, element.upperBound))
  }
}
