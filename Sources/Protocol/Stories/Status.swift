package struct StatusRequest: Request {
  package struct Result: WireValue {
    package let version: String
    package let folders: [FolderStatus]

    package init(version: String, folders: [FolderStatus]) {
      self.version = version
      self.folders = folders
    }
  }

  package static let method = "stories/status"

  /// Counts the components of one view as one, as a catalog does. For that, every type has to be read.
  package let byView: Bool

  package init(byView: Bool = false) { self.byView = byView }
}

/// A workspace folder.
package struct FolderStatus: WireValue {
  package enum Watcher: String, WireValue {
    case inotify, poll, off
  }

  package struct Counts: WireValue {
    package let swiftFiles: Int
    package let components: Int
    package let stories: Int
    package let images: Int
    package let linkedImages: Int
    package let orphanImages: Int
    package let disabledImages: Int
    package let unknownImages: Int
    package let filesRead: Int

    package init(
      swiftFiles: Int, components: Int, stories: Int, images: Int, linkedImages: Int, orphanImages: Int,
      disabledImages: Int, unknownImages: Int, filesRead: Int
    ) {
      self.swiftFiles = swiftFiles
      self.components = components
      self.stories = stories
      self.images = images
      self.linkedImages = linkedImages
      self.orphanImages = orphanImages
      self.disabledImages = disabledImages
      self.unknownImages = unknownImages
      self.filesRead = filesRead
    }
  }

  /// Nil where the open documents are the workspace.
  package let root: String?
  package let watcher: Watcher
  package let settingsFile: String?
  /// A `config.yaml` that has none of our keys.
  package let passedOver: String?
  package let settingsFindings: [FindingInfo]
  package let settings: SettingsInfo
  package let counts: Counts
  /// How many stories there are of each kind.
  package let kinds: [String: Int]
  package let snapshotFolders: [SnapshotFolderInfo]

  package init(
    root: String?, watcher: Watcher, settingsFile: String?, passedOver: String?, settingsFindings: [FindingInfo],
    settings: SettingsInfo, counts: Counts, kinds: [String: Int], snapshotFolders: [SnapshotFolderInfo]
  ) {
    self.root = root
    self.watcher = watcher
    self.settingsFile = settingsFile
    self.passedOver = passedOver
    self.settingsFindings = settingsFindings
    self.settings = settings
    self.counts = counts
    self.kinds = kinds
    self.snapshotFolders = snapshotFolders
  }
}

package struct SnapshotFolderInfo: WireValue {
  package let path: String
  /// Nil if none was recognised.
  package let convention: String?
  package let linked: Int
  package let orphans: Int
  package let disabled: Int
  package let unknown: Int

  package init(path: String, convention: String?, linked: Int, orphans: Int, disabled: Int, unknown: Int) {
    self.path = path
    self.convention = convention
    self.linked = linked
    self.orphans = orphans
    self.disabled = disabled
    self.unknown = unknown
  }
}
