import Basics

/// Playbook: `<directory>/<device>/<category>/<title>.png`.
extension SnapshotLinker {
  func playbookClaims(_ folders: [(folder: String, images: [Image])]) -> [Claim] {
    let scenarios = stories.indices.filter { stories[$0].kind == .scenario }
    guard !scenarios.isEmpty else { return [] }
    let named = scenarios.filter { !stories[$0].isDynamic }
    let keys = Dictionary(grouping: named.filter { stories[$0].candidate.component != nil }, by: playbookPath)
    // A scenario made in a helper may be added to any category.
    let floating = Dictionary(grouping: named.filter { stories[$0].candidate.component == nil }) {
      Sanitizer.playbook(stories[$0].name)
    }
    let dynamic = scenarios.filter { stories[$0].isDynamic }
    let devices = Dictionary(grouping: folders.filter { $0.folder.includes("/") }, by: \.folder.parentFolder).filter {
      _, folders in
      folders.contains { folder, images in images.contains { keys["\(folder.fileName)/\($0.stem)"] != nil } }
    }
    return Dictionary(grouping: devices, by: \.key.parentFolder).sorted { $0.key.precedes($1.key) }.map {
      directory, devices in
      var claim = Claim(.playbook, folder: directory)
      var isExport = false
      for (device, folders) in devices.sorted(by: { $0.key.precedes($1.key) }) {
        var leftovers: [Image] = []
        let before = claim.links.count
        for (folder, images) in folders {
          let category = folder.fileName
          let candidates = dynamic.filter { Sanitizer.playbook(stories[$0].component) == category }
          for image in images {
            let owner = candidates.first {
              image.stem.withoutPrefix(Sanitizer.playbook(stories[$0].candidate.name.prefix)) != nil
            }
            if let owners = keys["\(category)/\(image.stem)"] ?? floating[image.stem] ?? owner.map({ [$0] }) {
              claim.link(image, to: owners, variant: device.fileName)
            } else if !dynamic.contains(where: { mayHaveAnyCategory($0) }) {
              leftovers.append(image)
            }
          }
        }
        // Pictures for a README can have the same shape, and the others beside them are nobody's orphans.
        guard
          device.includes("portrait") || device.includes("landscape")
            || claim.links.count - before > leftovers.count * 2 && devices.count > 1
        else { continue }
        isExport = true
        claim.orphans += leftovers.map { ($0.path, "no scenario has this category and title") }
      }
      guard isExport else { return claim }
      let modules = Set(claim.links.map { module(of: stories[$0.story].path, seenFrom: directory) })
      let exported = keys.mapValues {
        $0.filter { modules.contains(module(of: stories[$0].path, seenFrom: directory)) }
      }
      claim.expected = exported.flatMap { path, owners in
        owners.map { Claim.Expectation(story: $0, example: "*/" + path) }
      }
      // The same title twice is a duplicate, which has a finding of its own.
      claim.findCollisions(in: exported.filter { Set($0.value.map { stories[$0].title }).count > 1 }, stories: stories)
      { $0 + ".png" }
      return claim
    }
  }

  private func playbookPath(_ story: Int) -> String {
    Sanitizer.playbook(stories[story].component) + "/" + Sanitizer.playbook(stories[story].name)
  }

  private func mayHaveAnyCategory(_ story: Int) -> Bool {
    stories[story].candidate.component == nil || stories[story].candidate.hasComputedComponent
  }
}
