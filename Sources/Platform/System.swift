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

  package var isAbsence: Bool { code == ENOENT || code == ENOTDIR }
}

/// The process and its standard streams.
package enum System {
  package static let (input, output, errors) = (STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO)

  package static func environment(_ name: String) -> String? { getenv(name).flatMap { String(cString: $0).nonEmpty } }

  /// The shell's spelling where it is true, so that paths through a symbolic link come back as they were typed.
  package static var workingFolder: String {
    let real = FileSystem.realPath(".") ?? "/"
    return environment("PWD").flatMap { $0.hasPrefix("/") && FileSystem.realPath($0) == real ? $0 : nil } ?? real
  }

  package static func isTerminal(_ descriptor: Int32) -> Bool { isatty(descriptor) == 1 }

  package static func quit(_ status: Int32) -> Never { _exit(status) }

  package static func ignoreClosedPipes() { signal(SIGPIPE, SIG_IGN) }

  package static var processID: Int { Int(getpid()) }

  package static func isRunning(_ process: Int) -> Bool { kill(pid_t(clamping: process), 0) == 0 || errno != ESRCH }

  /// Milliseconds on a clock that never goes back.
  package static var now: Int { nanoseconds(CLOCK_MONOTONIC) / 1_000_000 }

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
        poll(&request, 1, -1)
      } else if errno != EINTR {
        throw SystemError()
      }
    }
  }

  /// What one read gives: nothing if it would block, nil at the end.
  package static func read(from descriptor: Int32) -> [UInt8]? {
    var isOver = false
    let bytes = [UInt8](unsafeUninitializedCapacity: 1 << 16) { buffer, count in
      let result = readBytes(descriptor, buffer.baseAddress, 1 << 16)
      isOver = result == 0 || result < 0 && errno != EINTR && errno != EAGAIN
      count = max(result, 0)
    }
    return isOver ? nil : bytes
  }

  /// Waits until a descriptor can be read or `deadline` passes, and returns those that can.
  package static func wait(for descriptors: [Int32], until deadline: Int?) -> [Int32] {
    var requests = descriptors.map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
    poll(&requests, nfds_t(requests.count), deadline.map { Int32(clamping: max(0, $0 - now)) } ?? -1)
    return requests.filter { $0.revents != 0 }.map(\.fd)
  }
}

extension timespec {
  var nanoseconds: Int { tv_sec &* 1_000_000_000 &+ tv_nsec }
}

// Inside a type that has its own `read` and `write`, the C functions can only be named with their platform's module.
func readBytes(_ descriptor: Int32, _ buffer: UnsafeMutableRawPointer?, _ count: Int) -> Int {
  read(descriptor, buffer, count)
}

private func writeBytes(_ descriptor: Int32, _ buffer: UnsafeRawPointer?, _ count: Int) -> Int {
  write(descriptor, buffer, count)
}
