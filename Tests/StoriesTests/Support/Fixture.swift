import Basics
import Foundation
import StoryProtocol
import Testing

@testable import Platform
@testable import SourceModel
@testable import StoryDaemon
@testable import Storyboards
@testable import stories_lsp

/// A workspace on disk with a server on it, described by one string.
///
/// `//- path` starts a file; `{a,b}` in a path makes one for each; an image with no text is a small valid PNG;
/// `‸` marks a cursor.
final class Fixture: Transport {
  let root: String
  /// What the server sent unasked.
  var received: [(method: String, params: JSON)] = []
  private(set) var cursors: [(path: String, position: Position)] = []
  private(set) var capabilities = JSON.null
  private(set) lazy var server = Server { [unowned self] message in
    switch Message(parsing: message.body) {
    case .notification(let method, let params), .request(_, let method, let params): received.append((method, params))
    case let reply: replies.append(reply)
    }
  }
  private var replies: [Message] = []
  private var isStarted = false

  init(_ files: String = "") throws {
    let folder = AbsolutePath(FileManager.default.temporaryDirectory.path).appendingPath("stories-\(UUID().uuidString)")
    try FileSystem.makeFolder(folder)
    root = (FileSystem.realPath(folder) ?? folder).text
    try write(files)
  }

  deinit { try? FileManager.default.removeItem(atPath: root) }

  // MARK: Files

  func write(_ files: String) throws {
    for section in ("\n" + files).components(separatedBy: "\n//- ").dropFirst() {
      let (pattern, marked) = section.cut(atFirst: "\n") ?? (section, "")
      var text = marked
      while let (before, after) = text.cut(atFirst: "‸") {
        cursors.append((pattern, Position(line: before.lines.count - 1, character: before.lines.last!.utf16.count)))
        text = before + after
      }
      for path in expandingBraces(pattern) {
        try write(path.hasSuffix(".png") && text.trimmed.isEmpty ? png() : Array((text + "\n").utf8), to: path)
      }
    }
  }

  func write(_ bytes: [UInt8], to path: String) throws {
    try FileSystem.makeFolder(location(path).parentFolder)
    // Foundation would decompose the name on some systems.
    let file = try #require(fopen(absolute(path), "w"))
    fwrite(bytes, 1, bytes.count, file)
    fclose(file)
  }

  func read(_ path: String) throws -> String { String(utf8: try FileSystem.read(location(path)).bytes) }

  /// Each file with its bytes, and each folder with nil.
  func everything() throws -> [String: [UInt8]?] {
    let paths = try FileManager.default.subpathsOfDirectory(atPath: root)
    return Dictionary(uniqueKeysWithValues: paths.map { ($0, try? FileSystem.read(location($0)).bytes) })
  }

  /// By size, since permissions do not stop the root user.
  func makeUnreadable(_ path: String) throws {
    try write([], to: path)
    #expect(truncate(absolute(path), off_t(Document.sizeLimit + 1)) == 0)
  }

  func exists(_ path: String) -> Bool { FileSystem.stamp(of: location(path)) != nil }

  func remove(_ path: String) throws { try FileManager.default.removeItem(atPath: absolute(path)) }

  func move(_ path: String, to other: String) throws { try FileSystem.move(location(path), to: location(other)) }

  func link(_ path: String, to target: String) throws {
    try FileSystem.makeFolder(location(path).parentFolder)
    try FileManager.default.createSymbolicLink(atPath: absolute(path), withDestinationPath: target)
  }

  func location(_ path: String) -> AbsolutePath { AbsolutePath(root).appendingPath(path) }

  func absolute(_ path: String) -> String { location(path).text }

  func uri(_ path: String) -> String { path.includes(":") ? path : URI.file(absolute(path)) }

  // MARK: The server

  func send(_ message: Message) { server.handle(.message(Message(parsing: message.body))) }

  /// Waits for work off the loop, for up to a minute.
  func receive() -> Message? {
    while replies.isEmpty, server.isWorking, !System.wait(for: server.descriptors, until: System.now + 60_000).isEmpty {
      server.handle(.watcherIsReady)
    }
    return replies.isEmpty ? nil : replies.removeFirst()
  }

  @discardableResult
  func start(capabilities: JSON = [:], options: JSON = ["watch": "off"], roots: [String] = [""]) throws -> Fixture {
    isStarted = true
    let folders = JSON.array(roots.map { ["uri": uri($0).json, "name": $0.json] })
    let params: JSON = ["workspaceFolders": folders, "capabilities": capabilities, "initializationOptions": options]
    self.capabilities = try request("initialize", params)["capabilities"]
    try notify("initialized")
    return self
  }

  @discardableResult
  func request(_ method: String, _ params: JSON = [:]) throws -> JSON {
    if !isStarted { try start() }
    return try Client(self).request(method, params)
  }

