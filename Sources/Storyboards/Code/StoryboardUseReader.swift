import Basics
import SourceModel
import SwiftScan

/// Finds the calls of UIKit and AppKit that name a storyboard, a scene or a segue in one file.
struct StoryboardUseReader {
  let outline: Outline
  let lines: LineMap

  func uses() -> [StoryboardUse] { fileUses() + sceneUses() + segueUses() + segueTests() + routableUses() }

  /// A use whose name is what `tokens` stand for, unless another is given.
  func makeUse(_ kind: StoryboardUse.Kind, at tokens: Range<Int>, name: Value? = nil) -> StoryboardUse {
    StoryboardUse(
      kind: kind,
      name: name ?? outline.value(of: tokens),
      scope: outline.scope(at: tokens.lowerBound),
      range: lines.range(outline.offsets(of: tokens)),
      quoted: literalOffsets(in: tokens).map { lines.range($0) })
  }

  /// The text of the one literal that an expression such as `NSStoryboard.Name("Main")` stands for.
  private func literalOffsets(in tokens: Range<Int>) -> Range<Int>? {
    guard outline.value(of: tokens).text != nil else { return nil }
    let literals = tokens.filter { outline.kind($0) == .string }
    return literals.only.map(outline.quotedOffsets)
  }

  // MARK: Files

  private func fileUses() -> [StoryboardUse] {
    let calls = outline.calls(to: "UIStoryboard") + outline.calls(to: "NSStoryboard")
    return calls.compactMap { call in
      guard let name = call["name"], !name.isEmpty else { return nil }
      var use = makeUse(.file, at: name)
      use.storyboard = outline.value(of: call.range)
      return use
    }
  }

  // MARK: Scenes

  private func sceneUses() -> [StoryboardUse] {
    let named = outline.calls(to: "instantiateViewController") + outline.calls(to: "instantiateController")
    let initial =
      outline.calls(to: "instantiateInitialViewController") + outline.calls(to: "instantiateInitialController")
    return named.map { sceneUse(in: $0, nameIfAbsent: .unknown) }
      + initial.map { sceneUse(in: $0, nameIfAbsent: .null) }
      + ownStoryboardUses(outside: named + initial)
  }

  private func sceneUse(in call: Call, nameIfAbsent: Value) -> StoryboardUse {
    var use: StoryboardUse
    if let identifier = call["withIdentifier"] ?? call["identifier"], !identifier.isEmpty {
      use = makeUse(.scene, at: identifier)
    } else {
      use = makeUse(.scene, at: call.nameIndex..<call.nameIndex + 1, name: nameIfAbsent)
    }
    let receiver = outline.receiver(of: call)
    use.storyboard = outline.value(of: receiver)
    let isStoryboardProperty = receiver.count > 1 && outline.memberPath(receiver)?.last == "storyboard"
    use.isOnControllersStoryboard = isStoryboardProperty || use.storyboard.isOwnStoryboard
    use.storyboardLiteral = storyboardLiteral(behind: receiver)
    return use
  }

  /// Each mention of a controller's own `storyboard` that is not the receiver of one of `calls`.
  private func ownStoryboardUses(outside calls: [Call]) -> [StoryboardUse] {
    // The tokens of `self.storyboard?`, the longest way to write it.
    let longestReceiver = 4
    let receiverTokens = Set(calls.flatMap { outline.receiver(of: $0).suffix(longestReceiver) })
    let mentions = outline.indexes(of: "storyboard").filter { !receiverTokens.contains($0) && readsOwnStoryboard($0) }
    return mentions.map { makeUse(.ownStoryboard, at: $0..<$0 + 1) }
  }

  private func readsOwnStoryboard(_ index: Int) -> Bool {
    let isLabel = outline.kind(index + 1) == .colon
    let isBeingDeclared = outline.keyword(index - 1) == .let
    if isLabel || isBeingDeclared { return false }
    return outline.value(of: outline.startOfChain(endingAt: index)..<index + 1).isOwnStoryboard
  }

  /// The literal in `UIStoryboard(name: "Main", …)`, where that is the receiver or the value of a local that is.
  private func storyboardLiteral(behind receiver: Range<Int>) -> StoryboardUse.StoryboardLiteral? {
    var expression = receiver
    var userCount = 1
    if let token = receiver.only, case .constant(let value)? = outline.binding(of: outline.word(token), at: token) {
      expression = value
      userCount = countMentions(ofLocal: outline.word(token), after: value)
    }
    guard case .storyboard = outline.value(of: expression),
      let name = outline.chain(in: expression).last?["name"],
      let offsets = literalOffsets(in: name)
    else { return nil }
    return StoryboardUse.StoryboardLiteral(offsets: offsets, userCount: userCount)
  }

  private func countMentions(ofLocal name: String, after value: Range<Int>) -> Int {
    let endOfBlock = outline.opener(around: value.lowerBound).map(outline.after) ?? outline.all.upperBound
    return span(value.upperBound, endOfBlock).count { outline.name($0) == name && outline.kind($0 - 1) != .dot }
  }

  // MARK: Segues

  private func segueUses() -> [StoryboardUse] {
    let calls = outline.calls(to: "performSegue") + outline.calls(to: "shouldPerformSegue")
    return calls.compactMap { call in
      guard let name = call["withIdentifier"], !name.isEmpty else { return nil }
      let receiver = outline.receiver(of: call)
      var use = makeUse(.segue, at: name)
      use.isOnSelf = receiver.isEmpty || outline.memberPath(receiver) == ["self"]
      return use
    }
  }
}
