import Basics
import Platform
import SourceModel
import StoryIndex
import StoryProtocol
import StoryWorkspace

extension Handlers {
  func check(_ request: CheckRequest) -> CheckRequest.Result {
    let checked = listed.map { CheckedWorkspace($0) }
    return CheckRequest.Result(
      findings: checked.flatMap(\.infos), unknown: checked.flatMap { $0.unknownImages(in: nil) },
      deadFolders: checked.flatMap(\.deadFolders), notes: checked.compactMap(\.note))
  }
}

extension Session {
  /// A check of some files, or since a revision. Either may index a revision, and so is answered off the loop.
  func narrowedCheck(_ request: CheckRequest) throws -> LongAnswer<CheckRequest.Result> {
    if request.since != nil, workspaces.folders.isEmpty {
      throw ResponseError.failed("There is no folder to compare; open one.")
    }
    workspaces.refresh()
    let checks = workspaces.listed.map { check(of: $0, for: request) }
    return LongAnswer(token: .null, title: "Checking") { _ in
      let result = try FolderCheck.result(of: checks)
      return { _ in result }
    }
  }

  private func check(of workspace: Analysis, for request: CheckRequest) -> FolderCheck {
    let checked = CheckedWorkspace(workspace)
    let files = request.files.isEmpty ? nil : NamedFiles(locations(of: request.files, for: workspace), in: workspace)
    let mayRunGit = client.options.runsGit || request.since != nil
    let history = mayRunGit ? workspaces.folders.first(where: { $0.analysis == workspace })?.revisions : nil
    return FolderCheck(
      narrowed: NarrowedCheck(checked.findings, of: workspace, files: files, since: request.since, history: history),
      findings: checked.infos, unknown: checked.unknownImages(in: files), deadFolders: checked.deadFolders,
      note: checked.note)
  }

  /// A relative path starts at each workspace folder that has it, or at all of them if none does.
  private func locations(of files: [String], for workspace: Analysis) -> [AbsolutePath] {
    files.compactMap { text in
      let path = WorkspacePath(URI.path(of: text) ?? text)
      let holders = workspaces.listed.filter { FileSystem.stamp(of: $0.absolute(path)) != nil }
      return holders.isEmpty || holders.contains(workspace) ? workspace.absolute(path).normalizedPath : nil
    }
  }
}

/// What is known of one workspace before its findings are narrowed.
private struct FolderCheck: Sendable {
  let narrowed: NarrowedCheck
  let findings: [FindingInfo]
  let unknown: [UnknownImages]
  let deadFolders: [String]
  let note: String?

  static func result(of checks: [FolderCheck]) throws -> CheckRequest.Result {
    let outcomes = try checks.map { try $0.outcome() }
    let kept = zip(checks, outcomes).flatMap { check, outcome in outcome.kept.map { check.findings[$0] } }
    let revisions = outcomes.compactMap { $0.revision?.name }.uniqued()
    let leftOut = CheckRequest.LeftOut(
      elsewhere: outcomes.map(\.elsewhere).reduce(0, +), older: outcomes.map(\.older).reduce(0, +),
      since: revisions.joined(separator: ", ").nonEmpty)
    return CheckRequest.Result(
      findings: kept, unknown: checks.flatMap(\.unknown), deadFolders: checks.flatMap(\.deadFolders),
      notes: checks.compactMap(\.note), leftOut: leftOut)
  }

  private func outcome() throws -> NarrowedCheck.Outcome {
    do {
      return try narrowed.outcome()
    } catch let failure as GitFailure {
      throw ResponseError.invalidParams(failure.message)
    } catch let unknown as NarrowedCheck.UnknownFile {
      throw ResponseError.failed("\(unknown.path) does not exist, and git has no record of it. Check its spelling.")
    }
  }
}

/// A workspace with its findings, including those that history proves.
private struct CheckedWorkspace {
  let findings: [Finding]
  /// Why history could not be read.
  let note: String?
  private let workspace: Analysis
  private let verdicts: Verdicts

  init(_ workspace: Analysis) {
    self.workspace = workspace
    let evidence = workspace.evidence()
    verdicts = Verdicts(evidence, in: workspace.index)
    findings = workspace.findings(by: verdicts)
    note = evidence.failure.map { "The images were judged without their history. \($0)" }
  }

  var infos: [FindingInfo] { findings.map(workspace.info) }

  /// Those in which every image is an orphan.
  var deadFolders: [String] {
    let orphans = findings.filter { $0.code == .snapshotOrphan }.grouped(by: \.path.parentFolder)
    return orphans.filter { $1.count == workspace.index.imageCount(in: $0) }.keys.sorted().map(\.text)
  }

  func unknownImages(in files: NamedFiles?) -> [UnknownImages] {
    let folders = workspace.unknownImages(by: verdicts).filter { files?.include($0.key) != false }
    return folders.sorted { $0.key < $1.key }.map { UnknownImages(path: $0.text, images: $1) }
  }
}
