/// The jobs that have read each signal. Most signals have one, for which a set would take several times the memory.
struct Readers {
  private var first: [Signal: Job] = [:]
  private var others: [Signal: Set<Job>] = [:]

  mutating func add(_ job: Job, to signal: Signal) {
    guard let known = first[signal] else {
      first[signal] = job
      return
    }
    if known !== job { others[signal, default: []].insert(job) }
  }

  mutating func remove(_ job: Job, from signal: Signal) {
    if first[signal] === job {
      first[signal] = nil
      return
    }
    guard let place = others.index(forKey: signal) else { return }
    others.values[place].remove(job)
    if others.values[place].isEmpty { others.remove(at: place) }
  }

  mutating func removeAll(of signal: Signal) -> [Job] {
    var jobs = Array(others.removeValue(forKey: signal) ?? [])
    if let job = first.removeValue(forKey: signal) { jobs.append(job) }
    return jobs
  }
}
