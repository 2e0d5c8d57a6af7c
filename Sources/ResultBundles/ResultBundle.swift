import Basics
import Platform

/// The folder that `xcodebuild` leaves after a run of tests, usually named `.xcresult`.
package struct ResultBundle: Sendable {
  /// One run of one test. Repetitions and arguments repeat its identifier.
  package struct Test: Sendable {
    /// Such as `TagTests/testSoldOut()`.
    package let identifier: String
    package let hasFailed: Bool
    let summaryID: String?
  }

  /// The list of some 100,000 tests fits.
  static let objectLimit = 64 << 20
  /// That of Xcode 11 and later.
  private static let format = "3"
  private static let backend = "fileBacked2"
  private static let objectPrefix = "data."

  package let folder: AbsolutePath
  private let rootID: String

  /// By its content, since a downloaded artifact has lost its extension.
  package static func isBundle(_ folder: AbsolutePath) -> Bool {
    let objects = (try? FileSystem.entries(of: folder.appendingPath("Data"))) ?? []
    return folder.fileExtension == "xcresult" && !objects.isEmpty
      || objects.contains { $0.name.hasPrefix(objectPrefix + "0~") }
  }

  package init(at folder: AbsolutePath) throws(UnreadableBundle) {
    self.folder = folder
    guard let file = try? FileSystem.read(folder.appendingPath("Info.plist")) else {
      throw UnreadableBundle("its Info.plist cannot be read, as after a run that was stopped; run the tests again")
    }
    let list = String(utf8: decodedText(file.bytes) ?? [])
    func value(_ key: String) -> String? {
      list.cut(atFirst: "<key>\(key)</key>")?.after.cut(atFirst: ">")?.after.cut(atFirst: "<")?.before.trimmed
    }
    guard value("major") == Self.format, value("backend") == Self.backend, let hash = value("hash") else {
      throw UnreadableBundle(
        "only format \(Self.format) with the storage `\(Self.backend)` is known, and its Info.plist names no such thing; "
          + "set `TEST_RUNNER_SNAPSHOT_ARTIFACTS` or `TEST_RUNNER_IMAGE_DIFF_DIR`, and name that folder")
    }
    guard FileSystem.stamp(of: folder.appendingPath("Data"))?.type == .folder else {
      throw UnreadableBundle("its `Data` is a symbolic link; put the real files there")
    }
    rootID = hash
  }

  /// An action whose tests cannot be read is told in `faults`.
  package func tests(faults: inout [UnreadableBundle]) throws(UnreadableBundle) -> [Test] {
    var tests: [Test] = []
    for id in try object(rootID)["actions"].elements.compactMap({ $0["actionResult"]["testsRef"]["id"].text }).uniqued()
    {
      do {
        let targets = try object(id)["summaries"].elements.flatMap { $0["testableSummaries"].elements }
        tests += targets.flatMap { $0["tests"].elements }.flatMap(Self.tests(in:))
      } catch {
        faults.append(error)
      }
    }
    return tests
  }

  private static func tests(in node: BundleObject) -> [Test] {
    guard let status = node["testStatus"].text else { return node["subtests"].elements.flatMap(tests(in:)) }
    let identifier = node["identifier"].text ?? ""
    return [Test(identifier: identifier, hasFailed: status == "Failure", summaryID: node["summaryRef"]["id"].text)]
  }

  package func record(of test: Test) throws(UnreadableBundle) -> TestRecord {
    TestRecord(try test.summaryID.map { id throws(UnreadableBundle) in try object(id) })
  }

  private func object(_ id: String) throws(UnreadableBundle) -> BundleObject {
    try BundleObject(parsing: Self.read(file(of: id), limit: Self.objectLimit).bytes)
  }

  private func file(of id: String) -> AbsolutePath {
    // An id comes from the bundle, and must not lead out of it.
    folder.appendingPath("Data/" + Self.objectPrefix + id.replacingAll("/", with: "_").replacingAll("\0", with: "_"))
  }

  private static func read(_ file: AbsolutePath, limit: Int) throws(UnreadableBundle) -> FileSystem.Contents {
    let stored: FileSystem.Contents
    do {
      stored = try FileSystem.read(file, limit: limit)
    } catch {
      let shortName = file.fileName.prefix(objectPrefix.count + 12)
      throw UnreadableBundle(
        error.isAbsence
          ? "the object `\(shortName)…` is missing; download the whole bundle"
          : "the object `\(shortName)…` cannot be read: \(error)")
    }
    return FileSystem.Contents(unchanging: try unpacked(stored.bytes, limit: limit), stamp: stored.stamp)
  }

  // MARK: Attachments as files

  /// The object's file, and below that the name that it stands for. Equal images share an object, so only both together
  /// tell one from another.
  package func path(of attachment: TestRecord.Attachment, named name: WorkspacePath) -> AbsolutePath {
    file(of: attachment.id).appendingPath(name)
  }

  /// Reads a file, or the attachment that `path(of:named:)` gave this path.
  package static func readImage(at path: AbsolutePath, limit: Int) throws(SystemError) -> FileSystem.Contents {
    let isObject = { (file: AbsolutePath) in
      file.fileName.hasPrefix(objectPrefix) && file.parentFolder.fileName == "Data"
        && FileSystem.stamp(of: file)?.type != .folder
    }
    guard let object = path.ancestors.last(where: isObject) else { return try FileSystem.read(path, limit: limit) }
    do {
      return try read(object, limit: limit)
    } catch {
      throw .other(error.reason)
    }
  }
}
