import Basics

/// The symbols that have some literals and identifiers, from one pass over all code.
private struct NameUsers {
  private(set) var ofLiteral: [Name: [Node]]
  private(set) var ofIdentifier: [Name: [Node]]
  private(set) var patterns: [(user: Node, pattern: LiteralPattern)] = []

  init(literals: [String], identifiers: [String], in graph: UseGraph) {
    ofLiteral = Dictionary(literals.map { (Name($0), []) }) { first, _ in first }
    ofIdentifier = Dictionary(identifiers.map { (Name($0), []) }) { first, _ in first }
    graph.forEachBody { user, body in
      for literal in body.literals { ofLiteral[literal]?.append(user) }
      for reference in body.references where reference.receiver != .none || reference.arguments.shape == .notCalled {
        ofIdentifier[reference.name]?.append(user)
      }
      patterns += body.patterns.map { (user, $0) }
    }
  }
}

extension Change {
  /// A simulator speaks these unless it is told otherwise.
  private static let defaultLanguages = ["en", "Base"]

  mutating func addUsers(of all: [(path: WorkspacePath, resource: Resource)], testPlans: () -> [String]) {
    guard !all.isEmpty else { return }
    let languages = all.compactMap(\.resource.language).uniqued()
    let isUnused = unusedLanguages(among: languages, testPlans: testPlans).contains
    var seen: Set<String> = []
    let resources = all.filter { _, resource in
      resource.language.map(isUnused) != true && seen.insert("\(resource.mustBeNamed) \(resource.name)").inserted
    }
    let names = NameUsers(
      literals: resources.flatMap(\.resource.spellings), identifiers: resources.flatMap(\.resource.identifiers),
      in: graph)
    for (path, resource) in resources {
      let users = users(of: resource, among: names)
      if users.isEmpty, resource.mustBeNamed {
        giveUp(on: path, "no code names `\(resource.name)`, so any may load it")
      }
      edits += users.map { Edit(name: resource.name, path: path, node: $0, isDirect: false) }
    }
  }

  private func users(of resource: Resource, among names: NameUsers) -> [Node] {
    let table = graph.table
    let literal = resource.spellings.flatMap { (names.ofLiteral[Name($0)] ?? []) + (table.nibsByStem[Name($0)] ?? []) }
    // Beside a literal, a name that the workspace declares is that declaration's, and not a generated one.
    let identifiers = resource.identifiers.map { Name($0) }.filter { literal.isEmpty || table.byName[$0] == nil }
    let generated = identifiers.flatMap { names.ofIdentifier[$0] ?? [] }
    let spelling = resource.spellings.last ?? resource.name
    let computed = names.patterns.filter { $0.pattern.matches(spelling) }.map(\.user)
    return (literal + generated + computed).uniqued()
  }

  /// Those that no test plan, scheme or literal asks for.
  private func unusedLanguages(among languages: [String], testPlans: () -> [String]) -> Set<String> {
    let foreign = languages.filter { !Self.defaultLanguages.contains(Self.code(of: $0)) }
    guard !foreign.isEmpty else { return [] }
    let plans = testPlans()
    var asked: Set<Name> = []
    let spellings = Dictionary(uniqueKeysWithValues: foreign.map { ($0, [$0, Self.code(of: $0)].map { Name($0) }) })
    let wanted = Set(spellings.values.joined())
    graph.forEachBody { _, body in asked.formUnion(body.literals.lazy.filter(wanted.contains)) }
    return Set(foreign).filter { language in
      let isInPlan = plans.contains { plan in
        ["\"", "-", "_"].contains { plan.includes("\"" + Self.code(of: language) + $0) }
      }
      return !isInPlan && spellings[language]?.contains(where: asked.contains) != true
    }
  }

  /// `pt` for `pt-BR`.
  private static func code(of language: String) -> String { String(language.prefix { $0.isLetter }) }
}
