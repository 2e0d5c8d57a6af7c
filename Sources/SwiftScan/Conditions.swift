import Basics

/// From token `start` on, code is compiled under `conditions`.
struct Branch {
  let start: Int
  let conditions: [String]
}

extension Outline {
  /// The `#if` conditions around a token, outermost first. In an `#else` they are negated.
  package func conditions(at index: Int) -> [String] {
    branches[safe: branches.partitionPoint { $0.start > index } - 1]?.conditions ?? []
  }

  /// Whether the file has `import module`, in any of its forms.
  package func imports(_ module: StaticString) -> Bool { importedModules.contains(module.description) }

  func readImports() -> Set<String> {
    Set(all.filter { tokens[$0].keyword == .import }.compactMap { name(keyword($0 + 1) == .none ? $0 + 1 : $0 + 2) })
  }

  func readBranches() -> [Branch] {
    // Real code stays far below this bound, which keeps absurd nesting and chains linear.
    let limit = 32
    var branches: [Branch] = []
    var open: [(passed: [String], current: String?)] = []
    for index in all where tokens[index].kind == .poundWord {
      guard let directive = directive(index) else { continue }
      let condition = source(of: span(index + 1, endOfLine(from: index, limit: min(index + 128, tokens.count))))
      switch directive {
      case .if: open.append(([], condition))
      case .endif: _ = open.popLast()
      case .elseif, .else:
        guard let last = open.popLast() else { continue }
        open.append(((last.passed + [last.current ?? "true"]).suffix(limit), directive == .else ? nil : condition))
      }
      let conditions = open.prefix(limit).map { passed, current in
        (passed.map { "!(\($0))" } + (current.map { [passed.isEmpty ? $0 : "(\($0))"] } ?? [])).joined(
          separator: " && ")
      }
      branches.append(Branch(start: index, conditions: conditions))
    }
    return branches
  }
}
