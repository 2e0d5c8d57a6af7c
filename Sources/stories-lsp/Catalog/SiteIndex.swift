import Basics
import StoryProtocol

/// `index.json`, for other tools. It holds no absolute path, so it is the same on every machine.
struct SiteIndex {
  static let path: SitePath = "index.json"
  private static let version = 1

  let site: Site

  var json: JSON {
    let stories = site.components.flatMap { component in
      component.stories.map { entry(for: $0, in: component) }
    }
    return ["version": Self.version.json, "stories": stories.json]
  }

  private func entry(for story: Site.Story, in component: Site.Component) -> JSON {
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
      "url": component.url(of: story).json,
      "documentation": (info.details?.documentation).json,
      "snippet": (info.details?.snippet).json,
      "snapshots": .array(story.pictures.map(entry)),
    ]
  }

  private func entry(for picture: Site.Picture) -> JSON {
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
    ]
  }
}
