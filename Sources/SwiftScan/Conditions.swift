import Basics

/// From token `start` on, code is compiled under `conditions`.
struct Branch {
  let start: Int
  let conditions: [String]
}

/// How many nested `#if`s, and earlier branches of each, are described. Real code stays far below this bound, which
/// keeps absurd nesting and chains linear.
private let conditionLimit = 32

/// A condition is cut off here, so that a file of directives on one line stays linear.
private let conditionTokenLimit = 128

/// An `#if` whose `#endif` has not come yet.
private struct OpenConditional {
  /// The conditions of the earlier branches, which must all have failed.
  private var failed: [String] = []
  /// Nil in an `#else`.
  private var current: String?

  init(condition: String) { current = condition }

  mutating func startBranch(condition: String?) {
    // An `#else` always holds, so any branch after one is dead.
    failed.append(current ?? "true")
    if failed.count > conditionLimit { failed.removeFirst() }
    current = condition
  }

  /// What holds in the current branch, as one expression.
  var expression: String {
    var terms = failed.map { "!(\($0))" }
    if let current { terms.append(failed.isEmpty ? current : "(\(current))") }
    return terms.joined(separator: " && ")
  }
}

extension Outline {
  /// The `#if` conditions around a token, outermost first. In an `#else` they are negated.
  package func conditions(at index: Int) -> [String] {
    let next = branches.partitionPoint { $0.start > index }
    return branches[safe: next - 1]?.conditions ?? []
  }

  func readBranches() -> [Branch] {
    var branches: [Branch] = []
    var open: [OpenConditional] = []
    for index in all where tokens[index].kind == .poundWord {
      guard let directive = directive(index) else { continue }
      switch directive {
      case .if:
        open.append(OpenConditional(condition: condition(after: index)))
      case .elseif, .else:
        guard !open.isEmpty else { continue }
        open[open.count - 1].startBranch(condition: directive == .else ? nil : condition(after: index))
      case .endif:
        _ = open.popLast()
      }
      branches.append(Branch(start: index, conditions: open.prefix(conditionLimit).map(\.expression)))
    }
    return branches
  }

  private func condition(after directive: Int) -> String {
    let end = endOfLine(from: directive, limit: min(directive + conditionTokenLimit, tokens.count))
    return source(of: span(directive + 1, end))
  }
}
