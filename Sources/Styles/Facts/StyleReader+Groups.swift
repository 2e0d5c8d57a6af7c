import Basics
import SourceModel
import SwiftScan

// The groups around views, and the places where views are used, through which groups reach other files.
extension StyleReader {
  func groupingTypes() -> Set<String> {
    let groups = outline.calls(to: "StylableGroup") + outline.calls(to: "StyledGroup")
    return Set(groups.map { outline.scope(at: $0.nameIndex).lastName })
  }

  /// The groups and other views around a token, outermost first.
  func steps(around index: Int) -> [StyleFacts.Step] {
    outline.openers(around: index).reversed().compactMap { opener in
      guard let callee = outline.callee(of: opener), outline.isCapitalized(callee) else { return nil }
      guard outline.spells(callee, "StylableGroup") || outline.spells(callee, "StyledGroup") else {
        return .container(outline.word(callee))
      }
      return .group(outline.value(of: outline.call(at: callee).arguments.first?.value))
    }
  }

  /// Those of the file's own functions and properties first, and then type by type.
  func sites() -> [StyleFacts.Site] {
    let members = outline.declarations.filter { $0.body != nil && isMember($0) }
    let byParent = Dictionary(grouping: members, by: \.parent)
    var sites = sites(inSiblings: byParent[nil] ?? [])
    for parent in byParent.keys.compactMap({ $0 }).sorted() {
      sites += self.sites(inSiblings: byParent[parent] ?? [])
    }
    return sites
  }

  private func sites(inSiblings members: [Declaration]) -> [StyleFacts.Site] {
    let type = members.first.flatMap(outline.parent(of:)).map(outline.name(of:))
    let names = Set(members.map(outline.name(of:)))
    var sites: [StyleFacts.Site] = []
    for body in members.compactMap(\.body) {
      for index in outline.contents(of: body) where outline.kind(index) == .name {
        if makesType(index) {
          sites.append(site(of: ViewName(type: outline.word(index)), at: index))
        } else if usesSibling(index, among: names) {
          sites.append(site(of: ViewName(type: type?.nonEmpty, member: outline.word(index)), at: index))
        }
      }
    }
    return sites
  }

  /// `Row(…)`, `Row { … }` or `Row.init`.
  private func makesType(_ index: Int) -> Bool {
    guard outline.isCapitalized(index) else { return false }
    return [.leftParen, .leftBrace].contains(outline.kind(index + 1)) || outline.spells(index + 2, "init")
  }

  /// `label` or `self.label`, but not another value's member, an argument's label, or a member's own name inside it.
  private func usesSibling(_ index: Int, among names: Set<String>) -> Bool {
    guard outline.kind(index - 1) != .dot || outline.spells(index - 2, "self") else { return false }
    let name = outline.word(index)
    guard names.contains(name), outline.kind(index + 1) != .colon else { return false }
    return enclosingDeclaration(at: index).member != name
  }

  private func site(of view: ViewName, at index: Int) -> StyleFacts.Site {
    // A view that is put in a variable may be shown anywhere.
    let steps = outline.spells(index - 1, "=") ? [.group(.unknown)] : steps(around: index)
    return StyleFacts.Site(view: view, steps: steps, enclosing: enclosingDeclaration(at: index))
  }
}
