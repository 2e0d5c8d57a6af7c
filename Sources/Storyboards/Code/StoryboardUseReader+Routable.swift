import Basics
import SourceModel
import SwiftScan

// Routable is a protocol that apps paste in. Despite its name, its `StoryboardId` enum names files.
extension StoryboardUseReader {
  func routableUses() -> [StoryboardUse] {
    var uses = storyboardIdCases() + presentingCalls() + findCalls()
    for index in uses.indices { uses[index].isRoutable = true }
    return uses
  }

  private func storyboardIdCases() -> [StoryboardUse] {
    let enums = outline.declarations.filter { $0.keyword == .enum && outline.spells($0.nameIndex, "StoryboardId") }
    return enums.flatMap(outline.rawValues).map { enumCase in
      let hasRawValue = outline.spells(enumCase.name + 1, "=")
      let token = hasRawValue ? enumCase.name + 2 : enumCase.name
      var use = makeUse(.file, at: token..<token + 1, name: enumCase.value)
      use.storyboard = Self.storyboard(named: enumCase.value)
      // The type that has to be `Routable` is the one around the enum.
      use.scope = use.scope.cut(atLast: ".")?.before ?? ""
      return use
    }
  }

  /// Such as `show(storyboard: .main, identifier: "Cart")`.
  private func presentingCalls() -> [StoryboardUse] {
    let calls = outline.calls(to: "show") + outline.calls(to: "present") + outline.calls(to: "showDetailViewController")
    var uses: [StoryboardUse] = []
    for call in calls {
      guard let storyboard = call["storyboard"] else { continue }
      uses += route(to: storyboard, identifier: call["identifier"])
    }
    return uses
  }

  /// `find(by:)` takes one step or an array of them. A step is `(.main, "Cart")`, or a storyboard alone.
  private func findCalls() -> [StoryboardUse] {
    var uses: [StoryboardUse] = []
    for call in outline.calls(to: "find") {
      guard let argument = call["by"] else { continue }
      for step in outline.elements(of: argument) ?? [argument] {
        if outline.kind(step.lowerBound) == .leftParen {
          let pair = outline.arguments(in: step.lowerBound)
          uses += route(to: pair.first?.value ?? step, identifier: pair[safe: 1]?.value)
        } else {
          uses += route(to: step, identifier: call.arguments[safe: 1]?.value)
        }
      }
    }
    return uses
  }

  private func route(to storyboard: Range<Int>, identifier: Range<Int>?) -> [StoryboardUse] {
    guard let file = storyboardIdCase(at: storyboard) else { return [] }
    var uses: [StoryboardUse]
    if let identifier, outline.value(of: identifier) != .null {
      // The file's name stays unknown here, so that a missing file is reported once, at the enum's case.
      uses = [makeUse(.file, at: storyboard, name: .unknown), makeUse(.scene, at: identifier)]
    } else {
      uses = [makeUse(.scene, at: storyboard, name: .null)]
    }
    for index in uses.indices { uses[index].storyboard = Self.storyboard(named: file) }
    return uses
  }

  /// The path of the case that `.main` or `StoryboardId.main` names.
  private func storyboardIdCase(at tokens: Range<Int>) -> Value? {
    guard case .path(let names, let scope) = outline.value(of: tokens),
      let caseName = names.last, let owner = names.dropLast().last,
      owner.isEmpty || owner == "StoryboardId"
    else { return nil }
    let isImplicitMember = names.first == ""
    return .path(isImplicitMember ? ["StoryboardId", caseName] : names, scope: scope)
  }

  private static func storyboard(named name: Value) -> Value { .storyboard(name: name, bundle: .main, isMac: false) }
}
