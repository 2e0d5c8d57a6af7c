import Basics
import SourceModel
import SwiftScan

/// A place in Swift that names a storyboard, a scene or a segue.
package struct StoryboardUse: Sendable {
  enum Kind: Sendable {
    case file
    /// With a null name, the initial controller.
    case scene
    case segue
    /// A comparison in `prepare(for:sender:)`.
    case segueTest
    /// Any other use of a controller's own `storyboard`.
    case ownStoryboard
  }

  let kind: Kind
  var storyboard = Value.unknown
  var name = Value.unknown
  /// The type whose code this is.
  var scope: String
  /// The controller is `self`, and not some other object.
  var isOnSelf = true
  /// It looks in the `storyboard` of some controller, which changes when that controller's scene moves.
  var isOnControllersStoryboard = false
  /// It counts only if the type that declares `StoryboardId` is `Routable`.
  var isRoutable = false
  package let range: TextRange
  /// Between the quotes, if the name is written here as a literal.
  package internal(set) var quoted: TextRange?
  /// The bytes of the storyboard's name, if a literal says it for this use alone or for `sharedBy` uses in all.
  var storyboardLiteral: Range<Int>?
  var sharedBy = 1

  package static func all(in outline: Outline, lines: LineMap) -> [StoryboardUse] {
    StoryboardUseReader(outline, lines: lines).uses()
  }
}

struct StoryboardUseReader {
  let outline: Outline
  private let lines: LineMap

  init(_ outline: Outline, lines: LineMap) { (self.outline, self.lines) = (outline, lines) }

  func uses() -> [StoryboardUse] { files() + scenes() + segues() + segueTests() + routes() }

  func use(_ kind: StoryboardUse.Kind, at tokens: Range<Int>, name: Value? = nil) -> StoryboardUse {
    var use = StoryboardUse(
      kind: kind, scope: outline.scope(at: tokens.lowerBound), range: lines.range(outline.offsets(of: tokens)))
    use.name = name ?? outline.value(of: tokens)
    use.quoted = literal(in: tokens).map(lines.range)
    return use
  }

  /// The text of the one literal that an expression such as `NSStoryboard.Name("Main")` stands for.
  private func literal(in tokens: Range<Int>) -> Range<Int>? {
    guard outline.value(of: tokens).text != nil else { return nil }
    return tokens.filter { outline.kind($0) == .string }.only.map(outline.quotedOffsets)
  }

  private func files() -> [StoryboardUse] {
    (outline.calls(to: "UIStoryboard") + outline.calls(to: "NSStoryboard")).compactMap { call in
      guard let name = call["name"], !name.isEmpty else { return nil }
      var use = use(.file, at: name)
      use.storyboard = outline.value(of: call.range)
      return use
    }
  }

  private func scenes() -> [StoryboardUse] {
    let named = outline.calls(to: "instantiateViewController") + outline.calls(to: "instantiateController")
    let initial =
      outline.calls(to: "instantiateInitialViewController") + outline.calls(to: "instantiateInitialController")
    var covered = Set<Int>()
    let uses = (named.map { ($0, true) } + initial.map { ($0, false) }).map { call, isNamed in
      let argument = (call["withIdentifier"] ?? call["identifier"]).flatMap { $0.isEmpty ? nil : $0 }
      let receiver = outline.receiver(of: call)
      var use = use(
        .scene, at: argument ?? call.nameIndex..<call.nameIndex + 1,
        name: argument == nil ? isNamed ? .unknown : .null : nil)
      use.storyboard = outline.value(of: receiver)
      use.isOnControllersStoryboard =
        receiver.count > 1 && outline.memberPath(receiver)?.last == "storyboard" || use.storyboard.isOwnStoryboard
      (use.storyboardLiteral, use.sharedBy) = storyboardLiteral(of: receiver) ?? (nil, 1)
      covered.formUnion(receiver.suffix(4))
      return use
    }
    let others = outline.indexes(of: "storyboard").filter { index in
      guard !covered.contains(index), outline.kind(index + 1) != .colon, outline.keyword(index - 1) != .let else {
        return false
      }
      return outline.value(of: outline.startOfChain(endingAt: index)..<index + 1).isOwnStoryboard
    }
    return uses + others.map { use(.ownStoryboard, at: $0..<$0 + 1) }
  }

  private func storyboardLiteral(of receiver: Range<Int>) -> (Range<Int>?, Int)? {
    var (expression, count) = (receiver, 1)
    if receiver.count == 1,
      case .constant(let local)? = outline.binding(of: outline.word(receiver.lowerBound), at: receiver.lowerBound)
    {
      let end = outline.opener(around: local.lowerBound).map(outline.after) ?? outline.all.upperBound
      let name = outline.word(receiver.lowerBound)
      count = span(local.upperBound, end).count { outline.name($0) == name && outline.kind($0 - 1) != .dot }
      expression = local
    }
    guard case .storyboard = outline.value(of: expression), let name = outline.chain(in: expression).last?["name"]
    else { return nil }
    return (literal(in: name), count)
  }

  private func segues() -> [StoryboardUse] {
    (outline.calls(to: "performSegue") + outline.calls(to: "shouldPerformSegue")).compactMap { call in
      guard let name = call["withIdentifier"], !name.isEmpty else { return nil }
      var use = use(.segue, at: name)
      use.isOnSelf = outline.receiver(of: call).isEmpty || outline.memberPath(outline.receiver(of: call)) == ["self"]
      return use
    }
  }
}

extension Value {
  /// `storyboard` or `self.storyboard`: the file that this controller came from.
  var isOwnStoryboard: Bool {
    if case .path(let names, let scope) = self {
      !scope.isEmpty && names.drop { $0 == "self" } == ["storyboard"]
    } else {
      false
    }
  }
}
