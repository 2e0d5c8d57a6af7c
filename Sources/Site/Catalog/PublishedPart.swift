import Basics
import StoryProtocol

/// What a catalog's query lets it publish. The rest may be unreleased, so it is not even named.
struct PublishedPart {
  /// An empty one publishes everything.
  let query: Query
  let needsPictures: Bool

  func admits(_ story: StoryInfo) -> Bool { !needsPictures || !story.snapshots.isEmpty }

  func admits(storyboard path: String) -> Bool { !needsPictures && query.matches(path) }

  /// Keeps the related views that match, and the views that have one of these stories.
  func narrowing(_ components: [ComponentInfo], to stories: [StoryInfo]) -> [ComponentInfo] {
    let published = Set(stories.map(\.component))
    func isPublished(_ view: ViewLink) -> Bool {
      view.component.map(published.contains) == true || query.matches("\(view.name) \(view.path)")
    }

    return components.map { component in
      var narrowed = component
      narrowed.view?.madeOf.removeAll { !isPublished($0) }
      narrowed.view?.usedBy.removeAll { !isPublished($0) }
      return narrowed
    }
  }

  /// Keeps the storyboards that match. A reference to another stays in the diagram, without its name.
  func narrowing(_ storyboards: [StoryboardInfo]) -> [StoryboardInfo] {
    storyboards.filter { !$0.isLaunchScreen && admits(storyboard: $0.path) }.map { storyboard in
      var narrowed = storyboard
      narrowed.scenes = storyboard.scenes.map { scene in
        guard let target = scene.reference?.target, !query.matches(target.path) else { return scene }
        return SceneInfo(
          id: scene.id, name: "Another storyboard", kind: scene.kind, identifier: nil, className: nil,
          isInitial: scene.isInitial,
          reference: SceneInfo.Reference(storyboard: nil, identifier: nil, bundle: nil, target: nil),
          location: scene.location, segues: scene.segues)
      }
      return narrowed
    }
  }
}
