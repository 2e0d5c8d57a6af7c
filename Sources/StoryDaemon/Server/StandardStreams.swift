import Basics
import Platform
import StoryProtocol

/// Serves on standard input and output until the client leaves, and returns the exit status.
package func serveOnStandardStreams(_ defaults: ServerDefaults) -> Int32 {
  System.ignoreClosedPipes()
  // A stray print from any library would break the framing.
  let output = System.reserveOutput()
  var isOutputClosed = false
  let server = Server(defaults) { message in
    do {
      try System.write(framed(message.body), to: output)
    } catch {
      isOutputClosed = true
    }
  }
  var inbox = Inbox()
  while true {
    let watched = server.descriptors + (inbox.isClosed ? [] : [System.input])
    let ready = System.wait(for: watched, until: inbox.isEmpty ? server.deadline : 0)
    // All waiting input is read before each request, so that a cancellation can overtake it.
    if ready.contains(System.input) { inbox.add(System.read(from: System.input)) }
    if ready.contains(where: { $0 != System.input }) { server.handle(.watcherIsReady) }
    if let event = inbox.next() { server.handle(event) }
    if inbox.isEmpty, server.exitStatus == nil { server.handle(.timeHasPassed(until: System.now)) }
    if isOutputClosed { server.handle(.inputEnded) }
    if let status = server.exitStatus {
      if let fault = inbox.fault { try? System.write(Array("stories-lsp: \(fault)\n".utf8), to: System.errors) }
      return status
    }
  }
}
