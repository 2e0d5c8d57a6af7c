import Basics
import StoryProtocol

/// Writes the offline report of a comparison. It holds no absolute path, so it is the same on every machine.
package struct ReviewSite {
  /// The pictures of a change, by their keys in `stories/diffImages` and in the viewer.
  private enum Role: String, CaseIterable {
    case before, after, mask
  }

  let title: String
  let request: DiffRequest
  let result: DiffRequest.Result
  let host: any SiteHost

  package init(title: String, request: DiffRequest, result: DiffRequest.Result, host: any SiteHost) {
    self.title = title
    self.request = request
    self.result = result
    self.host = host
  }

  /// Returns the page to open.
  package func write(to folder: OutputFolder) throws -> AbsolutePath {
    defer { host.showProgress("") }
    let changes = result.changes
    let page = ReviewPage.files.mapValues(OutputFolder.Content.bytes)
    let imageNames = changes.flatMap { change in Self.roles(of: change).map { Self.file(for: $0, of: change) } }
    _ = try folder.update(claiming: imageNames + page.keys + [ReviewPage.dataPath]) { add in
      var shown = Set<SitePath>()
      for start in stride(from: 0, to: changes.count, by: DiffImagesRequest.mostSources) {
        host.showProgress("Writing the pictures of change \(start + 1) of \(changes.count)")
        let files = try imageFiles(of: changes[start...].prefix(DiffImagesRequest.mostSources))
        try add(files)
        shown.formUnion(files.keys)
      }
      let script = "window.reportData = \(data(showing: shown).encodedText());\n"
      try add([ReviewPage.dataPath: .bytes(Array(script.utf8))])
      try add(page)
    }
    return folder.path.appendingPath(ReviewPage.path)
  }

  private static func roles(of change: ChangeInfo) -> [Role] {
    switch change.status {
    case .added, .renamed: [.after]
    case .removed: [.before]
    case .changed, .unreadable, .noise, .identical: Role.allCases
    }
  }

  /// Browsers go by an image's bytes, so a JPEG may keep the name `.png`.
  private static func file(for role: Role, of change: ChangeInfo) -> SitePath {
    let path = WorkspacePath(change.path)
    let fileExtension = role == .mask ? "png" : path.fileExtension.lowercased()
    return SitePath("images/\(slug(path.stem, keptApartBy: change.path)).\(role.rawValue).\(fileExtension)")
  }

  private func imageFiles(of changes: ArraySlice<ChangeInfo>) throws -> [SitePath: OutputFolder.Content] {
    let answer = try host.client.send(DiffImagesRequest(sources: changes.map(\.sources), noise: request.noise))
    var files: [SitePath: OutputFolder.Content] = [:]
    for (change, images) in zip(changes, answer.images) {
      for role in Self.roles(of: change) {
        guard let uri = images.json[role.rawValue].string, let found = image(inDataURI: uri) else { continue }
        files[Self.file(for: role, of: change)] = .bytes(found.bytes)
      }
    }
    return files
  }

  // MARK: What the page reads

  private func data(showing files: Set<SitePath>) -> JSON {
    var portable = result
    portable.changes = result.changes.map(portableChange)
    portable.unpaired = result.unpaired.map {
      UnpairedImage(path: portableText($0.path), reason: portableText($0.reason))
    }
    portable.notes = result.notes.map(portableText)
    portable.uncompared = result.uncompared.map(portableText)
    for index in portable.groups.indices { portable.groups[index].summary = portableText(result.groups[index].summary) }
    let images = result.changes.map { JSON.Member($0.path, Self.urls(of: $0, among: files)) }
    return ["title": title.json, "result": portable.json, "images": .object(images)]
  }

  private static func urls(of change: ChangeInfo, among files: Set<SitePath>) -> JSON {
    let members = Role.allCases.map { role in
      let name = file(for: role, of: change)
      return JSON.Member(role.rawValue, files.contains(name) ? name.text.json : .null)
    }
    return .object(members)
  }

  private func portableChange(_ change: ChangeInfo) -> ChangeInfo {
    var change = change
    change.location = nil
    change.note = change.note.map(portableText)
    // The viewer asks only whether a version exists.
    change.sources = ChangeSources(
      before: change.sources.before.map { _ in "" }, after: change.sources.after.map { _ in "" })
    return change
  }

  /// Paths in it are made relative to the folder of the failed tests, or to the workspace.
  private func portableText(_ text: String) -> String {
    var text = text
    for folder in [request.failures, host.root.text].compactMap({ $0 }) {
      if text == folder { return "." }
      // A path starts the text or a word. Elsewhere the same names are part of another path.
      text = text.withoutPrefix("\(folder)/") ?? text.replacingAll(" \(folder)/", with: " ")
    }
    return text
  }
}
