import Basics
import SourceModel
import SwiftScan

// Routable is a protocol that apps paste in. Despite its name, its `StoryboardId` enum names files.
extension StoryboardUseReader {
  func routes() -> [StoryboardUse] {
    let enums = outline.declarations.filter { $0.keyword == .enum && outline.spells($0.nameIndex, "StoryboardId") }
    var uses = enums.flatMap(outline.rawValues).map { name, value in
      var use = use(.file, at: outline.spells(name + 1, "=") ? name + 2..<name + 3 : name..<name + 1, name: value)
      use.storyboard = .storyboard(name: value, bundle: .main, isMac: false)
      use.scope = use.scope.cut(atLast: ".")?.before ?? ""
      return use
    }
    for call in outline.calls(to: "show") + outline.calls(to: "present") + outline.calls(to: "showDetailViewController")
    {
      if let storyboard = call["storyboard"] { uses += route(to: storyboard, identifier: call["identifier"]) }
    }
    for call in outline.calls(to: "find") {
      guard let argument = call["by"] else { continue }
      for element in outline.elements(of: argument) ?? [argument] {
        let pair = outline.kind(element.lowerBound) == .leftParen ? outline.arguments(in: element.lowerBound) : nil
        uses += route(to: pair?.first?.value ?? element, identifier: (pair ?? call.arguments)[safe: 1]?.value)
      }
    }
    return uses.map { use in
      var use = use
      use.isRoutable = true
      return use
    }
  }

  private func route(to storyboard: Range<Int>, identifier: Range<Int>?) -> [StoryboardUse] {
    guard case .path(let names, let scope) = outline.value(of: storyboard), names.count > 1, let name = names.last,
      ["", "StoryboardId"].contains(names[names.count - 2])
    else { return [] }
    let file = Value.path(names[0].isEmpty ? ["StoryboardId", name] : names, scope: scope)
    let isInitial = identifier.map { outline.value(of: $0) == .null } ?? true
    var uses = [isInitial ? use(.scene, at: storyboard, name: .null) : use(.file, at: storyboard, name: .unknown)]
    if let identifier, !isInitial { uses.append(use(.scene, at: identifier)) }
    for index in uses.indices { uses[index].storyboard = .storyboard(name: file, bundle: .main, isMac: false) }
    return uses
  }
}
