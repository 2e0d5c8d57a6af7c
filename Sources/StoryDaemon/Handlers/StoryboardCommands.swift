import Basics
import Platform
import SourceModel
import StoryIndex
import StoryProtocol
import Storyboards

extension Session {
  func storyboards(_ params: JSON) throws -> JSON {
    let boards = try chosenBoards(params).map { describe(board: $1, of: $0.storyboardIndex, in: $0) }
    return withSkippedFiles(of: .storyboard, ["storyboards": boards.json])
  }

  func storyboardGraph(_ params: JSON) throws -> JSON {
    guard let format = SceneGraph.Format(rawValue: try params.optionalString("format") ?? "mermaid") else {
      throw ResponseError.invalidParams("`format` must be `mermaid` or `dot`.")
    }
    let boards = try chosenBoards(params)
    let workspace = boards.first?.workspace ?? listed[0]
    let graph = SceneGraph(workspace.storyboardIndex, boards: boards.filter { $0.workspace === workspace }.map(\.board))
    return ["text": graph.text(format).json]
  }

  func storyboardSuggest(_ params: JSON) throws -> JSON {
    let (workspace, number) = try board(named: params.requiredString("file"))
    let board = workspace.storyboardIndex.boards[number]
    guard board.isValid else {
      throw ResponseError.failed("\(board.path) cannot be read; `stories-lsp check` says where.")
    }
    var taken = Set(workspace.storyboards.map { $0.name.lowercased() })
    let groups = board.suggestedGroups.map { group -> JSON in
      let name =
        (1...).lazy.map { group.name + ($0 == 1 ? "" : "\($0)") }.first { !taken.contains($0.lowercased()) }
        ?? group.name
      taken.insert(name.lowercased())
      return [
        "name": name.json, "scenes": .array(group.scenes.map { summary(of: $0, in: board) }),
        "innerSegues": group.innerSegues.json, "crossingSegues": group.crossingSegues.json,
      ]
    }
    return ["path": board.path.json, "groups": groups.json]
  }

  func storyboardSplit(_ params: JSON) throws -> JSON {
    let (workspace, board) = try board(named: params.requiredString("file"))
    let (index, files) = (workspace.storyboardIndex, workspace.files)
    let projects = workspace.scope.folders.keys.filter { $0.hasSuffix(".xcodeproj") }.map {
      $0.appendingPath("project.pbxproj")
    }
    do {
      var split = try Split(
        index, board: board, scenes: params.requiredArray("scenes").map(\.text), into: params.requiredString("into"),
        leavesChildren: params["alone"].isTrue,
        others: files.paths(of: .translations) + projects.filter { FileSystem.stamp(of: files.absolute($0)) != nil }
      ) { path in
        do { return try files.open[path]?.bytes ?? plainUTF8(FileSystem.read(files.absolute(path)).bytes) } catch {
          throw SplitRefusal("\(path) cannot be read: \(error). Mend that first.")
        }
      }
      for path in workspace.unindexedSources() {
        if let file = try? FileSystem.read(files.absolute(path), limit: Document.sizeLimit) {
          split.listMentions(in: path, file.bytes)
        }
      }
      if params["write"].isTrue { try workspace.apply(split.changes) }
      let unproven = split.unproven.map {
        FindingInfo.Related(path: $0, location: workspace.location($0, $1), message: $2)
      }
      return [
        "path": split.newPath.json, "scenes": .array(split.moved.map { summary(of: $0, in: index.boards[board]) }),
        "files": .array(
          split.changes.map { ["path": $0.path.json, "created": ($0.old == nil).json, "diff": $0.diff.json] }),
        "unproven": unproven.json, "notes": split.notes.json, "written": params["write"].isTrue.json,
      ]
    } catch let refusal as SplitRefusal {
      throw ResponseError.failed(refusal.message)
    }
  }

  private func chosenBoards(_ params: JSON) throws -> [(workspace: Workspace, board: Int)] {
    try params.optionalString("file").map { [try board(named: $0)] }
      ?? listed.flatMap { workspace in workspace.storyboardIndex.boards.indices.map { (workspace, $0) } }
  }

  /// `name` is a URI, a path or a storyboard's name.
  private func board(named name: String) throws -> (workspace: Workspace, board: Int) {
    let wanted = URI.path(of: name) ?? name.normalizedPath
    let all = try chosenBoards([:]).map { (entry: $0, path: $0.workspace.storyboardIndex.boards[$0.board].path) }
    let exact = all.filter { $0.path == $0.entry.workspace.path(ofAbsolute: wanted) ?? wanted }
    let found = exact.isEmpty ? all.filter { $0.path.stem == wanted || $0.path.hasSuffix("/" + wanted) } : exact
    if let only = found.only { return only.entry }
    let problem = found.isEmpty ? "There is no storyboard `\(name)`." : "`\(name)` matches \(found.count) storyboards."
    let paths = (found.isEmpty ? all : found).prefix(20).map { "\n  " + $0.path }.joined()
    throw ResponseError.failed(problem + (paths.isEmpty ? " The workspace has none." : " Name one of these:" + paths))
  }

  /// `handle` is the shortest way to name the scene in a split.
  private func summary(of scene: Int, in board: Storyboard) -> JSON {
    let own = board.scenes[scene]
    let handle = [own.identifier, own.className].compactMap { $0 }.first { name in
      !name.includes(",") && board.scenes.count { $0.identifier == name || $0.className == name } == 1
    }
    return ["id": own.id.json, "name": own.name.json, "handle": (handle ?? own.id).json]
  }

  private func describe(board number: Int, of index: StoryboardIndex, in workspace: Workspace) -> JSON {
    let board = index.boards[number]
    let address = { (target: StoryboardIndex.Target?) -> JSON in
      target.map { ["path": index.boards[$0.board].path.json, "id": (index[$0]?.id).json] } ?? .null
    }
    let scenes = zip(index.scenes(in: number), board.scenes).map { target, scene -> JSON in
      let segues = scene.segues.map { segue -> JSON in
        [
          "id": segue.id.json, "identifier": segue.identifier.json, "kind": segue.kind.json,
          "relationship": segue.relationship.json,
          "destination": segue.destination.json,
          "target": address(index.destination(of: segue, in: number).flatMap(index.follow)),
        ]
      }
      let reference: JSON? = scene.reference.map {
        [
          "storyboard": $0.storyboard.json, "identifier": $0.identifier.json, "bundle": $0.bundle.json,
          "target": address(index.follow(target)),
        ]
      }
      return [
        "id": scene.id.json, "name": scene.name.json, "kind": scene.kind.json, "identifier": scene.identifier.json,
        "class": scene.className.json, "initial": (scene.id == board.initialID).json, "reference": reference.json,
        "location": workspace.location(board.path, scene.range).json, "segues": segues.json,
      ]
    }
    return [
      "name": board.name.json, "path": board.path.json, "uri": workspace.uri(of: board.path).json,
      "platform": board.platform.rawValue.json, "valid": board.isValid.json, "scenes": scenes.json,
    ]
  }
}
