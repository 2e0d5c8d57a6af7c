import Basics
import Pictures
import StoryProtocol
import StoryWorkspace

/// Changes in the order of a review, with the like ones in groups: the unexplained first, and then the largest.
struct ChangeGroups {
  private enum Likeness: Hashable {
    case pixels(LikeChanges.Kind)
    /// What has no pixels to go by is gathered by what can be said of it, within `scope`.
    case words(String, scope: String)
  }

  private struct Key: Hashable {
    let likeness: Likeness
    let isUnexplained: Bool
  }

  private(set) var changes: [ChangeInfo] = []
  private(set) var groups: [GroupInfo] = []

  init(_ unordered: [NamedChange]) {
    let ordered = unordered.sorted {
      $0.isUnexplained == $1.isUnexplained ? $0.change.precedes($1.change) : $0.isUnexplained
    }
    let like = LikeChanges(ordered.compactMap(\.change.shape))
    var kinds = like.kinds[...]
    var numbers: [Key: Int] = [:]
    for named in ordered {
      var info = named.info
      defer { changes.append(info) }
      guard named.change.isVisible else { continue }
      let likeness = named.change.shape == nil ? Self.likeness(of: named) : .pixels(kinds.removeFirst())
      let key = Key(likeness: likeness, isUnexplained: named.isUnexplained)
      let number = numbers[key] ?? groups.count
      if number == groups.count {
        numbers[key] = number
        let summary =
          switch likeness {
          case .pixels(let kind): like.summary(of: kind)
          case .words(let words, _): words
          }
        groups.append(
          GroupInfo(id: number + 1, summary: summary, isUnexplained: key.isUnexplained, committed: named.committed))
      }
      groups[number].paths.append(info.path)
      info.group = number + 1
    }
  }

  private static func likeness(of named: NamedChange) -> Likeness {
    let change = named.change
    let story = named.owner?.story ?? ""
    switch change.status {
    case .added: return .words("added", scope: story)
    case .removed: return .words("removed", scope: story)
    case .renamed: return .words("renamed", scope: "")
    case .changed where change.changedPixels != nil || change.note == nil:
      return .words("changed, and too large to say how", scope: change.pair.path.text)
    case .changed, .unreadable, .noise, .identical: return .words(change.note ?? "", scope: "")
    }
  }
}
