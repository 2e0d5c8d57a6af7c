import Basics
import Platform

/// The files that a checkout tracks. Git is asked when the first question comes, which in most workspaces is never.
final class TrackedFiles {
  enum Entry { case file, folder, submodule }

  private let git: Git
  /// Git's index. Nil if it is not known where that is.
  let indexPath: AbsolutePath?
  private let ignoresCase: Bool
  private var stamp: Stamp?
  private var isLoaded = false
  private var entries: [String: Entry] = [:]
  private var leftOutEntries: [(path: WorkspacePath, entry: Entry)] = []
  /// Why files are lacking. Nil until a question has come.
  private(set) var failure: String?

  /// `top` is that of the checkout, and all paths start there.
  init(top: AbsolutePath, indexPath: AbsolutePath?, ignoresCase: Bool) {
    git = Git(in: top)
    self.indexPath = indexPath
    self.ignoresCase = ignoresCase
  }

  /// Whether an answer was given that may have changed since.
  var isOutdated: Bool { isLoaded && currentStamp != stamp }

  /// Nil if nothing is tracked there.
  func entry(at path: WorkspacePath) -> Entry? {
    load()
    return entries[key(path)]
  }

  /// The files and submodules that a sparse checkout leaves out, in the order of their paths.
  var leftOut: [(path: WorkspacePath, entry: Entry)] {
    load()
    return leftOutEntries
  }

  /// Forgets the answers if they may have changed.
  func refresh() {
    guard isOutdated || failure != nil else { return }
    isLoaded = false
    failure = nil
    entries = [:]
    leftOutEntries = []
  }

  private var currentStamp: Stamp? { indexPath.flatMap { FileSystem.stamp(of: $0, followingLink: true) } }

  private func key(_ path: WorkspacePath) -> String { ignoresCase ? path.text.diskKey : path.text }

  private func load() {
    guard !isLoaded else { return }
    isLoaded = true
    stamp = currentStamp
    do {
      let listing = try git.output(of: git.start(["ls-files", "-z", "-t", "--stage"], mayFetch: false))
      for record in listing.split(separator: 0) { add(String(utf8: record)) }
    } catch {
      failure = error.message
    }
  }

  /// A record is `TAG MODE ID STAGE`, a tab and the path. The tag `S` marks what is left out.
  private func add(_ record: String) {
    guard let (description, name) = record.cut(atFirst: "\t") else { return }
    let path = WorkspacePath(name)
    let entry: Entry = description.dropFirst("S ".count).hasPrefix(GitMode.submodule.rawValue) ? .submodule : .file
    entries[key(path)] = entry
    if description.hasPrefix("S") { leftOutEntries.append((path, entry)) }
    var folder = path.parentFolder
    while entries.updateValue(.folder, forKey: key(folder)) == nil, !folder.isRoot { folder = folder.parentFolder }
  }
}
