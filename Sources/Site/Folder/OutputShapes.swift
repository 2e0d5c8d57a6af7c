import Basics
import Platform

// A manifest may have come with a clone, and list any file. Only those that look like our own output count.
extension Manifest.Kind {
  /// Every text file of ours has its mark within this many bytes.
  private static let headLength = 64 << 10

  func couldHaveWritten(_ path: SitePath, in folder: AbsolutePath) -> Bool {
    guard path.normalizedPath == path, hasName(path) else { return false }
    guard let mark = mark(of: path) else { return true }
    // A file that is gone can come to no harm.
    guard let ends = try? FileSystem.readEnds(of: folder.appendingPath(path), head: Self.headLength, tail: 0) else {
      return true
    }
    return String(utf8: ends.head).includes(mark)
  }

  private var assets: Set<SitePath> {
    switch self {
    case .catalog: [Pages.overviewPath, SiteIndex.path, Pages.stylePath, Pages.scriptPath, Pages.contentsPath]
    case .report: [ReviewPage.path, ReviewPage.dataPath, ReviewPage.stylePath, ReviewPage.scriptPath]
    }
  }

  private func hasName(_ path: SitePath) -> Bool {
    let isPage = path.fileExtension == "html"
    let isImage = isImageName(path.fileName)
    switch (self, path.parentFolder) {
    case (.catalog, "components"): return isPage && isSlug(path.stem)
    case (.catalog, "storyboards"): return isPage && isHashedSlug(path.stem)
    case (.catalog, "images"): return isImage && isHashedSlug(path.stem)
    case (.catalog, "thumbnails"): return isImage && isFingerprint(path.stem)
    case (.report, "images"): return isImage && isHashedSlug(SitePath(path.stem).stem)
    default: return assets.contains(path)
    }
  }

  /// What we write into a file whose name a user's own could have.
  private func mark(of path: SitePath) -> String? {
    switch (path, path.fileExtension) {
    case (SiteIndex.path, _): "\"stories\": ["
    case (ReviewPage.dataPath, _): "window.reportData"
    case (ReviewPage.scriptPath, _): "reviewStatuses"
    case (_, "js"): "catalogContents"
    case (_, "css"): "--paper: light-dark("
    case (_, "html"): self == .catalog ? Pages.stylePath.text : ReviewPage.stylePath.text
    default: nil
    }
  }
}
