import Basics
import SourceModel
import StoryIndex
import Styles

/// What is kept between questions about style identifiers. Listing stories never pays for it.
struct StyleCache {
  fileprivate var sources = DerivedFacts<StyleFacts>(of: .swift)
  fileprivate var versions = DerivedFacts<Int>(of: .pins)
  fileprivate var index: StyleIndex??

  mutating func invalidate(_ path: String, _ kind: FileKind) {
    sources.invalidate(path, kind)
    versions.invalidate(path, kind)
    if [.swift, .pins, .asset].contains(kind) { index = nil }
  }
}

extension Workspace {
  /// The setting, else the pinned version nearest to the root, else the library's README.
  var styleRules: StyleRules {
    let versions = styleCache.versions.all(in: files) { StyleRules.pinnedVersion(in: $1.bytes) }
    let pinned = versions.min { ($0.key.pieces("/").count, $0.key) < ($1.key.pieces("/").count, $1.key) }?.value
    return StyleRules(chosenWildcards: facts.settings.styleWildcards, pinnedMajor: pinned)
  }

  /// Nil in a project that does not use StylableSwiftUI.
  var styleIndex: StyleIndex? {
    if let known = styleCache.index { return known }
    var index: StyleIndex?
    if usesStyles {
      includeAssets()
      let sources = styleCache.sources.all(in: files) { [prefixes = facts.settings.functionPrefixes] _, file in
        file.outline.map { StyleFacts($0, lines: file.lines, functionPrefixes: prefixes) }
      }
      index = StyleIndex(sources: sources, rules: styleRules, assetFiles: files.paths(of: .asset))
    }
    styleCache.index = .some(index)
    return index
  }

  func styleFindings() -> [Finding] {
    guard let index = styleIndex else { return [] }
    let isPartial = facts.unreadPaths.contains { unread in
      index.styles.contains { unread.isInside($0.path.parentFolder) }
    }
    return StyleChecker(index, images: facts.images.paths, isPartial: isPartial).findings()
  }
}
