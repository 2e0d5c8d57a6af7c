import Basics
import Platform
import StoryProtocol

/// Changes as people read them: by group, and in a group by story.
struct ChangeList {
  struct Story {
    let changes: [ChangeInfo]

    /// The folder stands in for the story of an image with no owner.
    var title: String { changes[0].owner?.title ?? changes[0].folder }

    /// A story can have hundreds of images.
    var labels: String {
      let mostLabels = 4
      return listed(changes.map(\.shownLabel), most: mostLabels)
    }
  }

  struct Group {
    private static let keyLength = 6

    let info: GroupInfo
    let changes: [ChangeInfo]

    var representative: ChangeInfo { changes[0] }

    /// What `accept --group` takes. It stands for just these images, so it fits no group of another run.
    var key: String {
      let images = changes.map { change in
        // In a bundle, an image is no file, and its path has a hash of its content.
        let source = change.sources.after ?? ""
        let file = try? FileSystem.read(AbsolutePath(source))
        return change.path + "\n" + (file.map { fingerprint($0.bytes) } ?? source)
      }
      return String(fingerprint(images.sorted().joined(separator: "\n").utf8).suffix(Self.keyLength))
    }

    /// In the order of their first images.
    var stories: [Story] {
      let key = { (change: ChangeInfo) in change.owner?.story ?? change.folder }
      let byStory = changes.grouped(by: key)
      return changes.map(key).uniqued().compactMap { byStory[$0] }.map(Story.init)
    }

    /// `26 images in 12 stories`.
    var tally: String {
      let count = ChangeList.storyCount(of: changes)
      return counted(changes.count, "image") + (count > 1 ? " in \(countedStories(count))" : "")
    }

    /// The first image's, and of those the ones that most of the others share come first.
    var causes: [CauseInfo] {
      let counts = changes.flatMap(\.causes).occurrences
      return representative.causes.sorted { counts[$0, default: 0] > counts[$1, default: 0] }
    }
  }

  let groups: [Group]
  private let changes: [ChangeInfo]
  private var unpairedCount = 0
  private var uncomparedCount = 0
  private var isEmpty = false

  init(changes: [ChangeInfo], groups: [GroupInfo]) {
    self.changes = changes
    let byGroup = changes.grouped(by: \.group)
    self.groups = groups.compactMap { info in byGroup[info.id].map { Group(info: info, changes: $0) } }
  }

  init(_ result: DiffRequest.Result) {
    self.init(changes: result.changes, groups: result.groups)
    unpairedCount = result.unpaired.count
    uncomparedCount = result.uncompared.count
    isEmpty = result.isEmpty
  }

  /// What was not compared counts, since nobody can vouch for it.
  var mayHaveVisibleChange: Bool {
    !omissions.isEmpty || changes.contains { !$0.isInvisible && $0.status != .renamed }
  }

  /// `12 changed, 2 removed, in 5 stories`.
  var summary: String { ([outcome] + omissions).joined(separator: ", with ") }

  private var omissions: [String] {
    var omissions: [String] = []
    if unpairedCount > 0 { omissions.append("\(counted(unpairedCount, "image")) not paired") }
    if uncomparedCount > 0 { omissions.append("\(counted(uncomparedCount, "folder")) not compared") }
    return omissions
  }

  private var outcome: String {
    if isEmpty { return "Nothing to compare" }
    let tally = Self.tally(of: changes)
    if tally.isEmpty, !omissions.isEmpty { return "No change was seen" }
    if tally.isEmpty { return changes.isEmpty ? "No snapshot changed" : "No visible change" }
    let visible = changes.filter { !$0.isInvisible }
    let stories = Self.storyCount(of: visible)
    let unexplained = changes.count(where: \.isUnexplained)
    var parts = tally
    if stories > 0 { parts.append("in \(countedStories(stories))") }
    if groups.count < visible.count { parts.append("in \(counted(groups.count, "group"))") }
    if unexplained > 0 { parts.append("\(unexplained) unexplained") }
    return parts.joined(separator: ", ")
  }

  /// The one line for all that nobody can see.
  var foldedLine: String? {
    let invisibleCounts = changes.filter(\.isInvisible).grouped(by: \.status).mapValues(\.count)
    let noise = invisibleCounts[.noise].map { "\(counted($0, "snapshot")) with only noise" }
    let identical = invisibleCounts[.identical].map { "\(counted($0, "snapshot")) with identical pixels" }
    let parts = [noise, identical].compactMap { $0 }
    return parts.isEmpty ? nil : "Not listed: \(parts.joined(separator: ", and "))."
  }

  private static func tally(of changes: [ChangeInfo]) -> [String] {
    let listed: [ChangeInfo.Status] = [.changed, .added, .removed, .renamed, .unreadable]
    let groups = changes.grouped(by: \.status)
    let byStatus = listed.compactMap { status in groups[status].map { "\($0.count) \(status.rawValue)" } }
    let recoloured = changes.count { $0.hasSameSamples && !$0.isInvisible }
    return byStatus + (recoloured > 0 ? ["\(recoloured) with a new colour profile"] : [])
  }

  private static func storyCount(of changes: [ChangeInfo]) -> Int { Set(changes.compactMap(\.owner?.story)).count }
}

extension ChangeInfo {
  fileprivate var folder: String { WorkspacePath(path).parentFolder.text }

  fileprivate var hasSameSamples: Bool { status == .noise || status == .identical }

  fileprivate var isInvisible: Bool { group == nil }

  var shownLabel: String { owner?.label ?? WorkspacePath(path).fileName }

  /// What happened, in a few words that hold none of the user's.
  var outcome: String {
    if hasSameSamples { return "same pixel values" }
    guard status == .changed, let before, let after else { return status.rawValue }
    guard before == after else { return "resized, \(before.width)×\(before.height) to \(after.width)×\(after.height)" }
    guard let changedPixels, changedPixels > 0 else { return status.rawValue }
    let area = Double(after.width) * Double(after.height)
    let thousandths = Int(Double(changedPixels) * 1000 / max(area, 1))
    let share = thousandths == 0 ? "<0.1" : "\(thousandths / 10).\(thousandths % 10)"
    return "\(changedPixels) px (\(share)%)"
  }

  /// What more there is to say of it.
  var remark: String? { oldPath.map { "was \($0)" } ?? note }
}
