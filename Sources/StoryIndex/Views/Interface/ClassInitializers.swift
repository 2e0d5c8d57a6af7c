import Basics
import SwiftScan

/// A class's own initialisers, and those that it inherits.
struct ClassInitializers {
  private struct Offered {
    var signature: Signature
    let isConvenience: Bool
  }

  private var offered: [Offered]
  /// The parameters of each, offered or not. Nil where they come from outside the workspace.
  private var designated: [[Parameter]]?

  /// `members` are those that callers may use, from extensions too.
  init(of source: TypeSource, offered members: [Member], inheriting inherited: ClassInitializers?) {
    offered = members.filter(\.isInitializer).map { Offered(signature: $0.signature, isConvenience: $0.isConvenience) }
    let own = source.members.map { Member(declaration: $0, outline: source.outline) }.filter(\.isInitializer)
    guard !own.allSatisfy(\.isConvenience) else {
      offered += inherited?.offered ?? []
      designated = inherited?.designated
      return
    }
    designated = own.filter { !$0.isConvenience }.map(\.parametersWithoutDefaults)
    // With designated initialisers, it inherits the convenience ones only if it overrides all of its superclass's.
    guard let inherited, let wanted = inherited.designated else { return }
    if Set(own.map(\.parametersWithoutDefaults)).isSuperset(of: wanted) {
      offered += inherited.offered.filter(\.isConvenience)
    }
  }

  var all: [Signature] { offered.map(\.signature) }

  /// As a subclass sees them, given the types that it chose for the generic parameters.
  func substituting(_ arguments: [String: String]) -> ClassInitializers {
    guard !arguments.isEmpty else { return self }
    var result = self
    for index in offered.indices {
      result.offered[index].signature.parameters = offered[index].signature.parameters?.substituting(arguments)
    }
    result.designated = designated?.map { $0.substituting(arguments) }
    return result
  }
}

extension TypeSource {
  /// By the names of its superclass's generic parameters.
  func genericArguments(for superclass: TypeSource) -> [String: String] {
    guard let name = outline.inheritedNameIndexes(of: declaration).first else { return [:] }
    let written = outline.commaSeparated(span(name + 2, outline.afterGenerics(name + 1) - 1))
    let parameters = superclass.outline.genericParameters(of: superclass.declaration)
    return Dictionary(zip(parameters, written.map(outline.compactSource))) { first, _ in first }
  }
}

extension Member {
  fileprivate var parametersWithoutDefaults: [Parameter] {
    (signature.parameters ?? []).map { Parameter(label: $0.label, type: $0.type) }
  }
}

extension [Parameter] {
  /// A chain of generic classes could double a type's length at each step.
  private static var longestType: Int { 256 }

  fileprivate func substituting(_ arguments: [String: String]) -> [Parameter] {
    map { parameter in
      guard parameter.type.utf8.count <= Self.longestType else { return parameter }
      let outline = Outline(TokenizedText([UInt8](parameter.type.utf8)))
      var bytes = outline.bytes
      for index in outline.all.reversed() where outline.kind(index - 1) != .dot {
        guard let argument = outline.name(index).flatMap({ arguments[$0] }) else { continue }
        bytes.replaceSubrange(outline.offsets(of: index..<index + 1), with: argument.utf8.prefix(Self.longestType))
      }
      return Parameter(label: parameter.label, type: String(utf8: bytes), defaultValue: parameter.defaultValue)
    }
  }
}
