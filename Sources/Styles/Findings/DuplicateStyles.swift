import Basics
import SourceModel

/// Finds styles that never apply, because another with the same identifier is certain to be registered with them.
struct DuplicateStyles {
  /// Styles for which all of this is equal are added to one thing by one piece of code.
  private struct Destination: Hashable {
    let path: WorkspacePath
    let declaration: TextPosition
    let receiver: String?
    let list: Int?
    let ownership: Int
  }

  /// Of the styles that are registered together, only one is in force for each of these.
  private struct Slot: Hashable {
    let table: StyleFacts.Table
    let identifier: String
    let conditions: [String]
  }

  private struct Duplicate {
    let identifier: StyleIdentifier
    let loser: Int
    let winner: Int
  }

  let index: StyleIndex

  func findings() -> [Finding] {
    let lists = listsByDestination() + listsByStylist()
    var reported = Set<Int>()
    var findings: [Finding] = []
    for duplicate in lists.flatMap(duplicates) where reported.insert(duplicate.loser).inserted {
      findings.append(finding(for: duplicate))
    }
    return findings
  }

  /// Styles meet for certain where one piece of code adds them to one thing.
  private func listsByDestination() -> [[Int]] {
    let lists = Dictionary(grouping: index.styles.indices) { number in
      let style = index.styles[number]
      return Destination(
        path: style.path,
        declaration: style.definition.enclosing.range.start,
        receiver: style.definition.receiver,
        list: style.definition.list,
        ownership: index.ownership[number])
    }
    return Array(lists.values)
  }

  /// They also meet where a stylist adds their containers.
  private func listsByStylist() -> [[Int]] {
    let withContainers = index.stylists.filter { !$0.containers.isEmpty }
    return withContainers.map { stylist in
      stylist.exclusiveStyles.filter { isCertain(index.styles[$0], in: stylist) }
    }
  }

  private func isCertain(_ style: StyleIndex.Style, in stylist: StyleIndex.Stylist) -> Bool {
    let enclosing = style.definition.enclosing
    if stylist.isMade(in: enclosing, of: style.path) { return true }
    guard let type = enclosing.type else { return false }
    return stylist.containers.contains(type) && enclosing.member == "styles"
  }

  /// `list` is in the order of registration.
  private func duplicates(in list: [Int]) -> [Duplicate] {
    let byPrecedence = list.filter { !losesToLater($0) } + list.filter(losesToLater).reversed()
    var inForce: [Slot: Int] = [:]
    var duplicates: [Duplicate] = []
    for style in byPrecedence {
      guard let identifier = index.styles[style].identifier else { continue }
      let definition = index.styles[style].definition
      let slot = Slot(table: definition.table, identifier: identifier.description, conditions: definition.conditions)
      if let winner = inForce[slot] {
        duplicates.append(Duplicate(identifier: identifier, loser: style, winner: winner))
      } else if !definition.isConditional, !definition.isDeferred {
        inForce[slot] = style
      }
    }
    return duplicates
  }

  private func losesToLater(_ style: Int) -> Bool { index.laterStylesWin(in: index.styles[style].definition.table) }

  private func finding(for duplicate: Duplicate) -> Finding {
    let loser = index.styles[duplicate.loser]
    let winner = index.styles[duplicate.winner]
    let place = "\(winner.path):\(winner.definition.selection.start.line + 1)"
    let which = losesToLater(duplicate.loser) ? "later" : "first"
    let message =
      "`\(duplicate.identifier)` is also defined at \(place), and the \(which) definition stays in force, "
      + "so this one never applies. Remove one of them."
    var finding = Finding(.styleDuplicate, path: loser.path, range: loser.definition.selection, message)
    finding.related = [
      Finding.Related(path: winner.path, range: winner.definition.selection, message: "the definition in force")
    ]
    return finding.about("\(duplicate.identifier)")
  }
}
