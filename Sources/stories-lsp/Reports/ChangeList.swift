import Basics
import StoryProtocol

/// Changes as people read them: by component and story, each where its largest change stands.
struct ChangeList {
  struct Story {
    let name: String
    let changes: [ChangeInfo]
  }

  struct Component {
    /// Nil for the images with no owner, whose folders stand in for stories.
    let name: String?
    let stories: [Story]

    /// `12 changed, 2 removed`.
    var tally: String { ChangeList.tally(of: stories.flatMap(\.changes)).joined(separator: ", ") }
  }

  let components: [Component]
  private let changes: [ChangeInfo]
  private let invisibleCounts: [ChangeInfo.Status: Int]
  private let unpairedCount: Int
  private let uncomparedCount: Int
  private let isEmpty: Bool

  init(_ result: DiffRequest.Result) {
    changes = result.changes
    unpairedCount = result.unpaired.count
    uncomparedCount = result.uncompared.count
    isEmpty = result.isEmpty
    invisibleCounts = changes.filter(\.isInvisible).grouped(by: \.status).mapValues(\.count)
    let listed = changes.filter { !$0.isInvisible }
    components = Self.groups(of: listed, by: \.owner?.component).map { own in
      let stories = Self.groups(of: own) { $0.owner?.story ?? $0.folder }
      return Component(
        name: own[0].owner?.component,
        stories: stories.map { Story(name: $0[0].owner?.name ?? $0[0].folder, changes: $0) })
    }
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
    let stories = components.filter { $0.name != nil }.flatMap(\.stories).count
    return (tally + (stories > 0 ? ["in \(countedStories(stories))"] : [])).joined(separator: ", ")
  }

  /// The one line for all that nobody can see.
  var foldedLine: String? {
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

  /// In the order of their first members. None is empty.
  private static func groups<Key: Hashable>(of changes: [ChangeInfo], by key: (ChangeInfo) -> Key) -> [[ChangeInfo]] {
    let groups = changes.grouped(by: key)
    return changes.map(key).uniqued().compactMap { groups[$0] }
  }
}

extension ChangeInfo {
  fileprivate var folder: String { WorkspacePath(path).parentFolder.text }

  fileprivate var hasSameSamples: Bool { status == .noise || status == .identical }

  /// Under a new colour profile, which the note tells of, the same pixel values show as other colours.
  fileprivate var isInvisible: Bool { hasSameSamples && note == nil }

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
