import Basics

/// What `.prefire.yml` says under `test_configuration`. Paths are relative to the workspace.
package struct PrefireConfiguration: Equatable, Sendable {
  package var target: String?
  package var testTargetPath: String?
  package var sources: [String] = []
  package var devices: [String] = []
  package var hasOwnTemplate = false
  package var isEnabledByDefault = true

  package init() {}
}

/// Prefire: `__Snapshots__/PreviewTests.generated/<name>[-<device>].<counter>.png`, and the names of Prefire 2.
struct PrefireLinker {
  private let linker: SnapshotLinker

  init(_ linker: SnapshotLinker) { self.linker = linker }

  func claims(_ folders: [(folder: String, images: [Image])]) -> [Claim] {
    let candidates = folders.filter { $0.folder.parentFolder.fileName == "__Snapshots__" && isPrefireFolder($0.folder) }
    // With split directories, the folders of one test target share the stories.
    let targets = Dictionary(grouping: candidates, by: \.folder.parentFolder).sorted { $0.key.precedes($1.key) }
    let recorded = keptApart(
      targets.flatMap { root, folders in
        PrefireTarget(linker, root: root, configuration: configuration(for: root), folders: folders).claims()
      })
    let used = Set(targets.compactMap { configurationPath(for: $0.key) })
    let unrecorded = linker.facts.prefireConfigurations.filter { !used.contains($0.key) }.sorted {
      $0.key.precedes($1.key)
    }
    return recorded
      + unrecorded.flatMap { path, configuration in
        let root = (configuration.testTargetPath ?? path.parentFolder).appendingPath("__Snapshots__")
        return PrefireTarget(linker, root: root, configuration: configuration, folders: []).claims()
      }
  }

  /// Which sources a test target reads is partly a guess, so a story that another one records is no fault here.
  private func keptApart(_ claims: [Claim]) -> [Claim] {
    guard Set(claims.map(\.folder.parentFolder)).count > 1 else { return claims }
    return claims.map { claim in
      let others = claims.filter { $0.folder.parentFolder != claim.folder.parentFolder }
      let elsewhere = Set(others.flatMap { $0.links.map(\.story) })
      var claim = claim
      claim.expected.removeAll { elsewhere.contains($0.story) }
      claim.collisions.removeAll { $0.stories.contains(where: elsewhere.contains) }
      return claim
    }
  }

  private func isPrefireFolder(_ folder: String) -> Bool {
    if folder.withoutSuffix("Tests.generated") != nil { return true }
    // Before version 5 the test file was not committed; one that is belongs to the team.
    let testFile = folder.parentFolder.parentFolder.appendingPath("PreviewTests.swift")
    return folder.fileName == "PreviewTests"
      && (linker.facts.sources[testFile] == nil || configurationPath(for: folder) != nil)
  }

  private func configurationPath(for root: String) -> String? {
    let all = linker.facts.prefireConfigurations
    let named = all.filter { $0.value.testTargetPath.map(root.isInside) == true }.keys
    let above = all.keys.filter { root.isInside($0.parentFolder) }
    return closest((named.isEmpty ? above : Array(named)).sorted(), to: root, pathOf: \.self).first
  }

  private func configuration(for root: String) -> PrefireConfiguration {
    configurationPath(for: root).flatMap { linker.facts.prefireConfigurations[$0] } ?? PrefireConfiguration()
  }
}
