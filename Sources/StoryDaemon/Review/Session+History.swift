import Basics
import Platform
import StoryProtocol
import StoryWorkspace

extension Session {
  /// Git runs off the loop, and only the versions within the limit are decoded.
  func history(_ request: HistoryRequest) throws -> LongAnswer<HistoryRequest.Result> {
    workspaces.refresh()
    let (title, workspace, images) = try handlers.subject(of: request)
    guard let git = workspaces.folders.first(where: { $0.analysis == workspace })?.revisions.git else {
      throw ResponseError.failed("`\(title)` is in no folder of the workspace, so it has no history; open its folder.")
    }
    let owners = workspace.owners(of: images, withDetails: request.details, withLocations: true)
    return LongAnswer(token: request.workDoneToken, title: "Reading the history") { task in
      do {
        let history = try ImageLog(of: images, in: git)
        let versions = try history.versions(
          limit: request.limit ?? HistoryRequest.usualLimit, owners: owners, store: ImageStore(root: git.root),
          task: task)
        let shallow =
          "This clone is shallow, so its oldest commit seems to add everything. Run `git fetch --unshallow`."
        var result = HistoryRequest.Result(
          title: title, versions: versions, hasMore: versions.count < history.commits.count,
          notes: history.isShallow ? [shallow] : [])
        if request.details { result.review = DiffRequest.Result(result) }
        return { [result] _ in result }
      } catch let failure as GitFailure {
        throw ResponseError.invalidParams(failure.message)
      }
    }
  }

  /// Outside a repository nothing has a date, which is no error.
  func lastChanged(_ request: LastChangedRequest) -> LongAnswer<LastChangedRequest.Result> {
    let git = workspaces.folders.first?.revisions.git
    let paths = request.paths.map { WorkspacePath($0).normalizedPath }
    return LongAnswer(token: .null, title: "Reading the history") { _ in
      let days = (try? git?.lastDays(of: paths)) ?? [:]
      return { _ in LastChangedRequest.Result(days: paths.map { days[$0] }) }
    }
  }
}

extension Handlers {
  fileprivate func subject(of request: HistoryRequest) throws -> (
    title: String, workspace: Analysis, images: [WorkspacePath]
  ) {
    if let name = request.image {
      // An image needs no story to have a history.
      for folder in folders {
        if let path = folder.path(meantBy: name), folder.facts.images.paths.contains(path) {
          return (path.text, folder, [path])
        }
      }
      let image = try ownedImage(named: name)
      return (image.snapshot.path.text, image.owner.workspace, [image.snapshot.path])
    }
    let subject = try request.view.map { Subject.view(try view(named: $0)) } ?? self.subject(named: request.story ?? "")
    let images = subject.stories.flatMap(\.snapshots).map(\.path).uniqued()
    guard !images.isEmpty else {
      throw ResponseError.failed("`\(subject.title)` has no snapshot, so it has no history.")
    }
    return (subject.title, subject.workspace, images)
  }
}

extension ImageLog {
  fileprivate func versions(limit: Int, owners: [WorkspacePath: ChangeOwner], store: ImageStore, task: BackgroundTask)
    throws -> [VersionInfo]
  {
    var versions: [VersionInfo] = []
    var room = limit
    for commit in commits where room > 0 {
      let changes = try commit.changes(store: store, noise: Noise.usual, task: task)
      let grouped = ChangeGroups(zip(commit.pairs, changes).map { NamedChange(change: $1, owner: owners[$0.today]) })
      versions.append(
        VersionInfo(
          commit: commit.id, date: commit.date, author: commit.author, subject: commit.subject,
          changes: grouped.changes, groups: grouped.groups))
      if !grouped.groups.isEmpty { room -= 1 }
    }
    return versions
  }
}

extension DiffRequest.Result {
  /// A viewer knows a change by its path, so each path starts with its commit.
  fileprivate init(_ history: HistoryRequest.Result) {
    self.init(
      base: history.versions.last?.day ?? "", head: history.versions.first?.day ?? "", changes: [], unpaired: [],
      notes: history.notes)
    for version in history.versions {
      let earlierGroups = groups.count
      for var group in version.groups {
        group.id += earlierGroups
        group.heading = "\(version.day) \(version.shortCommit) \(version.author): \(version.subject)"
        group.paths = group.paths.map { "\(version.shortCommit)/\($0)" }
        groups.append(group)
      }
      for var change in version.changes {
        change.group = change.group.map { $0 + earlierGroups }
        change.path = "\(version.shortCommit)/\(change.path)"
        changes.append(change)
      }
    }
  }
}
