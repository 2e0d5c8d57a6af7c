import Basics
import SourceModel
import SwiftScan

// The calls that make a stylist, with the code that sets each up.
extension StyleReader {
  /// These two bounds keep a file of nothing but stylists linear.
  private static let stylistLimit = 256
  private static let setupTokenLimit = 20_000

  func stylists() -> [StyleFacts.Stylist] {
    outline.calls(to: "Stylist").prefix(Self.stylistLimit).map(stylist)
  }

  private func stylist(madeBy call: Call) -> StyleFacts.Stylist {
    let index = call.nameIndex
    let blockEnd = outline.opener(around: index).map(outline.after) ?? outline.all.upperBound
    let setup = span(call.end, min(blockEnd, call.end + Self.setupTokenLimit))
    let variable = variable(before: index)
    let isAssigned = outline.spells(index - 1, "=")
    let mode = call["mode"] ?? 0..<0
    return StyleFacts.Stylist(
      enclosing: enclosingDeclaration(at: index),
      variable: isAssigned ? variable : nil,
      themesFirst: mode.contains { outline.spells($0, "themedPrecedence") },
      mentions: isFollowedByCode(index, blockEnd: blockEnd) ? mentions(in: setup) : [],
      containers: containers(addedTo: variable, madeAt: index, in: setup))
  }

  /// The `name` of `name = Stylist()` or of `name: Type = Stylist()`.
  private func variable(before index: Int) -> String? {
    let beforeEquals = index - 2
    let hasType = outline.kind(beforeEquals - 1) == .colon
    return outline.name(hasType ? beforeEquals - 2 : beforeEquals)
  }

  /// What follows `let stylist = Stylist()` in a type is other members, unless it is inside a `{ … }()`.
  private func isFollowedByCode(_ index: Int, blockEnd: Int) -> Bool {
    guard outline.declarations(around: index).first?.keyword == .let else { return true }
    return outline.kind(blockEnd - 1) == .rightBrace && outline.kind(blockEnd) == .leftParen
  }

  private func mentions(in code: Range<Int>) -> [StyleFacts.Stylist.Mention] {
    var mentions: [StyleFacts.Stylist.Mention] = []
    var seen = Set<String>()
    for index in code where outline.kind(index) == .name {
      guard outline.isCapitalized(index) || outline.kind(index + 1) == .leftParen else { continue }
      let name = outline.word(index)
      guard seen.insert(name).inserted else { continue }
      mentions.append(StyleFacts.Stylist.Mention(name: name, position: position(of: index)))
    }
    return mentions
  }

  /// The `A` of each `variable.addStyles(A())` that runs whenever the stylist is made.
  private func containers(addedTo variable: String?, madeAt index: Int, in code: Range<Int>) -> Set<String> {
    var containers = Set<String>()
    for addition in outline.calls(to: "addStyles", in: code) {
      guard outline.opener(around: addition.nameIndex) == outline.opener(around: index),
        receiver(of: addition) == variable,
        outline.conditions(at: addition.nameIndex) == outline.conditions(at: index)
      else { continue }
      for argument in addition.unlabelled {
        guard let container = outline.chain(in: argument).only, container.end == argument.upperBound else { continue }
        containers.insert(outline.word(container.nameIndex))
      }
    }
    return containers
  }
}
