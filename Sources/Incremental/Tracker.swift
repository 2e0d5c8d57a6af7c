import Basics

/// Stands for something that can be read, and can change: one row of a table, or one key of a lookup.
///
/// It is only a hash. Where two share it, some work is done again that need not be.
struct Signal: Hashable {
  enum Aspect: Hashable {
    case value
    /// Whether there is anything at all.
    case presence
    /// All that lies at a path or below it.
    case contents
  }

  private let hash: Int

  init(_ aspect: Aspect, of key: some Hashable, in owner: AnyObject) {
    var hasher = Hasher()
    hasher.combine(ObjectIdentifier(owner))
    hasher.combine(aspect)
    hasher.combine(key)
    hash = hasher.finalize()
  }
}

/// One computation with its dependencies. Its result is valid until one of them changes.
final class Job: Hashable {
  let reads: [Signal]
  /// Invalidated along with it, before it runs again.
  let result: Signal?
  let expire: () -> Void

  init(reads: [Signal], result: Signal? = nil, expire: @escaping () -> Void) {
    self.reads = reads
    self.result = result
    self.expire = expire
  }

  static func == (left: Job, right: Job) -> Bool { left === right }
  func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

/// A table whose rows are made from those of others.
protocol Stage: AnyObject {
  var hasStaleRows: Bool { get }
  func remakeStaleRows()
}

/// Knows which job has read what. Tables that read each other must share one, and stay on one thread.
package final class Tracker {
  private struct WeakStage {
    weak var stage: (any Stage)?
  }

  /// In the order in which they were made, so each comes after those that it is made from.
  private var stages: [WeakStage] = []
  /// What the running jobs have read. One that runs inside another has the end of it.
  private var reads: [Signal] = []
  private var runningJobs = 0
  /// Jobs are indexed by their dependencies only when something changes, which a single command never pays for.
  private var unfiled: [Job] = []
  private var readers = Readers()
  /// How many jobs have run. Tests use it to show how far a change reaches.
  package private(set) var jobCount = 0

  /// The tracker that has taken over this one's tables.
  private var successor: Tracker?

  package init() {}

  /// Takes over the tables of `other`, which were filled on a thread of their own. From now on both may read each other.
  package func adopt(_ other: Tracker) {
    stages += other.stages
    unfiled += other.unfiled
    jobCount += other.jobCount
    other.stages = []
    other.unfiled = []
    other.successor = self
  }

  /// Recomputes the invalidated rows, and then those that depend on them.
  package func settle() {
    while let stale = stages.first(where: { $0.stage?.hasStaleRows == true }) { stale.stage?.remakeStaleRows() }
  }

  /// Indexes the dependencies now, so that the next change need not wait for that.
  package func prepareForChanges() {
    guard !unfiled.isEmpty else { return }
    for job in unfiled {
      for signal in job.reads { readers.add(job, to: signal) }
    }
    unfiled = []
  }

  func add(_ stage: any Stage) { (successor ?? self).stages.append(WeakStage(stage: stage)) }

  func keep(_ job: Job) { (successor ?? self).unfiled.append(job) }

  /// `input` counts as read if anything else is.
  func run<Value>(on input: @autoclosure () -> Signal? = nil, _ work: () -> Value) -> (value: Value, reads: [Signal]) {
    if let successor { return successor.run(on: input(), work) }
    let start = reads.count
    jobCount += 1
    runningJobs += 1
    let value = work()
    runningJobs -= 1
    guard reads.count > start else { return (value, []) }
    if let input = input() { reads.append(input) }
    // Each job would otherwise keep a buffer as large as the longest job needed.
    let own = reads[start...].compacted
    reads.removeLast(own.count)
    return (value, own)
  }

  func noteRead(_ signal: @autoclosure () -> Signal) {
    if let successor { return successor.noteRead(signal()) }
    if runningJobs > 0 { reads.append(signal()) }
  }

  func noteChange(_ signal: Signal) {
    if let successor { return successor.noteChange(signal) }
    prepareForChanges()
    var changed = [signal]
    while let next = changed.popLast() {
      for job in readers.removeAll(of: next) {
        for read in job.reads { readers.remove(job, from: read) }
        job.expire()
        if let result = job.result { changed.append(result) }
      }
    }
  }
}
