package struct StatusRequest: Request, WithoutParams {
  package struct Result: WireValue {
    package let version: String
    package let folders: [FolderStatus]

    package init(version: String, folders: [FolderStatus]) {
      self.version = version
      self.folders = folders
    }

    private enum Key: String, WireKey {
      case version, folders
    }

    package init(_ json: JSON) throws {
      version = json[Key.version].text
      folders = try json[Key.folders].decoded()
    }

    package var json: JSON { Key.object([.version: version.json, .folders: folders.json]) }
  }

  package static let method = "stories/status"

  package init() {}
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

    private enum Key: String, WireKey {
      case swiftFiles, components, stories, images, linkedImages, orphanImages, disabledImages, unknownImages, filesRead
    }

    package init(_ json: JSON) {
      swiftFiles = json[Key.swiftFiles].int ?? 0
      components = json[Key.components].int ?? 0
      stories = json[Key.stories].int ?? 0
      images = json[Key.images].int ?? 0
      linkedImages = json[Key.linkedImages].int ?? 0
      orphanImages = json[Key.orphanImages].int ?? 0
      disabledImages = json[Key.disabledImages].int ?? 0
      unknownImages = json[Key.unknownImages].int ?? 0
      filesRead = json[Key.filesRead].int ?? 0
    }

    package var json: JSON {
      Key.object([
        .swiftFiles: swiftFiles.json,
        .components: components.json,
        .stories: stories.json,
        .images: images.json,
        .linkedImages: linkedImages.json,
        .orphanImages: orphanImages.json,
        .disabledImages: disabledImages.json,
        .unknownImages: unknownImages.json,
        .filesRead: filesRead.json,
      ])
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

  private enum Key: String, WireKey {
    case root, watcher, settingsFile, passedOver, settingsFindings, settings, counts, kinds, snapshotFolders
  }

  package init(_ json: JSON) throws {
    root = json[Key.root].string
    watcher = try json[Key.watcher].decoded()
    settingsFile = json[Key.settingsFile].string
    passedOver = json[Key.passedOver].string
    settingsFindings = try json[Key.settingsFindings].decoded()
    settings = try json[Key.settings].decoded()
    counts = try json[Key.counts].decoded()
    kinds = json[Key.kinds].dictionary { $0.int ?? 0 }
    snapshotFolders = try json[Key.snapshotFolders].decoded()
  }

  package var json: JSON {
    Key.object([
      .root: root.json,
      .watcher: watcher.json,
      .settingsFile: settingsFile.json,
      .passedOver: passedOver.json,
      .settingsFindings: settingsFindings.json,
      .settings: settings.json,
      .counts: counts.json,
      .kinds: JSON(sorting: kinds),
      .snapshotFolders: snapshotFolders.json,
    ])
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

  private enum Key: String, WireKey {
    case path, convention, linked, orphans, disabled, unknown
  }

  package init(_ json: JSON) {
    path = json[Key.path].text
    convention = json[Key.convention].string
    linked = json[Key.linked].int ?? 0
    orphans = json[Key.orphans].int ?? 0
    disabled = json[Key.disabled].int ?? 0
    unknown = json[Key.unknown].int ?? 0
  }

  package var json: JSON {
    Key.object([
      .path: path.json,
      .convention: convention.json,
      .linked: linked.json,
      .orphans: orphans.json,
      .disabled: disabled.json,
      .unknown: unknown.json,
    ])
  }
}
