import Basics
import SourceModel
import SwiftScan

// The calls that define styles.
extension StyleReader {
  private struct DefiningCall {
    let call: Call
    /// Nil for the default style.
    let identifier: Range<Int>?
    var table = StyleFacts.Table.styles
  }

  /// More than a hover can show.
  private static let codeByteLimit = 2000
  private static let branchKeywords: [Keyword] = [.if, .else, .switch, .guard, .for, .while]

  /// In source order.
  func definitions() -> [StyleFacts.Definition] {
    definingCalls().sorted { $0.call.nameIndex < $1.call.nameIndex }.map(definition)
  }

  private func definingCalls() -> [DefiningCall] {
    var found: [DefiningCall] = []
    for call in outline.calls(to: "addStyle") {
      guard let identifier = call["identifier"] else { continue }
      found.append(DefiningCall(call: call, identifier: identifier))
    }
    for call in outline.calls(to: "Style") + inferredInitializers() {
      guard let identifier = call.leadingUnlabelled, !call.closures.isEmpty || call["apply"] != nil else { continue }
      found.append(DefiningCall(call: call, identifier: identifier))
    }
    for call in outline.calls(to: "setDefaultStyle") {
      found.append(DefiningCall(call: call, identifier: nil))
    }
    for call in outline.calls(to: "addProperty") {
      guard let identifier = call["identifier"] else { continue }
      found.append(DefiningCall(call: call, identifier: identifier, table: .uiKit))
    }
    return found
  }

  /// `.init(…)` as an element of a list, in a file that deals in styles.
  private func inferredInitializers() -> [Call] {
    guard !outline.indexes(of: "Style").isEmpty || !outline.indexes(of: "addStyles").isEmpty else { return [] }
    return outline.calls(to: "init").filter { call in
      let dot = call.nameIndex - 1
      return outline.kind(dot) == .dot && [.leftBracket, .comma].contains(outline.kind(dot - 1))
    }
  }

  private func definition(_ defining: DefiningCall) -> StyleFacts.Definition {
    let call = defining.call
    let index = call.nameIndex
    let batch = outline.enclosingCalls(at: index) { outline.spells($0, "addStyles") }.first
    let isAddedDirectly = outline.spells(index, "addStyle") || batch != nil || defining.table == .uiKit
    let receiver = receiver(of: batch ?? call)
    let blocks = blocksWithinDeclaration(around: index)
    return StyleFacts.Definition(
      identifier: defining.identifier == nil ? .null : outline.value(of: defining.identifier),
      table: defining.table,
      selection: range(of: defining.identifier ?? index..<index + 1),
      code: code(of: call),
      enclosing: enclosingDeclaration(at: index),
      // In `Stylist.Style(…)`, `Stylist` only qualifies the type.
      receiver: receiver == "Stylist" ? nil : receiver,
      list: isAddedDirectly ? nil : outline.opener(around: index),
      isInContainer: isInStyleContainer(index),
      isConditional: blocks.contains(where: isBranch) || outline.openers(around: index).contains(where: isAlternative),
      isDeferred: blocks.contains { isDeferredClosure($0, batch: batch) },
      conditions: outline.conditions(at: index))
  }

  /// What the style does: its closure, or else the argument that stands for one.
  private func code(of call: Call) -> String {
    let offsets: Range<Int>
    if let closure = outline.closure(of: call) {
      offsets = outline.closureOffsets(closure)
    } else {
      offsets = outline.offsets(of: call["apply"] ?? call["properties"] ?? call.range)
    }
    return outline.bytes.snippet(offsets.prefix(Self.codeByteLimit))
  }

  private func isInStyleContainer(_ index: Int) -> Bool {
    guard let type = outline.enclosingType(at: index) else { return false }
    return outline.inheritedNames(of: type).contains("StyleContainer")
  }

  /// The braces between a token and the body of the declaration that it is in.
  private func blocksWithinDeclaration(around index: Int) -> [Int] {
    let declaration = outline.declarations(around: index).first
    var blocks: [Int] = []
    for opener in outline.openers(around: index) {
      if let declaration, opener == declaration.body || !declaration.range.contains(opener) { break }
      if outline.kind(opener) == .leftBrace { blocks.append(opener) }
    }
    return blocks
  }

  private func isBranch(_ brace: Int) -> Bool {
    Self.branchKeywords.contains(outline.keyword(outline.startOfHeader(before: brace)))
  }

  /// A closure that is given to a call, other than to the `addStyles` that runs it at once.
  private func isDeferredClosure(_ brace: Int, batch: Call?) -> Bool {
    guard !isBranch(brace), let callee = outline.callee(of: brace) else { return false }
    return callee != batch?.nameIndex
  }

  /// Whether a list is one of several of which only one is registered: `isDark ? […] : […]`, or an early `return […]`.
  private func isAlternative(_ bracket: Int) -> Bool {
    if outline.spells(bracket - 1, "?") { return true }
    if outline.kind(bracket - 1) == .colon, outline.kind(bracket - 2) == .rightBracket { return true }
    guard outline.keyword(bracket - 1) == .return else { return false }
    return outline.opener(around: bracket) != outline.declarations(around: bracket).first?.body
  }
}
