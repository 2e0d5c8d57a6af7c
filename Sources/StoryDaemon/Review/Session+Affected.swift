import Basics
import StoryProtocol
import StoryWorkspace
import Uses

extension Session {
  /// Git runs off the loop, and so does all the work on a revision that is not checked out.
  func affected(_ request: AffectedRequest) throws -> LongAnswer<AffectedRequest.Result> {
    guard !workspaces.folders.isEmpty else { throw ResponseError.failed("There is no folder to compare; open one.") }
    if request.readsWorkTree { workspaces.refresh() }
    let inputs = workspaces.folders.map { (revisions: $0.revisions, open: $0.analysis.openSources) }
    return LongAnswer(token: .null, title: "Tracing the changes") { _ in
      var ofRevisions = AffectedAnswer()
      var ofWorkTrees: [AbsolutePath: [FileEdit]] = [:]
      do throws(GitFailure) {
        for (revisions, open) in inputs {
          let files = try ChangedFiles(in: revisions, base: request.base, head: request.head, open: open)
          guard let head = files.head else {
            ofWorkTrees[revisions.git.root] = files.edits
            continue
          }
          let analysis = try revisions.analysis(at: head)
          ofRevisions.add(analysis.change(by: files.edits), in: analysis)
        }
      } catch {
        throw ResponseError.invalidParams(error.message)
      }
      return { [ofRevisions, ofWorkTrees] session in
        var answer = ofRevisions
        if !ofWorkTrees.isEmpty { session.workspaces.refresh() }
        for folder in session.workspaces.folders {
          if let edits = ofWorkTrees[folder.folder.root] {
            answer.add(folder.analysis.change(by: edits), in: folder.analysis)
          }
        }
        return answer.result
      }
    }
  }
}
