import Basics
import StoryProtocol
import StoryWorkspace
import Storyboards

/// A storyboard with the workspace that it is in, and its wire forms.
struct WorkspaceStoryboard {
  let workspace: Analysis
  let index: StoryboardIndex
  let number: Int

  var board: Storyboard { index.boards[number] }

  var info: StoryboardInfo {
    StoryboardInfo(
      name: board.name, path: board.path.text, uri: workspace.uri(of: board.path),
      platform: StoryboardInfo.Platform(rawValue: board.platform.rawValue) ?? .iOS, isValid: board.isValid,
      isLaunchScreen: board.isLaunchScreen,
      scenes: zip(board.scenes, index.scenes(in: number)).map(info))
  }

  /// With the shortest way to name the scene in a split, whose list of scenes is cut at commas.
  func handle(ofScene position: Int) -> SceneHandle {
    let scene = board.scenes[position]
    let uniqueName = [scene.identifier, scene.className].compactMap { $0 }.first { name in
      !name.includes(",") && board.hasOneScene(named: name)
    }
    return SceneHandle(id: scene.id, name: scene.name, handle: uniqueName ?? scene.id)
  }

  private func info(_ scene: Storyboard.Scene, at target: StoryboardIndex.Target) -> SceneInfo {
    let reference = scene.reference.map { reference in
      SceneInfo.Reference(
        storyboard: reference.storyboard, identifier: reference.identifier, bundle: reference.bundle,
        target: index.follow(target).map(address))
    }
    return SceneInfo(
      id: scene.id, name: scene.name, kind: scene.kind, identifier: scene.identifier, className: scene.className,
      isInitial: scene.id == board.initialID, reference: reference,
      location: workspace.location(board.path, scene.range), segues: scene.segues.map(info))
  }

  private func info(_ segue: Storyboard.Segue) -> SegueInfo {
    let end = index.destination(of: segue, in: number).flatMap(index.follow)
    return SegueInfo(
      id: segue.id, identifier: segue.identifier, kind: segue.kind, relationship: segue.relationship,
      destination: segue.destination, target: end.map(address))
  }

  private func address(of target: StoryboardIndex.Target) -> SceneAddress {
    SceneAddress(path: index.boards[target.board].path.text, id: index[target]?.id)
  }
}
