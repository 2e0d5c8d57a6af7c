import Basics
import Incremental

/// Offers the folders of images to each convention in turn.
enum SnapshotLinker {
  /// What is left of one folder for one convention.
  private final class UnclaimedImages: Located {
    let folder: ImageFolder
    let home: WorkspacePath
    let isShared: Bool

    init(_ folder: ImageFolder, home: WorkspacePath, isShared: Bool) {
      self.folder = folder
      self.home = home
      self.isShared = isShared
    }

    var path: WorkspacePath { folder.path }
  }

  /// One convention's turn.
  private struct Round {
    let unclaimed: Table<UnclaimedImages>
    let claims: Table<HomeClaim>
    let claimsOfEmptyHomes: Table<HomeClaim>

    init(_ convention: any Convention, after earlier: [Round], folders: Table<ImageFolder>) {
      let turn = earlier.count
      unclaimed = folders.compactMap { Self.unclaimedImages(of: $0, to: convention, after: earlier) }
      let unclaimedByHome = unclaimed.lookup { [$0.home] }
      claims = unclaimedByHome.derive { path, unclaimed in
        let home = ImageHome(
          path: path, folders: unclaimed.map(\.folder), isShared: unclaimed.contains(where: \.isShared))
        return Self.claims(of: convention, on: home, turn: turn)
      }
      let emptyHomes = convention.emptyHomes(beside: claims).lookup { [$0.home] }
      claimsOfEmptyHomes = emptyHomes.derive { path, _ in
        unclaimedByHome.contains(path) ? [] : Self.claims(of: convention, on: ImageHome(path: path), turn: turn)
      }
    }

    private static func unclaimedImages(of folder: ImageFolder, to convention: any Convention, after earlier: [Round])
      -> UnclaimedImages?
    {
      guard let home = convention.home(of: folder) else { return nil }
      let left = earlier.reduce(folder.images) { $1.leaves($0, in: folder.path) }
      guard left.count < folder.images.count else { return UnclaimedImages(folder, home: home, isShared: false) }
      return left.isEmpty
        ? nil : UnclaimedImages(ImageFolder(path: folder.path, images: left), home: home, isShared: true)
    }

    private static func claims(of convention: any Convention, on home: ImageHome, turn: Int) -> [HomeClaim] {
      convention.claim(home).map { [HomeClaim($0, on: home, turn: turn)] } ?? []
    }

    private func leaves(_ images: [Image], in folder: WorkspacePath) -> [Image] {
      guard !images.isEmpty, let left = unclaimed[folder].first, let claim = claims[left.home].first else {
        return images
      }
      return images.filter { !claim.takenImages.contains(ObjectIdentifier($0)) }
    }
  }

  /// The claims on images, and those on homes that have none. The second kind links nothing, so listing never asks.
  static func claims(of conventions: [any Convention], using lookups: Lookups) -> (
    onImages: Table<HomeClaim>, onEmptyHomes: Table<HomeClaim>
  ) {
    var rounds: [Round] = []
    for convention in conventions {
      rounds.append(Round(convention, after: rounds, folders: lookups.folders))
    }
    return (
      onImages: .merging(rounds.map(\.claims), lookups.tracker),
      onEmptyHomes: .merging(rounds.map(\.claimsOfEmptyHomes), lookups.tracker)
    )
  }
}
