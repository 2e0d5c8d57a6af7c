import Basics
import SourceModel
import StoryIndex
import StoryProtocol

extension Session {
  func status(_ params: JSON) -> JSON { ["version": serverVersion.json, "folders": .array(listed.map(\.status))] }

  func checkSettings(_ params: JSON) -> JSON { ["findings": .array(listed.flatMap(\.settingsFindings))] }
}

extension Workspace {
  fileprivate var settingsFindings: [JSON] {
    (settingsErrors + Finding.reported(settingsWarnings, in: facts)).map { info($0).json }
  }

  fileprivate var status: JSON {
    let kinds = Dictionary(grouping: index.stories, by: \.kind.rawValue).sorted { $0.key < $1.key }
    let counts: JSON = [
      "swiftFiles": files.records.values.count { $0.kind == .swift }.json, "components": index.componentCount.json,
      "stories": index.stories.count.json, "images": facts.images.paths.count.json,
      "linkedImages": index.linkedImages.count.json,
      "orphanImages": index.folders.reduce(0) { $0 + $1.orphans }.json,
      "disabledImages": index.folders.reduce(0) { $0 + $1.disabled }.json,
      "unknownImages": index.folders.reduce(0) { $0 + $1.unknown }.json, "filesRead": files.readCount.json,
    ]
    let snapshotFolders: [JSON] = index.folders.map {
      [
        "path": $0.path.json, "convention": ($0.convention?.rawValue).json, "linked": $0.linked.json,
        "orphans": $0.orphans.json, "disabled": $0.disabled.json, "unknown": $0.unknown.json,
      ]
    }
    return [
      "root": root.nonEmpty.json, "watcher": watcher.name.json, "settingsFile": settingsFile.path.json,
      "passedOver": settingsFile.passedOver.json, "settingsFindings": settingsFindings.json,
      "settings": facts.settings.json, "counts": counts,
      "kinds": .object(kinds.map { JSON.Member($0.key, $0.value.count.json) }), "snapshotFolders": snapshotFolders.json,
    ]
  }
}

extension Settings {
  /// In the shape of the settings file.
  fileprivate var json: JSON {
    let checks = severities.map { JSON.Member($0.rawValue, $1.rawValue.json) }.sorted { $0.key < $1.key }
    return [
      "sources": ["include": include.map(\.text).json, "exclude": exclude.map(\.text).json],
      "stories": ["functionPrefixes": functionPrefixes.json, "providerProtocols": providerProtocols.json],
      "components": .array(
        components.map {
          [
            "name": $0.name.json, "storiesFilePath": $0.storiesFile.json,
            "snapshotsFolderPath": $0.snapshotsFolder.json,
          ]
        }),
      "snapshots": .array(patterns.map { ["pattern": $0.text.json, "variants": $0.variants.json] }),
      "checks": .object(checks), "styles": ["wildcards": styleWildcards?.json ?? "auto"], "watch": watch.rawValue.json,
    ]
  }
}
