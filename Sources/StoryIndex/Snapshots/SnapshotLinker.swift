import Basics

/// Offers each folder of images to the conventions, and keeps the answers that explain the most.
struct SnapshotLinker {
  let facts: WorkspaceFacts
  let list: StoryList
  /// Images by folder, each in name order.
  let folders: [String: [Image]]
  /// Function and manual stories, by the last name of their type.
  let storiesByType: [String: [Int]]

  var stories: [Story] { list.stories }

  init(_ facts: WorkspaceFacts, _ list: StoryList) {
    (self.facts, self.list, folders) = (facts, list, facts.images.byFolder)
    let typed = list.stories.indices.filter { [.function, .manual].contains(list.stories[$0].kind) }
    storiesByType = Dictionary(grouping: typed) { list.stories[$0].container ?? "" }
  }

  func claims() -> [Claim] {
    var claims = facts.settings.patterns.map(claim(for:))
    let taken = Set(claims.flatMap { $0.links.map(\.image) + $0.orphans.map(\.image) })
    let (testCases, prefire, emerge) = (SnapshotTestCaseLinker(self), PrefireLinker(self), EmergeLinker(self))
    var open: [(folder: String, images: [Image])] = []
    for (folder, images) in folders.sorted(by: { $0.key.precedes($1.key) }) {
      let free = taken.isEmpty ? images : images.filter { !taken.contains($0.path) }
      if !free.isEmpty { open.append((folder, free)) }
    }
    let prefireClaims = prefire.claims(open)
    var offers = Dictionary(grouping: prefireClaims, by: \.folder)
    for (folder, images) in open {
      let others = [
        snapshotTestingClaim(folder, images), testCases.claim(folder, images), emerge.claim(folder, images),
      ]
      offers[folder, default: []] += others.compactMap { $0 }
    }
    for (_, rivals) in offers.sorted(by: { $0.key.precedes($1.key) }) {
      guard var best = rivals.max(by: { $0.links.count < $1.links.count }) else { continue }
      let won = rivals.count == 1 ? [] : Set(best.links.map(\.image))
      for rival in rivals where rival.convention != best.convention {
        let extra = rival.links.filter { !won.contains($0.image) }
        best.links += extra.map { Claim.Link(image: $0.image, story: $0.story, variant: $0.variant, group: nil) }
      }
      if !best.orphans.isEmpty {
        let linked = Set(best.links.map(\.image))
        best.orphans.removeAll { linked.contains($0.image) }
      }
      claims.append(best)
    }
    if stories.contains(where: { $0.kind == .scenario }) {
      let linked = Set(claims.flatMap { $0.links.map(\.image) })
      claims += playbookClaims(open.map { ($0.folder, $0.images.filter { !linked.contains($0.path) }) })
    }
    claims += testCases.unrecorded(beside: claims)
    // An unread file may declare the owner of any image.
    if !facts.unreadPaths.isEmpty {
      for index in claims.indices where hidesOwners(of: claims[index]) { claims[index].orphans = [] }
    }
    return claims
  }

  /// Whether sources were left out near those that this folder's stories come from.
  private func hidesOwners(of claim: Claim) -> Bool {
    let modules = Set(claim.links.map { module(of: stories[$0.story].path, seenFrom: claim.folder) })
    return modules.isEmpty || facts.unreadPaths.contains { unread in modules.contains { unread.isInside($0) } }
  }

  /// The folder that stands for a file's build target: `Sources/X`, else the one where its path leaves `folder`'s.
  func module(of path: String, seenFrom folder: String) -> String {
    let pieces = path.parentFolder.pieces("/")
    let shared = zip(pieces, folder.pieces("/")).prefix { $0 == $1 }.count
    let sources = pieces.dropFirst(shared).firstIndex(of: "Sources")
    let isPackage = sources.map { $0 == shared || $0 > shared + 1 } ?? false
    guard isPackage, let sources else { return pieces.prefix(shared + 1).joined(separator: "/") }
    // Where `Tests/Feature/Cart` mirrors `Sources/Feature/Cart`, the targets lie that deep.
    let tests = folder.pieces("/").dropFirst(shared + 1).prefix { $0 != "__Snapshots__" }
    let mirrored = zip(pieces.dropFirst(sources + 1), tests).prefix { $0 == $1 }.count
    return pieces.prefix(sources + 1 + max(1, min(mirrored + 1, tests.count))).joined(separator: "/")
  }

  /// The stories that a test's reference can mean.
  func stories(meantBy reference: Reference, near path: String) -> [Int] {
    if let type = reference.type, let provider = list.providers(named: type, near: path).first {
      let all = list.providers[provider].stories
      if ["previews", "_allPreviews", "self"].contains(reference.member) { return all }
      return all.filter { stories[$0].candidate.members.contains(reference.member) }
    }
    let functions = (storiesByType[reference.type?.lastName ?? ""] ?? []).filter {
      stories[$0].function?.name == reference.member
    }
    return closest(functions, to: path) { stories[$0].path }
  }

  static func summaries(of claims: [Claim], in folders: [String: [Image]]) -> [SnapshotFolder] {
    let linked = Set(claims.flatMap { $0.links.lazy.map(\.image) })
    let orphans = Set(claims.flatMap { $0.orphans.lazy.map(\.image) })
    var conventions: [String: Convention] = [:]
    for claim in claims {
      for image in claim.links.map(\.image) + claim.orphans.map(\.image)
      where claim.convention == .pattern || claim.convention == .playbook {
        conventions[image.parentFolder] = claim.convention
      }
      if conventions[claim.folder] == nil { conventions[claim.folder] = claim.convention }
    }
    return folders.sorted { $0.key.precedes($1.key) }.compactMap { folder, images in
      guard conventions[folder] != nil || folder.includes("__Snapshots__") || folder.includes("ReferenceImages") else {
        return nil
      }
      let (found, dead) = (images.count { linked.contains($0.path) }, images.count { orphans.contains($0.path) })
      return SnapshotFolder(
        path: folder, convention: conventions[folder], linked: found, orphans: dead,
        unknown: images.count - found - dead)
    }
  }
}
