import Basics
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

/// A story with the workspace that it is in.
struct WorkspaceStory {
  let workspace: Analysis
  let story: Story

  var place: StoryPlace? { workspace.place(of: story) }

  /// Where a jump to it lands.
  var location: Location { workspace.location(story.path, place?.selection ?? .fileStart) }

  /// What the story shows, where its name says little.
  var label: String { place?.subject ?? story.name }
}

extension [WorkspaceStory] {
  /// A view with nothing in it is a poor first impression.
  var emptyStatesLast: [WorkspaceStory] {
    let showsLittle = { (found: WorkspaceStory) in
      ["empty", "loading"].contains(where: found.story.name.lowercased().includes)
    }
    return filter { !showsLittle($0) } + filter(showsLittle)
  }
}

/// Answers requests. It sees each workspace only as an `Analysis`, so it cannot change one.
struct Handlers {
  let client: ClientProfile
  let outbox: Outbox
  let imageCache: ImageCache
  private let workspaces: Workspaces

  init(_ workspaces: Workspaces, client: ClientProfile, outbox: Outbox, imageCache: ImageCache) {
    self.workspaces = workspaces
    self.client = client
    self.outbox = outbox
    self.imageCache = imageCache
  }

  /// The workspaces whose stories are the project's.
  var listed: [Analysis] { workspaces.listed }

  /// Those, and the documents that were opened from elsewhere.
  var allWorkspaces: [Analysis] { workspaces.all }

  var folders: [Analysis] { workspaces.folders.map(\.analysis) }

  var primary: Analysis { workspaces.primary }

  func find(_ uri: String) -> WorkspaceFile? { workspaces.find(uri) }

  func openDocument(_ uri: String) -> Document? { workspaces.openDocument(uri) }

  var allStories: [WorkspaceStory] { listed.flatMap { $0.own($0.index.stories) } }

  func stories(in uri: String) -> [WorkspaceStory] {
    guard let file = find(uri) else { return [] }
    return file.workspace.own(file.workspace.index.stories(in: file.path))
  }

  /// Says why a listing may be incomplete.
  func skippedFiles(of kind: FileKind) -> [FindingInfo] { listed.flatMap { $0.skippedFiles(of: kind).map($0.info) } }
}

extension Analysis {
  /// Pairs stories of this workspace with it.
  func own(_ stories: some Sequence<Story>) -> [WorkspaceStory] {
    stories.map { WorkspaceStory(workspace: self, story: $0) }
  }
}
