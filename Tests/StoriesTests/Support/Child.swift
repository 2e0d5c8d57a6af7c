import Basics
import Foundation
import StoryProtocol
import Threads

@testable import Platform

/// The built executable, over real pipes.
final class Child: Transport {
  static let executable = projectRoot + "/.build/debug/stories-lsp"

  private let process = Process()
  private let input: Foundation.Pipe
  private let output: Foundation.Pipe
  private let errors: Foundation.Pipe
  private var reader = FrameReader()
  private var frames: [FrameReader.Frame] = []

  convenience init(_ arguments: String...) throws { try self.init(executable: Self.executable, arguments) }

  init(executable: String, _ arguments: [String]) throws {
    signal(SIGPIPE, SIG_IGN)
    // Foundation's pipes are inherited. A `git` that another test starts now would hold them open for as long as it runs.
    ChildProcess.startLock.lock()
    defer { ChildProcess.startLock.unlock() }
    input = Foundation.Pipe()
    output = Foundation.Pipe()
    errors = Foundation.Pipe()
    process.executableURL = URL(fileURLWithPath: executable)
    process.arguments = arguments
    process.standardInput = input
    process.standardOutput = output
    process.standardError = errors
    try process.run()
  }

  deinit { if process.isRunning { kill(process.processIdentifier, SIGKILL) } }

  func write(_ bytes: some Sequence<UInt8>) { try? input.fileHandleForWriting.write(contentsOf: Data(bytes)) }

  func send(_ message: Message) { write(framed(message.body)) }

  /// Gives up after a minute, so that a hang fails the test instead of the run.
  func receive() -> Message? {
    while frames.isEmpty {
      var request = pollfd(fd: output.fileHandleForReading.fileDescriptor, events: Int16(POLLIN), revents: 0)
      guard poll(&request, 1, 60_000) != 0 else { return nil }
      let data = output.fileHandleForReading.availableData
      guard !data.isEmpty else { return nil }
      frames = reader.frames(adding: Array(data))
    }
    guard case .body(let body) = frames.removeFirst() else { return nil }
    return Message(parsing: body)
  }

  var processID: Int { Int(process.processIdentifier) }

  var hasEnded: Bool { !process.isRunning }

  func closeInput() { try? input.fileHandleForWriting.close() }

  func finish() -> (status: Int32, output: String, errors: String) {
    let text = { (pipe: Foundation.Pipe) in String(utf8: pipe.fileHandleForReading.readDataToEndOfFile()) }
    let output = text(output)
    let errors = text(errors)
    process.waitUntilExit()
    return (process.terminationStatus, output, errors)
  }
}

/// Waits for another process to do something, for up to a minute.
func eventually(_ isDone: () -> Bool) -> Bool {
  for _ in 0..<6000 {
    if isDone() { return true }
    usleep(10_000)
  }
  return false
}
