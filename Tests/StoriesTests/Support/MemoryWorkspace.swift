import Basics
import StoryProtocol

@testable import Platform
@testable import SourceModel
@testable import StoryDaemon
@testable import StoryIndex
@testable import StoryWorkspace

/// A whole workspace in memory, from its files to the daemon's answers. The fuzzer compiles this file too.
struct MemoryWorkspace {
  let analysis: Analysis

  init(files: [WorkspacePath: [UInt8]]) {
    let source = MemorySource(files: files)
    let options = WorkspaceOptions(unit: .utf16, settingsPath: nil, watch: nil)
    let indexer = Indexer(source, idPrefix: "", options: options) { _, _ in }
    indexer.readSettings()
    var scope = Scope(ScopeRules(indexer.facts.environment.settings))
    var found: [FoundFile] = []
    scope.walk(source, willList: { _ in }, didFind: { found += $0 })
    indexer.extract(indexer.replaceFiles(with: found).map(\.path))
    indexer.setScope(scope)
    // No file can lie under this root, so nothing on the disk is read.
    analysis = Analysis(indexer, base: DiskFolder("/dev/null"), isFolder: true, watcherName: "off")
  }

  /// A line `//- path` starts each file.
  init(archive: [UInt8]) {
    var files: [WorkspacePath: [UInt8]] = [:]
    for section in archive.split(separator: Array("\n//- ".utf8)) {
      let line = section.prefix { !$0.isASCII("\n") }
      let names = String(utf8: line).pieces("/").filter { $0 != "." && $0 != ".." }
      guard !names.isEmpty else { continue }
      files[WorkspacePath(names.joined(separator: "/"))] = Array(section.dropFirst(line.count + 1))
    }
    self.init(files: files)
  }

  /// The findings and the stories as JSON, and a hover with the pictures and the text of each story.
  func answers() -> [String] {
    var answers = analysis.findings().map { analysis.info($0).json.encodedText() }
    for found in analysis.own(analysis.index.stories) {
      answers.append(found.info.json.encodedText())
      answers += found.story.snapshots.map { analysis.info($0).json.encodedText() }
      answers += [true, false].compactMap { hover(on: found.story, withImages: $0) }
    }
    return answers
  }

  private func hover(on story: Story, withImages: Bool) -> String? {
    guard let request = try? InitializeRequest(["initializationOptions": ["hoverImages": withImages.json]]) else {
      return nil
    }
    let client = ClientProfile(request, defaults: ServerDefaults())
    var page = HoverPage(client: client, imageCache: ImageCache(folders: []))
    let details = analysis.details(of: story)
    page.markup.line(.strong(story.title))
    page.pictures(story.snapshots.map { HoverPage.Picture(label: $0.label, workspace: analysis, path: $0.path) })
    page.markup.prose(details?.documentation ?? "")
    page.markup.swift(details?.snippet ?? "", lineLimit: Markup.longSnippet)
    return page.markup.text
  }
}

extension String {
  /// Tabs and line feeds aside.
  var holdsControlCode: Bool {
    unicodeScalars.contains { $0.properties.generalCategory == .control && $0 != "\n" && $0 != "\t" }
  }
}

private struct MemorySource: FileSource {
  let files: [WorkspacePath: [UInt8]]

  func entries(of folder: WorkspacePath) -> [FileSystem.Entry] {
    let names = files.keys.compactMap { $0.relative(to: folder)?.names.first }.uniqued().sorted()
    return names.map { FileSystem.Entry(name: $0, type: files[folder.appendingPath($0)] == nil ? .folder : .file) }
  }

  func stamp(of path: WorkspacePath) -> Stamp? {
    files[path].map { Stamp(type: .file, size: $0.count, modified: 1, changed: 1, inode: 1) }
  }

  func read(_ path: WorkspacePath, limit: Int) throws(SystemError) -> FileSystem.Contents {
    let noSuchFile: Int32 = 2
    guard let bytes = files[path], let stamp = stamp(of: path) else { throw SystemError(noSuchFile) }
    return FileSystem.Contents(bytes: bytes, stamp: stamp)
  }

  func readSettings(_ path: WorkspacePath, limit: Int) throws(SystemError) -> [UInt8] {
    try read(path, limit: limit).bytes
  }

  func readEnds(of path: WorkspacePath, head: Int, tail: Int) throws(SystemError) -> FileSystem.Ends {
    let bytes = try read(path, limit: .max).bytes
    return FileSystem.Ends(head: Array(bytes.prefix(head)), tail: Array(bytes.suffix(tail)))
  }

  func outsideTarget(ofLink path: WorkspacePath) -> FileType? { nil }
}
