import Basics

/// The image sets and symbol sets of the asset catalogs.
struct StyleAssets {
  let byName: [String: StyleIndex.Asset]
  let names: ImageTokens

  init(files: [WorkspacePath]) {
    let inSets = files.filter { ["imageset", "symbolset"].contains($0.parentFolder.fileExtension) }
    byName = Dictionary(grouping: inSets, by: \.parentFolder.stem).mapValues { files in
      let pictures = files.filter { ["png", "jpg"].contains($0.fileExtension) }
      // The last by name is usually the one with the highest scale.
      return StyleIndex.Asset(picture: pictures.max())
    }
    names = ImageTokens(Set(byName.keys))
  }
}

/// Names of images, to be found by the token that ends them. Each use may have a separator of its own.
final class ImageTokens {
  private let names: Set<String>
  private var endingsBySeparator: [String: Set<String>] = [:]
  private var spellingsBySeparator: [String: SpellingIndex] = [:]

  init(_ names: Set<String>) { self.names = names }

  /// Whether some name is the token, or ends in the separator and the token.
  func mayMatch(_ token: String, separator: String) -> Bool {
    names.contains(token) || endings(startingWith: separator).contains(separator + token)
  }

  func nearestToken(to token: String, separator: String) -> String? {
    let spellings =
      spellingsBySeparator[separator]
      ?? SpellingIndex(names.map { StyleIndex.token(ofAssetNamed: $0, separator: separator) })
    spellingsBySeparator[separator] = spellings
    return spellings.nearest(to: token)
  }

  private func endings(startingWith separator: String) -> Set<String> {
    if let known = endingsBySeparator[separator] { return known }
    var endings = Set<String>()
    for name in names {
      let bytes = Array(name.utf8)
      for start in bytes.indices where bytes[start...].starts(with: separator.utf8) {
        endings.insert(String(utf8: bytes[start...]))
      }
    }
    endingsBySeparator[separator] = endings
    return endings
  }
}
