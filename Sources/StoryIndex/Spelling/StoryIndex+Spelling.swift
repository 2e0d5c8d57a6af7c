import Basics
import SourceModel

/// A link with the claim that made it.
struct ClaimedLink {
  let link: Link
  let source: HomeClaim
}

extension StoryIndex {
  func links(of image: WorkspacePath) -> [ClaimedLink] {
    links.claimsByImageFolder[image.parentFolder].flatMap { source in
      (source.linksByImage[image] ?? []).map { ClaimedLink(link: $0, source: source) }
    }
  }

  /// The stories that a link's image shows, and the tests that write it.
  func owners(of claimed: ClaimedLink) -> [Owner] {
    guard claimed.link.owner.story != nil else { return [claimed.link.owner] }
    let recorded = lookups.testFolders.recording(of: claimed.link.image.path)?.tests.first
    let writer = claimed.link.hints.test ?? (convention(of: claimed) is TestConvention ? recorded : nil)
    return [claimed.link.owner] + (writer.map { [.test($0)] } ?? [])
  }

  /// How the tool that wrote this link's image spells one of its owners.
  func spellings(of owner: Owner, as claimed: ClaimedLink) -> [Spelling] {
    convention(of: claimed).spellings(of: owner, like: claimed)
  }

  /// How any tool would spell it.
  func spellings(of owner: Owner) -> [Spelling] { links.conventions.flatMap { $0.spellings(of: owner, like: nil) } }

  /// Where the images of an owner go when it is spelt as `new` is.
  func moves(of images: [WorkspacePath], from old: Owner, to new: [Spelling]) -> [ChangeSet.Move] {
    images.uniqued().compactMap { image in
      guard let link = links(of: image).first(where: { owners(of: $0).contains(where: old.isSame) }) else { return nil }
      guard let path = spellings(of: old, as: link).respell(image, as: new), path != image else { return nil }
      return ChangeSet.Move(from: image, to: path)
    }
  }

  /// All that a test records, whichever stories they show.
  func images(recordedBy test: Test) -> [WorkspacePath] {
    let own = links.claims.all.flatMap(\.claim.links).filter { link in
      link.hints.test == test || link.owner.isSame(as: .test(test))
    }
    return own.map(\.image.path)
  }

  func isWrittenByATest(_ image: WorkspacePath) -> Bool {
    links(of: image).contains { convention(of: $0) is TestConvention }
  }

  private func convention(of claimed: ClaimedLink) -> any Convention { links.conventions[claimed.source.turn] }
}
