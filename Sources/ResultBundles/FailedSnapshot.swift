import Basics

/// One image that a snapshot library attached to a failed test, or should have.
package struct FailedSnapshot {
  package enum Reference {
    /// swift-snapshot-testing's message has its path, on the machine that ran the tests.
    case path(AbsolutePath)
    /// iOSSnapshotTestCase says only which identifier the assertion gave, or else the test's selector.
    case identifier(String)
  }

  package enum Outcome {
    /// `expected` is the reference as the test saw it.
    case mismatch(image: TestRecord.Attachment, expected: TestRecord.Attachment)
    /// `isFirst` says that the test found no reference.
    case recorded(image: TestRecord.Attachment, isFirst: Bool)
    /// The reason fits after a colon.
    case unusable(String)
  }

  package let reference: Reference
  package let outcome: Outcome
}

extension TestRecord {
  package var failedSnapshots: [FailedSnapshot] { ofSnapshotTesting + ofSnapshotTestCase }

  // MARK: swift-snapshot-testing

  private var ofSnapshotTesting: [FailedSnapshot] {
    let named = failures.indices.compactMap { index in failures[index].referencePath.map { (failure: index, path: $0) }
    }
    let mismatches = named.map(\.failure).filter { !failures[$0].isRecording }
    let images = attachments(named: "failure", byOneOf: mismatches)
    let expected = attachments(named: "reference", byOneOf: mismatches)
    let byName = attachments.grouped(by: \.name)
    return named.map { failure, path in
      let outcome =
        failures[failure].isRecording
        ? Self.recording(
          byName[path.fileName] ?? [], isFirst: failures[failure].message.includes("No reference was found"))
        : Self.mismatch(images[failure] ?? [], expected: expected[failure] ?? [])
      return FailedSnapshot(reference: .path(path), outcome: outcome)
    }
  }

  /// Nothing links an attachment to its failure, but the library reports that right after it.
  private func attachments(named name: String, byOneOf mismatches: [Int]) -> [Int: [Attachment]] {
    let own = attachments.filter { $0.name == name || $0.name == name + ".png" }
    let byTime = mismatches.sorted { failures[$0].time ?? "" < failures[$1].time ?? "" }
    let hasTimes = own.allSatisfy { $0.time != nil } && mismatches.allSatisfy { failures[$0].time != nil }
    var found: [Int: [Attachment]] = [:]
    for (position, attachment) in own.enumerated() {
      let next = byTime[safe: byTime.partitionPoint { failures[$0].time ?? "" >= attachment.time ?? "" }]
      let inOrder = own.count == mismatches.count ? mismatches[position] : nil
      if let failure = attachment.failure ?? (hasTimes ? next : inOrder) {
        found[failure, default: []].append(attachment)
      }
    }
    return found
  }

  private static let advice =
    "Swift Testing needs a swift-snapshot-testing after 1.19.0; or set `TEST_RUNNER_SNAPSHOT_ARTIFACTS`"

  private static func mismatch(_ images: [Attachment], expected: [Attachment]) -> FailedSnapshot.Outcome {
    guard let image = images.first, let reference = expected.first else {
      return .unusable("the test did not attach both its image and its reference. \(advice)")
    }
    guard Set(images.map(\.id)).count == 1, Set(expected.map(\.id)).count == 1 else {
      return .unusable(
        "several assertions failed at one moment, so their images cannot be told apart; run them one at a time")
    }
    return .mismatch(image: image, expected: reference)
  }

  private static func recording(_ images: [Attachment], isFirst: Bool) -> FailedSnapshot.Outcome {
    guard let image = images.first else { return .unusable("the test did not attach its image. \(advice)") }
    guard Set(images.map(\.id)).count == 1 else { return .unusable("the test recorded different images of this name") }
    return .recorded(image: image, isFirst: isFirst)
  }

  // MARK: iOSSnapshotTestCase

  /// It attaches the reference and then the failed image, or else a recording, in an activity for each assertion.
  private var ofSnapshotTestCase: [FailedSnapshot] {
    attachments.indices.compactMap { index in
      let image = attachments[index]
      let reference = FailedSnapshot.Reference.identifier(image.activity)
      if image.name == "Recorded Image" {
        return FailedSnapshot(reference: reference, outcome: .recorded(image: image, isFirst: false))
      }
      guard image.name == "Failed Image" else { return nil }
      let expected = [index - 1, index + 1].compactMap { attachments[safe: $0] }.first {
        $0.name == "Reference Image" && $0.activity == image.activity
      }
      return FailedSnapshot(
        reference: reference,
        outcome: expected.map { .mismatch(image: image, expected: $0) }
          ?? .unusable("the test did not attach its reference"))
    }
  }
}

extension TestRecord.Failure {
  fileprivate var isRecording: Bool { message.includes("Automatically recorded snapshot") }

  /// The first image that the message names. A custom diff tool chooses whether that is a URL, and whether it is quoted.
  fileprivate var referencePath: AbsolutePath? {
    guard isRecording || message.includes("does not match reference") else { return nil }
    let words = message.lines.flatMap { $0.includes("\"") ? $0.pieces("\"") : $0.pieces(" ") }
    let paths = words.map { $0.withoutPrefix("file://") ?? $0 }.filter { $0.hasPrefix("/") && isImageName($0) }
    // Only the message of a recording escapes its path.
    return paths.first.map { AbsolutePath(isRecording ? $0.percentDecoded : $0).normalizedPath }
  }
}
