import Basics
import SwiftScan

/// A set of argument labels, as a Bloom filter. It may take a label for present, and never for absent.
struct Labels: Hashable, Sendable {
  static let unlabelled = Labels("_")
  static let all = Labels(bits: .max)

  private(set) var bits: UInt64 = 0

  init() {}

  init(_ label: Name) {
    // Two runs of six bits each choose a position.
    bits = 1 &<< (label.hash >> 20) | 1 &<< (label.hash >> 40)
  }

  init(of labels: [Name]) {
    for label in labels { insert(Labels(label)) }
  }

  private init(bits: UInt64) { self.bits = bits }

  mutating func insert(_ other: Labels) { bits |= other.bits }

  func contains(_ other: Labels) -> Bool { other.bits & ~bits == 0 }
}

/// What follows a name where it is used.
struct Arguments: Hashable, Sendable {
  enum Shape: UInt8 { case notCalled, parentheses, trailingClosure }

  static let empty = Arguments(shape: .parentheses)

  var labels = Labels()
  var shape = Shape.notCalled
}

/// The labels that a declaration takes, by which overloads are told apart.
struct Parameters: Hashable, Sendable {
  /// A brace may still follow it, as in `if isOn {`.
  static let notCallable = Parameters(allowed: Labels(), required: .all)

  var allowed = Labels.all
  var required = Labels()
  /// Without those that a trailing closure can stand for.
  var requiredBesideClosures = Labels()

  func accepts(_ arguments: Arguments) -> Bool {
    switch arguments.shape {
    case .notCalled: true
    case .parentheses: allowed.contains(arguments.labels) && arguments.labels.contains(required)
    case .trailingClosure: allowed.contains(arguments.labels) && arguments.labels.contains(requiredBesideClosures)
    }
  }

  /// Whether one of the two can override or implement the other.
  func matches(_ other: Parameters) -> Bool { allowed.contains(other.allowed) || other.allowed.contains(allowed) }
}

extension Outline {
  /// The arguments that start at token `start`. `body` is a brace that is known to be no closure.
  func arguments(from start: Int, body: Int?) -> Arguments {
    let hasList = (kind(start) == .leftParen || kind(start) == .leftBracket) && !startsLine(start)
    let end = hasList ? after(start) : start
    let hasClosure = kind(end) == .leftBrace && end != body
    // `tag(size:)` names a function without calling it.
    guard hasList ? kind(end - 2) != .colon : hasClosure else { return Arguments() }
    return Arguments(
      labels: hasList ? labels(in: start) : Labels(), shape: hasClosure ? .trailingClosure : .parentheses)
  }

  /// `labelsByDefault` is false for a subscript, whose parameters have a label only beside a second name.
  func parameters(in list: Int, labelsByDefault: Bool) -> Parameters {
    var parameters = Parameters(allowed: Labels())
    let parts = commaSeparated(contents(of: list))
    for part in parts {
      guard let colon = topLevel(part).first(where: { kind($0) == .colon }) else { return Parameters() }
      let hasTwoNames = colon - 2 >= part.lowerBound && kind(colon - 2) == .name && kind(colon - 3) != .at
      let isLabelled = hasTwoNames || labelsByDefault
      let label = isLabelled ? Labels(hashedWord(hasTwoNames ? colon - 2 : colon - 1)) : .unlabelled
      parameters.allowed.insert(label)
      let type = span(colon + 1, part.upperBound)
      if type.contains(where: { isVariadicMark($0) || spells($0, "repeat") }) {
        parameters.allowed.insert(.unlabelled)
      } else if !topLevel(type).contains(where: { spells($0, "=") }) {
        parameters.required.insert(label)
        if part != parts.last, !mayBeClosure(type) { parameters.requiredBesideClosures.insert(label) }
      }
    }
    return parameters
  }

  private func isVariadicMark(_ index: Int) -> Bool { kind(index) == .operator && word(index).hasSuffix("...") }

  /// An alias can hide a function type, but not `@escaping`, and seldom has a name without one of these endings.
  private func mayBeClosure(_ type: Range<Int>) -> Bool {
    let endings = ["Handler", "Block", "Closure", "Callback", "Action", "Completion", "Builder"]
    return type.contains { index in
      kind(index) == .at || spells(index, "->")
        || isCapitalized(index) && endings.contains(where: word(index).hasSuffix)
    }
  }

  private func labels(in list: Int) -> Labels {
    let contents = contents(of: list)
    var labels = Labels()
    var index = contents.lowerBound
    var startsArgument = true
    while index < contents.upperBound {
      if startsArgument {
        let isLabelled = kind(index) == .name && kind(index + 1) == .colon
        labels.insert(isLabelled ? Labels(hashedWord(index)) : .unlabelled)
      }
      startsArgument = kind(index) == .comma
      index = isCapitalized(index) ? afterGenerics(index + 1) : after(index)
    }
    return labels
  }
}
