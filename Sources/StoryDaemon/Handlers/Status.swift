import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

extension Handlers {
  func status(_ request: StatusRequest) -> StatusRequest.Result {
    StatusRequest.Result(version: EmbeddedServer.version, folders: listed.map { $0.status(byView: request.byView) })
  }

  func unread(_ request: UnreadRequest) -> UnreadRequest.Result {
    let sources = listed.flatMap { $0.unreadSources() }
    return UnreadRequest.Result(unread: sources.map { UnreadInfo(path: $0.path.text, cause: $0.cause) })
  }

  func checkSettings(_ request: CheckSettingsRequest) -> CheckSettingsRequest.Result {
    CheckSettingsRequest.Result(findings: listed.flatMap { $0.settingsFindings.map($0.info) })
  }
}

extension Analysis {
  fileprivate func status(byView: Bool) -> FolderStatus {
    let kinds = Dictionary(grouping: index.stories, by: \.kind.rawValue).mapValues(\.count)
    let snapshotFolders = index.folders.map { folder in
      SnapshotFolderInfo(
        path: folder.path.text, convention: folder.convention?.rawValue, linked: folder.linked,
        orphans: folder.orphans, disabled: folder.disabled, unknown: folder.unknown)
    }
    return FolderStatus(
      root: folder?.root.text, watcher: FolderStatus.Watcher(rawValue: watcherName) ?? .off,
      settingsFile: settingsFile.path?.text, passedOver: settingsFile.passedOver?.text,
      settingsFindings: settingsFindings.map(info), settings: facts.environment.settings.info,
      counts: counts(byView: byView),
      kinds: kinds,
      snapshotFolders: snapshotFolders)
  }

  private func counts(byView: Bool) -> FolderStatus.Counts {
    let components =
      byView && index.componentCount > 0 ? viewIndex.components(of: index.stories).count : index.componentCount
    let folders = index.folders
    return FolderStatus.Counts(
      swiftFiles: files.paths(of: .swift).count, components: components, stories: index.stories.count,
      images: facts.images.paths.count, linkedImages: index.linkedImages.count,
      orphanImages: folders.map(\.orphans).reduce(0, +), disabledImages: folders.map(\.disabled).reduce(0, +),
      unknownImages: folders.map(\.unknown).reduce(0, +), filesRead: readCount)
  }
}

extension Settings {
  fileprivate var info: SettingsInfo {
    var checks: [String: SettingsInfo.CheckLevel] = [:]
    for (code, severity) in severities { checks[code.rawValue] = SettingsInfo.CheckLevel(rawValue: severity.rawValue) }
    let components = components.map {
      SettingsInfo.Component(
        name: $0.name, storiesFilePath: $0.storiesFile?.text, snapshotsFolderPath: $0.snapshotsFolder?.text)
    }
    return SettingsInfo(
      sources: SettingsInfo.Sources(include: include.map(\.text), exclude: exclude.map(\.text)),
      stories: SettingsInfo.Stories(functionPrefixes: functionPrefixes, providerProtocols: providerProtocols),
      components: components, snapshots: patterns.map { SettingsInfo.Pattern(pattern: $0.text, variants: $0.variants) },
      checks: checks, styles: SettingsInfo.Styles(wildcards: styleWildcards),
      watch: WatchMode(rawValue: watch.rawValue) ?? .auto)
  }
}