  func ask<Asked: Request>(_ request: Asked) throws -> Asked.Result {
    if !isStarted { try start() }
    return try Client(self).send(request)
  }

  func notify(_ method: String, _ params: JSON = [:]) throws {
    if !isStarted { try start() }
    Client(self).notify(method, params)
  }

  func error(_ method: String, _ params: JSON = [:]) -> ResponseError? {
    do { try request(method, params) } catch { return error as? ResponseError }
    return nil
  }

  func open(_ path: String, _ text: String? = nil) throws {
    let language = path.hasSuffix(".swift") || path.hasPrefix("untitled:") ? "swift" : "other"
    let item: JSON = [
      "uri": uri(path).json, "languageId": language.json, "version": 1, "text": try (text ?? read(path)).json,
    ]
    try notify("textDocument/didOpen", ["textDocument": item])
  }

  func edit(_ path: String, _ start: (Int, Int), _ end: (Int, Int), _ text: String) throws {
    let range = LSPRange(
      start: Position(line: start.0, character: start.1), end: Position(line: end.0, character: end.1))
    try notify(
      "textDocument/didChange",
      ["textDocument": ["uri": uri(path).json], "contentChanges": [["range": range.json, "text": text.json]]])
  }

  func close(_ path: String) throws { try notify("textDocument/didClose", ["textDocument": ["uri": uri(path).json]]) }

  /// The answer at each `‸`.
  func atCursors(_ method: String) throws -> [JSON] {
    try cursors.map { try request(method, ["textDocument": ["uri": uri($0.path).json], "position": $0.position.json]) }
  }

  func hovers() throws -> [String?] { try atCursors("textDocument/hover").map { $0["contents"]["value"].string } }

  /// `path:line` of each location at each `‸`, with lines from 1.
  func jumps(_ method: String = "textDocument/definition") throws -> [[String]] {
    try atCursors(method).map { $0.elements.map(place) }
  }

  func place(_ location: JSON) -> String {
    "\(URI.path(of: location["uri"].text)?.withoutPrefix(root + "/") ?? "?"):\((location["range"]["start"]["line"].int ?? -1) + 1)"
  }

  func sent(_ method: String) -> [JSON] { received.filter { $0.method == method }.map(\.params) }

  // MARK: Answers

  func stories() throws -> [StoryInfo] { try ask(ListRequest()).stories }

  /// `Component/Name`, with `*` after a dynamic story.
  func titles() throws -> [String] { try stories().map { $0.title + ($0.isDynamic ? "*" : "") } }

  func show(_ story: String) throws -> StoryInfo { try ask(ShowRequest(story: story)) }

  /// `Component/Name: variant variant` for each story.
  func links() throws -> [String] {
    try stories().map { "\($0.title):" + $0.snapshots.map { " \($0.variant)" }.joined() }
  }

  func check() throws -> [FindingInfo] { try ask(CheckRequest()).findings }

  /// `code File.swift:line`, or `code image.png`.
  func findings() throws -> [String] {
    try check().map {
      "\($0.code) \($0.path.fileName)" + ($0.path.hasSuffix(".png") ? "" : ":\($0.location.range.start.line + 1)")
    }
  }

  func status() throws -> JSON { try request("stories/status")["folders"].elements[0] }

  /// Runs the command line in this process, from the root or from `folder`.
  @discardableResult
  func command(_ arguments: String..., in folder: String = "") -> (status: Int32, output: String, errors: String) {
    var output = [UInt8]()
    var errors = [UInt8]()
    let console = Console(workingFolder: location(folder), writeOutput: { output += $0 }, writeError: { errors += $0 })
    let status = run(arguments, console: console)
    return (status, String(utf8: output), String(utf8: errors))
  }
}

/// The parts of a PNG that are read, with `padding` bytes between them.
func png(width: Int = 240, height: Int = 102, padding: Int = 0, filler: UInt8 = 0) -> [UInt8] {
  let number = { (value: Int) in [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: value >> $0) } }
  let header = [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A] + number(13) + Array("IHDR".utf8)
  let body = number(width) + number(height) + [UInt8](repeating: filler, count: 9 + padding)
  return header + body + number(0) + Array("IEND".utf8) + number(0)
}

let lfsPointer = "version https://git-lfs.github.com/spec/v1\noid sha256:\(String(repeating: "a", count: 64))\nsize 9"

let projectRoot = #filePath.cut(atLast: "/Tests/")!.before

func projectFile(_ path: String) throws -> [UInt8] {
  try FileSystem.read(AbsolutePath(projectRoot).appendingPath(path)).bytes
}

/// SplitMix64, so that a failing property test fails again.
struct Seeded: RandomNumberGenerator {
  var state: UInt64

  init(_ seed: Int) { state = UInt64(seed) }

  mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    let mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    let remixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return remixed ^ remixed >> 31
  }
}
