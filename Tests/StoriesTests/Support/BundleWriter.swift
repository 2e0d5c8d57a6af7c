import Basics

/// Writes a result bundle as Xcode does, by code that shares nothing with the product's.
struct BundleWriter {
  struct Attachment {
    let name: String
    let bytes: [UInt8]
    var activity = "Attached Failure Diff"
    var second = 1
  }

  /// By path inside the bundle.
  private(set) var objects: [String: [UInt8]] = [:]
  private var tests: [String] = []

  mutating func add(
    _ identifier: String, failures: [(second: Int, message: String)], attachments: [Attachment],
    status: String = "Failure"
  ) {
    let activities = attachments.map { attachment in
      let record = Self.record([
        "name": Self.scalar(attachment.name), "timestamp": Self.time(attachment.second),
        "payloadRef": store(attachment.bytes),
      ])
      return Self.record(["title": Self.scalar(attachment.activity), "attachments": Self.array([record])])
    }
    let summary = Self.record([
      "activitySummaries": Self.array([Self.record(["subactivities": Self.array(activities)])]),
      "failureSummaries": Self.array(
        failures.map { Self.record(["message": Self.scalar($0.message), "timestamp": Self.time($0.second)]) }),
    ])
    tests.append(
      Self.record([
        "identifier": Self.scalar(identifier), "testStatus": Self.scalar(status),
        "summaryRef": store(Array(summary.utf8)),
      ]))
  }

  func files(major: Int = 3) -> [String: [UInt8]] {
    var copy = self
    let target = Self.record(["tests": Self.array([Self.record(["subtests": Self.array(tests)])])])
    let plan = Self.record(["summaries": Self.array([Self.record(["testableSummaries": Self.array([target])])])])
    let action = Self.record(["actionResult": Self.record(["testsRef": copy.store(Array(plan.utf8))])])
    let root = Array(Self.record(["actions": Self.array([action])]).utf8)
    _ = copy.store(root)
    let info = """
      <plist><dict><key>rootId</key><dict><key>hash</key>
      <string>\(Self.id(of: root))</string></dict><key>storage</key><dict><key>backend</key><string>fileBacked2</string></dict>
      <key>version</key><dict><key>major</key><integer>\(major)</integer></dict></dict></plist>
      """
    copy.objects["Info.plist"] = Array(info.utf8)
    return copy.objects
  }

  static func id(of bytes: [UInt8]) -> String { "0~" + fingerprint(bytes) }

  /// A zstd frame that states no size. Each block is some bytes as they are, or one byte many times.
  static func frame(_ blocks: [(bytes: [UInt8], repeats: Int?)]) -> [UInt8] {
    var frame: [UInt8] = [0x28, 0xB5, 0x2F, 0xFD, 0, 0x58]
    for (index, block) in blocks.enumerated() {
      let header =
        (block.repeats ?? block.bytes.count) << 3 | (block.repeats == nil ? 0 : 2) | (index == blocks.count - 1 ? 1 : 0)
      frame += [0, 8, 16].map { UInt8(truncatingIfNeeded: header >> $0) } + block.bytes
    }
    return frame
  }

  private mutating func store(_ bytes: [UInt8]) -> String {
    objects["Data/data." + Self.id(of: bytes)] = objects.count.isMultiple(of: 2) ? Self.frame([(bytes, nil)]) : bytes
    return Self.record(["id": Self.scalar(Self.id(of: bytes))])
  }

  private static func text(_ text: String) -> String { "\(text.utf8.count):\(text)" }

  private static func scalar(_ value: String) -> String { "[S6:StringK2:_vV\(text(value))]" }

  private static func time(_ second: Int) -> String { scalar("2026-01-01T10:00:0\(second).000+0000") }

  private static func array(_ values: [String]) -> String { "[S5:Array\(values.joined())]" }

  private static func record(_ members: KeyValuePairs<String, String>) -> String {
    "[T[K2:_nV6:Record]" + members.map { "K\(text($0))\($1)" }.joined() + "]"
  }
}
