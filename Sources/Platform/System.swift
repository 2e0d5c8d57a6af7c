import Basics

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// A failed system call, in words that fit after a file's name.
package struct SystemError: Error, Equatable, CustomStringConvertible {
  package let code: Int32
  package let description: String

  package init(_ code: Int32 = errno, _ description: String? = nil) {
    self.code = code
    self.description = description ?? String(cString: strerror(code)).firstLowercased
  }

  package static var absence: SystemError { SystemError(ENOENT) }

  /// For a source of files that is not the system.
  package static func other(_ description: String) -> SystemError { SystemError(EIO, description) }

  package var isAbsence: Bool { code == ENOENT || code == ENOTDIR }
}

/// The process and its standard streams.
package enum System {
  package static let input = STDIN_FILENO
  package static let output = STDOUT_FILENO
  package static let errors = STDERR_FILENO
  /// The size of a pipe's buffer.
  private static let readSize = 64 << 10
  private static let noTimeout: Int32 = -1
  /// The most that every release of macOS grants.
  private static let wantedOpenFiles: rlim_t = 10_240

  package static func environment(_ name: String) -> String? { getenv(name).flatMap { String(cString: $0).nonEmpty } }

  /// The shell's spelling where it is true, so that paths through a symbolic link come back as they were typed.
  package static var workingFolder: AbsolutePath {
    let real = FileSystem.realPath(".") ?? "/"
    guard let typed = environment("PWD"), typed.hasPrefix("/") else { return real }
    return FileSystem.realPath(AbsolutePath(typed)) == real ? AbsolutePath(typed) : real
  }

  /// Where files that can be made again may be kept, the best place first.
  package static var cacheFolders: [AbsolutePath] {
    #if canImport(Darwin)
      let inHome = "/Library/Caches"
    #else
      let inHome = "/.cache"
    #endif
    let usual = environment("HOME").map { $0 + inHome }
    let candidates = [environment("XDG_CACHE_HOME") ?? usual, environment("TMPDIR"), "/tmp"].compactMap { $0 }
    return candidates.filter { $0.hasPrefix("/") }.map { AbsolutePath($0) }
  }

  /// The program that opens a file as a double click would.
  package static var opener: String {
    #if canImport(Darwin)
      "open"
    #else
      "xdg-open"
    #endif
  }

  package static func isTerminal(_ descriptor: Int32) -> Bool { isatty(descriptor) == 1 }

  /// In characters. Nil for what is no terminal, or does not say.
  package static func width(ofTerminal descriptor: Int32) -> Int? {
    var size = winsize()
    return ioctl(descriptor, UInt(TIOCGWINSZ), &size) == 0 && size.ws_col > 0 ? Int(size.ws_col) : nil
  }

  package static func quit(_ status: Int32) -> Never { _exit(status) }

  package static func ignoreClosedPipes() { signal(SIGPIPE, SIG_IGN) }

  /// A Mac's shell allows 256 open files, and lets a program ask for more.
  package static func raiseOpenFileLimit() {
    #if canImport(Darwin)
      let resource = RLIMIT_NOFILE
    #else
      let resource = __rlimit_resource_t(RLIMIT_NOFILE.rawValue)
    #endif
    var limit = rlimit()
    guard getrlimit(resource, &limit) == 0, limit.rlim_cur < wantedOpenFiles else { return }
    limit.rlim_cur = min(limit.rlim_max, wantedOpenFiles)
    setrlimit(resource, &limit)
  }

  package static var processID: Int { Int(getpid()) }

  package static func isRunning(_ process: Int) -> Bool { kill(pid_t(clamping: process), 0) == 0 || errno != ESRCH }

  /// Milliseconds on a clock that never goes back.
  package static var now: Int { nanoseconds(CLOCK_MONOTONIC) / nanosecondsPerMillisecond }

  /// The microseconds of processor time that this thread has used.
  package static var threadTime: Int { nanoseconds(CLOCK_THREAD_CPUTIME_ID) / nanosecondsPerMicrosecond }

  package static var wallClockNanoseconds: Int { nanoseconds(CLOCK_REALTIME) }

  private static func nanoseconds(_ clock: clockid_t) -> Int {
    var time = timespec()
    clock_gettime(clock, &time)
    return time.nanoseconds
  }

  /// Returns a private copy of standard output and points the public one at standard error.
  package static func reserveOutput() -> Int32 {
    let copy = dup(output)
    dup2(errors, output)
    return copy
  }

  package static func write(_ bytes: [UInt8], to descriptor: Int32) throws(SystemError) {
    var offset = 0
    while offset < bytes.count {
      let written = bytes[offset...].withUnsafeBytes { writeBytes(descriptor, $0.baseAddress, $0.count) }
      if written >= 0 {
        offset += written
      } else if errno == EAGAIN {
        var request = pollfd(fd: descriptor, events: Int16(POLLOUT), revents: 0)
        poll(&request, 1, noTimeout)
      } else if errno != EINTR {
        throw SystemError()
      }
    }
  }

  /// What one read gives: nothing if it would block, nil at the end.
  package static func read(from descriptor: Int32) -> [UInt8]? {
    var isOver = false
    let bytes = [UInt8](unsafeUninitializedCapacity: readSize) { buffer, count in
      let result = readBytes(descriptor, buffer.baseAddress, readSize)
      let hasFailed = result < 0 && errno != EINTR && errno != EAGAIN
      isOver = result == 0 || hasFailed
      count = max(result, 0)
    }
    return isOver ? nil : bytes
  }

  /// Waits until a descriptor can be read, `output` can be written or `deadline` passes. Returns those that can.
  package static func wait(for descriptors: [Int32], orRoomIn output: Int32? = nil, until deadline: Int?) -> [Int32] {
    var requests = descriptors.map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
    if let output { requests.append(pollfd(fd: output, events: Int16(POLLOUT), revents: 0)) }
    let timeout = deadline.map { Int32(clamping: max(0, $0 - now)) } ?? noTimeout
    poll(&requests, nfds_t(requests.count), timeout)
    return requests.filter { $0.revents != 0 }.map(\.fd)
  }
}

let nanosecondsPerMicrosecond = 1000
let nanosecondsPerMillisecond = 1_000_000
let nanosecondsPerSecond = 1_000_000_000

extension timespec {
  var nanoseconds: Int { tv_sec &* nanosecondsPerSecond &+ tv_nsec }
}

// Inside a type that has its own `read` and `write`, the C functions can only be named with their platform's module.
func readBytes(_ descriptor: Int32, _ buffer: UnsafeMutableRawPointer?, _ count: Int) -> Int {
  read(descriptor, buffer, count)
}

func writeBytes(_ descriptor: Int32, _ buffer: UnsafeRawPointer?, _ count: Int) -> Int {
  write(descriptor, buffer, count)
}
