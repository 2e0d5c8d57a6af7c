import Basics

/// What our own rules made of an image at a commit that wrote it, where they called it live.
package struct Witness: Sendable {
  /// A story that the image showed, or the test that wrote it.
  package struct Owner: Sendable {
    package let unit: CodeUnit
    let spellings: [Spelling]
  }

  package let owners: [Owner]
}

/// What has become of a story or a test.
package enum Fate: Sendable {
  case alive(CodeUnit)
  case switchedOff
  case gone
  case unclear

  /// For one that has left its file with no successor. `version` is that file today, and `namesakes` are the files
  /// that have a test of its name.
  package init(ofLost unit: CodeUnit, in version: SourceVersion?, namesakes: [SourceVersion]) {
    let hasComeBack = namesakes.flatMap(\.units).contains { other in
      let isSameCode = other.code == unit.code && !unit.dependsOnSurroundings
      return other.kind == unit.kind && other.name == unit.name && (other.owner == unit.owner || isSameCode)
    }
    if version?.hidesCode == true || hasComeBack || version?.hasDynamicSibling(of: unit) == true {
      self = .unclear
    } else {
      self = version?.keepsSwitchedOff(unit) == true ? .switchedOff : .gone
    }
  }
}

/// A witness, with the fate of each of its owners.
package struct ImageHistory: Sendable {
  /// Where the last commit has the image.
  let path: WorkspacePath
  let owners: [(then: Witness.Owner, fate: Fate)]

  package init(_ witness: Witness, of path: WorkspacePath, fates: [CodeUnit: Fate]) {
    self.path = path
    owners = witness.owners.map { ($0, fates[$0.unit] ?? .unclear) }
  }
}

extension StoryIndex {
  /// Nil unless the image is live here. `version` reads a source of this index.
  package func witness(of image: WorkspacePath, version: (WorkspacePath) -> SourceVersion?) -> Witness? {
    let claimed = links(of: image)
    guard !claimed.isEmpty, !claimed.contains(where: { $0.source.staleImages.contains(image) }) else { return nil }
    var found: [Witness.Owner] = []
    for link in claimed {
      for owner in owners(of: link) {
        guard let unit = version(owner.path)?.units.first(where: { $0.origin == owner.origin }) else { return nil }
        if !found.contains(where: { $0.unit == unit }) {
          found.append(Witness.Owner(unit: unit, spellings: spellings(of: owner, as: link)))
        }
      }
    }
    return Witness(owners: found)
  }
}

extension WorkspaceFacts {
  /// The files of tests, by the names of their tests. A test that has gone from one place is looked for in them.
  package static func filesByTestName(in sources: [WorkspacePath: SourceFacts]) -> (CodeUnit) -> [WorkspacePath] {
    var files: [String: [WorkspacePath]] = [:]
    SourceFacts.readTests(of: sources.values)
    for (path, source) in sources {
      for function in source.tests.facts.functions where function.isTest {
        files[function.name, default: []].append(path)
      }
    }
    return { unit in unit.kind == .test ? (unit.name.flatMap { files[$0] } ?? []).sorted() : [] }
  }
}
