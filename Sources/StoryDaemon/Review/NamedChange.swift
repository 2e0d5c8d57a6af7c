import Pictures
import StoryProtocol
import StoryWorkspace

/// A change with its story.
struct NamedChange {
  let change: ImageChange
  let owner: ChangeOwner?

  var info: ChangeInfo {
    let pair = change.pair
    let box = change.box.map { BoxInfo(x: $0.columns.lowerBound, y: $0.rows.lowerBound, size: $0.size.wire) }
    return ChangeInfo(
      path: pair.path.text, oldPath: pair.oldPath?.text, status: change.status.wire, owner: owner,
      changedPixels: change.changedPixels, box: box, before: change.before?.wire, after: change.after?.wire,
      scale: change.scale, note: change.note,
      sources: ChangeSources(before: pair.before?.handle, after: pair.after?.handle))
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
