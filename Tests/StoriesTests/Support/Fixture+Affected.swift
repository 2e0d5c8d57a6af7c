import Basics
import StoryProtocol
import Testing

extension Fixture {
  /// A committed project with one pictured test for each name, which draws that code.
  convenience init(_ files: String, drawing tests: KeyValuePairs<String, String>) throws {
    let sources = tests.map { name, code in
      """
      //- Tests/ShopTests/\(name)Tests.swift
      import XCTest
      final class \(name)Tests: XCTestCase { func testLook() { assertSnapshot(of: \(code), as: .image) } }
      //- Tests/ShopTests/__Snapshots__/\(name)Tests/testLook.1.png
      """
    }
    try self.init(([files] + sources).joined(separator: "\n"))
    try commit()
  }

  /// Replaces text in a file, on the disk.
  func change(_ path: String, _ old: String, to new: String) throws {
    let text = try read(path)
    try #require(text.includes(old))
    try write(Array(text.replacingAll(old, with: new).utf8), to: path)
  }

  func affected(of subjects: String...) throws -> AffectedRequest.Result {
    try request("stories/sync")
    return try ask(AffectedRequest(of: subjects))
  }
}

extension AffectedRequest.Result {
  /// The components of its stories, or `all` with the file that cannot be traced.
  var components: [String] {
    everything.map { ["all", $0.path] } ?? stories.map { $0.title.pieces("/")[0] }.sorted()
  }
}
