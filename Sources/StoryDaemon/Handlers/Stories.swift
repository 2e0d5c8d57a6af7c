import Basics
import SourceModel
import StoryIndex
import StoryProtocol

/// A story with the workspace that it is in.
struct Hit {
  let workspace: Workspace
  let story: Story
}

extension Session {
  func list(_ params: JSON) throws -> JSON {
    let words = try params.optionalString("query")?.lowercased().pieces(" ") ?? []
    let component = try params.optionalString("component")
    var kept = try params.optionalString("uri").map(hits(in:)) ?? hits
    if !words.isEmpty { kept.removeAll { !$0.story.matches(words) } }
    if let component { kept.removeAll { $0.story.component != component } }
    if let name = try params.optionalString("kind") {
      guard let kind = StoryKind(rawValue: name) else {
        let kinds = StoryKind.allCases.map(\.rawValue).joined(separator: ", ")
        throw ResponseError.invalidParams("`kind` cannot be `\(name)`; use one of \(kinds).")
      }
      kept.removeAll { $0.story.kind != kind }
    }
    let result: JSON = ["stories": .array(kept.map { $0.workspace.info($0.story).json })]
    return params["uri"].isNull ? withSkippedFiles(of: .swift, result) : result
  }

  /// Says why a listing may be incomplete.
  func withSkippedFiles(of kind: FileKind, _ listing: JSON) -> JSON {
    let skipped = listed.flatMap { workspace in
      Finding.reported(workspace.skippedFiles(of: [kind]), in: workspace.facts).map { workspace.info($0).json }
    }
    var listing = listing
    if !skipped.isEmpty { listing["skipped"] = skipped.json }
    return listing
  }

  func show(_ params: JSON) throws -> JSON {
    let name = try params.requiredString("story")
    let first = try story(named: name)
    // Reading the snippet can bring the index up to date.
    let details = first.workspace.details(of: first.story)
    let hit = try story(named: first.story.id)
    var info = hit.workspace.info(hit.story)
    info.snapshots = hit.story.snapshots.map(hit.workspace.info)
    info.details = StoryInfo.Details(snippet: details?.snippet ?? "", documentation: details?.documentation)
    info.function = hit.story.function.map {
      FunctionInfo(
        name: $0.name, owner: hit.story.owner, isThrowing: $0.isThrowing, conditions: hit.story.conditions,
        availability: $0.availability, obstacle: $0.obstacle)
    }
    return info.json
  }

  func locate(_ params: JSON) throws -> JSON {
    let hit: Hit
    var label: String?
    switch (try params.optionalString("story"), try params.optionalString("image")) {
    case (let name?, nil):
      hit = try story(named: name)
    case (nil, let image?):
      let found = try picture(named: image)
      hit = found.hit
      label = found.snapshot.label
    default:
      throw ResponseError.invalidParams("Pass either `story` or `image`.")
    }
    var result = hit.workspace.location(of: hit.story).json
    result["story"] = hit.story.id.json
    if let label { result["label"] = label.json }
    return result
  }

  func snapshots(_ params: JSON) throws -> JSON {
    let hit = try story(named: params.requiredString("story"))
    let variant = try params.optionalString("variant")
    let chosen = hit.story.snapshots(named: variant)
    return ["snapshots": .array(chosen.map { hit.workspace.info($0).json })]
  }

  func check(_ params: JSON) -> JSON {
    let findings = listed.flatMap { workspace in workspace.findings().map { workspace.info($0).json } }
    let unknown = listed.flatMap(\.index.folders).filter { $0.unknown > 0 }
    return [
      "findings": findings.json, "unknown": .array(unknown.map { ["path": $0.path.json, "images": $0.unknown.json] }),
    ]
  }

  var hits: [Hit] {
    listed.flatMap { workspace in workspace.index.stories.map { Hit(workspace: workspace, story: $0) } }
  }

  func hits(in uri: String) -> [Hit] {
    guard let (workspace, path) = find(uri) else { return [] }
    return workspace.index.stories(in: path).map { Hit(workspace: workspace, story: $0) }
  }
}
