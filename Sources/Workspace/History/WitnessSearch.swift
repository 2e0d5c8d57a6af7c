import Basics
import Platform
import StoryIndex
import Threads

/// Keeps what our rules made of images at the commits that wrote them. Any thread may ask.
package final class WitnessSearch: Sendable {
  /// Which of the commits that wrote an image may vouch for it.
  enum Reach: Hashable {
    /// Something may still be writing it, under rules that we do not understand.
    case lastWrite
    /// It may have been rewritten when it was dead already, as by a move out of Git LFS.
    case anyWrite
  }

  private struct Question: Hashable {
    let image: WorkspacePath
    let reach: Reach
  }

  private struct Cache {
    var head = ""
    var witnesses: [Question: Witness?] = [:]
  }

  private let cache = Guarded(Cache())

  init() {}

  /// The answers hold for as long as `HEAD` does.
  func witnesses(of images: [WorkspacePath: Reach], at head: Revision, in revisions: Revisions, task: BackgroundTask?)
    throws
    -> [WorkspacePath: Witness]
  {
    let questions = images.map { Question(image: $0, reach: $1) }
    var known = cache.use { $0.head == head.id ? $0.witnesses : [:] }
    let open = questions.filter { known[$0] == nil }
    if !open.isEmpty {
      var finder = try WitnessFinder(in: revisions, at: head, task: task)
      let found = try finder.witnesses(of: Dictionary(uniqueKeysWithValues: open.map { ($0.image, $0.reach) }))
      for question in open { known.updateValue(found[question.image], forKey: question) }
      cache.use { [known] in $0 = Cache(head: head.id, witnesses: known) }
    }
    return Dictionary(
      uniqueKeysWithValues: questions.compactMap { question in known[question]?.map { (question.image, $0) } })
  }
}
