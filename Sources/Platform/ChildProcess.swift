import Basics
import Threads

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Another program, started without a shell, with pipes to its standard streams. One thread uses it at a time.
package final class ChildProcess: @unchecked Sendable {
  /// A child that started between `pipe` and `fcntl` would hold another's pipe open.
  static let startLock = Lock()
  /// Enough for any message that a person would read.
  private static let errorsLimit = 16 << 10

  private let id: pid_t
  private let input: Int32
  private let output: Int32
  private var errorStream: Int32?
  /// This has the read end of the input too, so that writing to a child that has died raises no signal.
  private let descriptors: [Int32]
  private var errorBytes: [UInt8] = []
  /// As `waitpid` gave it. Nil while it may still run.
  private var status: Int32?

  /// `environment` changes ours: nil removes a variable. The program is sought on the `PATH`.
  package init(_ program: String, _ arguments: [String], environment: [String: String?] = [:]) throws(SystemError) {
    Self.startLock.lock()
    defer { Self.startLock.unlock() }
    let streams = try Self.makeStreams()
    let childEnds = [streams[0].readEnd, streams[1].writeEnd, streams[2].writeEnd]
    let ownEnds = [streams[0].readEnd, streams[0].writeEnd, streams[1].readEnd, streams[2].readEnd]
    defer { for end in childEnds.dropFirst() { close(end) } }
    do {
      id = try Self.spawn([program] + arguments, variables: Self.variables(with: environment), streams: childEnds)
    } catch {
      for end in ownEnds { close(end) }
      throw error
    }
    input = streams[0].writeEnd
    output = streams[1].readEnd
    errorStream = streams[2].readEnd
    descriptors = ownEnds
  }

  deinit {
    for descriptor in descriptors { close(descriptor) }
    guard status == nil else { return }
    kill(id, SIGKILL)
    _ = waitForSuccess()
  }

  /// Starts a program that is never waited for. It outlives this process, and a Ctrl-C does not reach it.
  package static func launch(_ program: String, _ arguments: [String]) throws(SystemError) {
    startLock.lock()
    defer { startLock.unlock() }
    let nowhere = open("/dev/null", O_RDWR | O_CLOEXEC)
    guard nowhere >= 0 else { throw SystemError() }
    defer { close(nowhere) }
    let streams = [nowhere, nowhere, nowhere]
    _ = try spawn([program] + arguments, variables: variables(with: [:]), streams: streams, inOwnGroup: true)
  }

  /// What it has written to standard error so far.
  package var errors: String { String(utf8: errorBytes) }

  /// Whether it has ended by itself, and not by a signal.
  package var hasExited: Bool {
    let signalBits: Int32 = 0x7F
    return status.map { $0 & signalBits == 0 } == true
  }

  /// For a short request that the child will read.
  package func write(_ bytes: [UInt8]) throws(SystemError) { try System.write(bytes, to: input) }

  /// Waits for more of its output. Nil at the end.
  package func read() -> [UInt8]? {
    while let errorStream {
      let ready = System.wait(for: [output, errorStream], until: nil)
      if ready.contains(errorStream) { readErrors(from: errorStream) }
      if ready.contains(output) { break }
    }
    return System.read(from: output)
  }

  /// Waits for it to end. Returns all of its output, or nil if it failed.
  package func finish() -> [UInt8]? {
    var bytes: [UInt8] = []
    while let more = read() { bytes += more }
    while let errorStream { readErrors(from: errorStream) }
    return waitForSuccess() ? bytes : nil
  }

  private func readErrors(from descriptor: Int32) {
    guard let bytes = System.read(from: descriptor) else {
      errorStream = nil
      return
    }
    if errorBytes.count < Self.errorsLimit { errorBytes += bytes }
  }

  private func waitForSuccess() -> Bool {
    var status: Int32 = 0
    while waitpid(id, &status, 0) < 0, errno == EINTR {}
    self.status = status
    return status == 0
  }

  /// For input, output and errors.
  private static func makeStreams() throws(SystemError) -> [Pipe] {
    let streamCount = 3
    var streams: [Pipe] = []
    do throws(SystemError) {
      for _ in 0..<streamCount { streams.append(try Pipe()) }
    } catch {
      for end in streams.flatMap({ [$0.readEnd, $0.writeEnd] }) { close(end) }
      throw error
    }
    return streams
  }

  private static func variables(with changes: [String: String?]) -> [String] {
    var variables = changes.compactMap { name, value in value.map { "\(name)=\($0)" } }
    var entry = environ
    while let text = entry.pointee.map({ String(cString: $0) }) {
      if changes.index(forKey: text.cut(atFirst: "=")?.before ?? text) == nil { variables.append(text) }
      entry += 1
    }
    return variables
  }

  /// `streams` become the child's input, output and errors.
  private static func spawn(_ words: [String], variables: [String], streams: [Int32], inOwnGroup: Bool = false)
    throws(SystemError) -> pid_t
  {
    #if canImport(Darwin)
      var actions: posix_spawn_file_actions_t?
      var attributes: posix_spawnattr_t?
    #else
      var actions = posix_spawn_file_actions_t()
      var attributes = posix_spawnattr_t()
    #endif
    posix_spawnattr_init(&attributes)
    defer { posix_spawnattr_destroy(&attributes) }
    if inOwnGroup { posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETPGROUP)) }
    posix_spawn_file_actions_init(&actions)
    defer { posix_spawn_file_actions_destroy(&actions) }
    for (number, stream) in streams.enumerated() { posix_spawn_file_actions_adddup2(&actions, stream, Int32(number)) }
    let argumentList = words.map { strdup($0) }
    let variableList = variables.map { strdup($0) }
    defer { for text in argumentList + variableList { free(text) } }
    var id: pid_t = 0
    let code = posix_spawnp(&id, words[0], &actions, &attributes, argumentList + [nil], variableList + [nil])
    guard code == 0 else { throw SystemError(code) }
    return id
  }
}
