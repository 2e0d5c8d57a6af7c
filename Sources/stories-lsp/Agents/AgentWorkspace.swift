import Basics
import Platform
import StoryProtocol

/// The connection that all calls share, so that the index stays warm.
final class AgentWorkspace {
  private let invocation: Invocation
  private var kept: (connection: Connection, isToldOfChanges: Bool)?

  init(_ invocation: Invocation) { self.invocation = invocation }

  /// As of now: an agent asks right after it has written a file.
  func connection() throws -> Connection {
    if let kept, !kept.isToldOfChanges { try kept.connection.client.send(SyncRequest()) }
    let connection = try kept?.connection ?? connect()
    let findings = try connection.client.send(CheckSettingsRequest()).findings
    // With bad settings, answers would come from rules that the team did not choose.
    guard let bad = findings.first(where: { $0.code == FindingInfo.invalidSettingsCode }) else { return connection }
    throw Failure.usage("\(connection.paths.place(bad.location)): \(bad.message)")
  }

  private func connect() throws -> Connection {
    let connection = try Connection(invocation, watches: true, reportsSettings: true)
    kept = (connection, try connection.status().watcher == .inotify)
    return connection
  }
}
