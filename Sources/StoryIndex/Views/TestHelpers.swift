import Basics
import Incremental
import SourceModel

/// What the helpers of tests construct, for the tests of other files that call them.
struct TestHelpers {
  /// A helper, a base class's and a shared function are as deep as real tests go.
  private static let mostHelpers = 8

  private let tests: TestList
  private let code: Table<Row<StoryCode>>

  init(_ index: StoryIndex, tables: FileTables) {
    tests = index.lookups.tests
    let withHelpers = tests.files.derive { [swift = tables[.swift]] path, files in
      files.contains { $0.facts.functions.contains { !$0.isTest } } ? Array(swift[path]) : []
    }
    code = StoryCode.table(of: withHelpers, index, tables).project { $0.value }
  }

  /// What the helpers that `mentions` calls name. `isInScope` says whether the caller can use the members of a type.
  func mentions(calledBy mentions: Mentions, from path: WorkspacePath, isInScope: (String) -> Bool) -> Mentions {
    var found = Mentions()
    var followed: Set<Test> = []
    var pending = mentions.calls[...]
    while let name = pending.popFirst(), followed.count < Self.mostHelpers {
      let fitting = tests.helpers(named: name).filter { $0.path != path && $0.function.owner.map(isInScope) ?? true }
      guard let helper = fitting.nearest(to: path, pathOf: \.path).first, followed.insert(helper).inserted,
        let own = code[helper.path].first?.value.own[.testFunction(helper.slot)]
      else { continue }
      found.add(own)
      pending += own.calls
    }
    return found.withoutRepeats
  }
}
