import Threads

#if canImport(Darwin)
  import Darwin
#else
  import Glibc
#endif

/// Writes to a pipe without waiting for its reader. What does not fit is kept until the next `write` or `flush`.
///
/// Any thread may write: `lock` guards all that can change.
package final class QueuedOutput: @unchecked Sendable {
  package enum State: Equatable {
    /// All has been written.
    case idle
    /// The reader has taken nothing since this time, and more is waiting.
    case blocked(since: Int)
    /// The reader is gone.
    case closed
  }

  package let descriptor: Int32
  private let originalFlags: Int32
  private let lock = Lock()
  private var waiting: ArraySlice<UInt8> = []
  private var current = State.idle

  package init(_ descriptor: Int32) {
    self.descriptor = descriptor
    originalFlags = fcntl(descriptor, F_GETFL, 0)
    // A terminal shares its flags with the shell, which Ctrl-C would leave with ours.
    if !System.isTerminal(descriptor) { setFlags(originalFlags | O_NONBLOCK) }
  }

  package var state: State { lock.holding { current } }

  package func write(_ bytes: [UInt8]) {
    lock.holding {
      guard current != .closed else { return }
      if waiting.isEmpty {
        waiting = bytes[...]
      } else {
        waiting += bytes
      }
      writeWhatFits()
    }
  }

  package func flush() { lock.holding(writeWhatFits) }

  /// Drops what is waiting, and leaves the pipe as it was found, for any other process that writes to it.
  package func close() {
    lock.holding {
      waiting = []
      current = .closed
      setFlags(originalFlags)
    }
  }

  private func setFlags(_ flags: Int32) { _ = fcntl(descriptor, F_SETFL, flags) }

  private func writeWhatFits() {
    while !waiting.isEmpty {
      let written = waiting.withUnsafeBytes { writeBytes(descriptor, $0.baseAddress, $0.count) }
      if written >= 0 {
        waiting = waiting.dropFirst(written)
        current = .idle
      } else if errno == EAGAIN {
        if current == .idle { current = .blocked(since: System.now) }
        return
      } else if errno != EINTR {
        current = .closed
        break
      }
    }
    // A slice keeps its whole storage alive.
    waiting = []
  }
}
