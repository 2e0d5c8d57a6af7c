import Basics
import StoryProtocol

/// `index.json`, for other tools. It holds no absolute path, so it is the same on every machine.
struct SiteIndex {
  static let path: SitePath = "index.json"
  private static let version = 1

  let site: Catalog

  var json: JSON {
    let members = site.components.flatMap(\.members)
    let alphabetical = members.sorted { ($0.name.lowercased(), $0.name) < ($1.name.lowercased(), $1.name) }
    let stories = alphabetical.flatMap { member in
      member.stories.map { entry(for: $0, in: member) }
    }
    return ["version": Self.version.json, "stories": stories.json, "components": .array(site.components.map(entry))]
  }

  private func entry(for component: Catalog.Component) -> JSON {
    var info = component.info
    info.workspace = nil
    info.members = component.members.map(\.name)
    info.stories = component.stories.map(\.info.id)
    var json = info.json
    json["url"] = component.page.text.json
    return json
  }

  private func entry(for story: Catalog.Story, in member: Catalog.Member) -> JSON {
    let info = story.info
    return [
      "id": info.id.json,
      "component": info.component.json,
      "name": info.name.json,
      "label": info.label.json,
      "kind": info.kind.json,
      "dynamic": info.isDynamic.json,
      "path": info.path.json,
      "line": info.selectionRange.start.lineFromOne.json,
      "url": member.url(of: story).json,
      "documentation": (info.details?.documentation).json,
      "snippet": (info.details?.snippet).json,
      "snapshots": .array(story.pictures.map(entry)),
    ]
  }

  private func entry(for picture: Catalog.Picture) -> JSON {
    let snapshot = picture.snapshot
    return [
      "variant": snapshot.variant.json,
      "label": snapshot.label.json,
      "path": snapshot.path.json,
      "url": (picture.file?.text).json,
      "state": (snapshot.image?.state).json,
      "width": (snapshot.image?.width).json,
      "height": (snapshot.image?.height).json,
      "scale": (snapshot.image?.scale).json,
      "thumbnail": picture.thumbnail?.json ?? .null,
    ]
  }
}
