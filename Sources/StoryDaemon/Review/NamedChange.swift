import Pictures
import StoryProtocol
import StoryWorkspace
import Uses

/// A change with its story.
struct NamedChange {
  let change: ImageChange
  let owner: ChangeOwner?
  /// Nil where they were not looked for.
  var causes: [Cause]?
  var committed = CommittedVersions(before: nil, after: nil)

  var isUnexplained: Bool { change.status == .changed && causes?.isEmpty == true }

  var info: ChangeInfo {
    let pair = change.pair
    let box = change.box.map { BoxInfo(x: $0.columns.lowerBound, y: $0.rows.lowerBound, size: $0.size.wire) }
    var info = ChangeInfo(
      path: pair.path.text, oldPath: pair.oldPath?.text, status: change.status.wire, owner: owner,
      changedPixels: change.changedPixels, box: box, before: change.before?.wire, after: change.after?.wire,
      scale: change.scale, note: change.note,
      sources: ChangeSources(before: pair.before?.handle, after: pair.after?.handle))
    info.causes = causes?.map(\.info) ?? []
    info.isUnexplained = isUnexplained
    return info
  }
}

extension Cause {
  var info: CauseInfo { CauseInfo(name: name, path: path.text, line: line) }

  /// Nil unless it is Swift.
  var edit: EditInfo? {
    guard oldCode != nil || newCode != nil else { return nil }
    return EditInfo(cause: info, pieces: newCode.map(codePieces) ?? [], oldPieces: oldCode.map(codePieces) ?? [])
  }
}

extension PixelSize {
  fileprivate var wire: SizeInfo { SizeInfo(width: width, height: height) }
}

extension ImageChange.Status {
  fileprivate var wire: ChangeInfo.Status {
    switch self {
    case .changed: .changed
    case .added: .added
    case .removed: .removed
    case .renamed: .renamed
    case .unreadable: .unreadable
    case .noise: .noise
    case .identical: .identical
    }
  }
}
