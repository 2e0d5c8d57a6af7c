import Basics
import SourceModel
import SwiftScan

/// The other places that name a function which is renamed.
struct FunctionMentions {
  private struct Mention: Sendable {
    enum Kind {
      case declaration, code
      /// In a string, a comment, or a file that is not Swift.
      case text
    }

    let kind: Kind
    let offsets: Range<Int>
    let range: TextRange
    /// The name before its dot.
    var receiver: String?
    /// The innermost type around it.
    var owner: String?
    var isCalled = false
    var isOverride = false

    /// The type in which code would look for the function.
    var type: String? { receiver == "self" || receiver == "Self" ? owner : receiver ?? owner }
  }

  private struct File: Sendable {
    let bytes: [UInt8]
    let mentions: [Mention]
    /// Whether it names the function's type anywhere.
    let namesOwner: Bool
  }

  /// The edits that are certain, the declaration's among them.
  private(set) var changes: [FileChange] = []
  private(set) var doubts: [Finding.Related] = []

  /// `declaration` is the edit of the function's own name.
  init(of function: NameEdit.Function, story: Story, declaration: FileChange, in files: any WorkspaceFiles)
    throws(ChangeRefusal)
  {
    try Self.refuseClash(of: function, story: story, in: files)
    let paths = files.paths(of: .swift) + files.paths(of: .testPlan)
    let found = files.read(paths) { [name = function.old, owner = story.container] _, document in
      Self.file(document, naming: name, owner: owner)
    }
    let declarations = found.values.flatMap(\.mentions).filter { $0.kind == .declaration }
    if let path = found.filter({ $0.value.namesOwner && $0.value.mentions.contains(where: \.isOverride) }).keys.min() {
      throw ChangeRefusal(
        "`\(function.old)` is overridden in \(path); rename both by hand, then run `stories-lsp fix`.")
    }
    // A story's prefix sets its name apart. A test may be called `title` or `red`, as anything in any framework is.
    let isOnlyOfName = declarations.count == 1 && story.function != nil
    let isTellingName = story.function != nil || function.old.hasPrefix("test")
    let isOnlyOfItsType = story.container != nil && declarations.count { $0.owner == story.container } == 1
    let otherOwners = Set(declarations.compactMap(\.owner).filter { $0 != story.container })
    for (path, file) in found.sorted(by: { $0.key < $1.key }) {
      var change = path == declaration.path ? declaration : FileChange(path: path, old: file.bytes)
      for mention in file.mentions where mention.kind != .declaration {
        let isOfItsType = isOnlyOfItsType && mention.type == story.container && (isTellingName || mention.isCalled)
        let isOnValue = mention.receiver?.first?.isLowercase == true
        let isOfAnother = mention.type.map(otherOwners.contains) == true
        if mention.kind == .code, isOfItsType || isOnlyOfName && !isOnValue {
          change.replace(mention.offsets, with: function.new.swiftName)
        } else if isOnlyOfName || file.namesOwner, !isOfAnother {
          doubts.append(Finding.Related(path: path, range: mention.range, message: "this may mean `\(function.old)`"))
        }
      }
      if !change.isEmpty { changes.append(change) }
    }
  }

  private static func refuseClash(of function: NameEdit.Function, story: Story, in files: any WorkspaceFiles)
    throws(ChangeRefusal)
  {
    let clashes = files.read(files.paths(of: .swift)) { [name = function.new, owner = story.container] _, document in
      file(document, naming: name, owner: owner)?.mentions.contains { $0.kind == .declaration && $0.owner == owner }
    }
    // A type of the same name in another module has members of its own.
    let home = module(of: story.path, seenFrom: story.path)
    guard let path = clashes.filter({ $0.value && $0.key.isInside(home) }).keys.min() else { return }
    throw ChangeRefusal("`\(function.new)` is declared in \(path) already; choose another name.")
  }

  private static func file(_ document: Document, naming name: String, owner: String?) -> File? {
    let bytes = document.bytes
    guard String(utf8: bytes).includes(name) else { return nil }
    let mentions = bytes.places(ofName: name).map { mention(of: name, at: $0, in: document) }
    return File(bytes: bytes, mentions: mentions, namesOwner: owner.map(String(utf8: bytes).includes) ?? true)
  }

  private static func mention(of name: String, at offsets: Range<Int>, in document: Document) -> Mention {
    let range = document.lines.range(offsets)
    guard let outline = document.outline, let token = outline.text.tokenIndex(at: offsets.lowerBound),
      outline.name(token) == name
    else { return Mention(kind: .text, offsets: offsets, range: range) }
    let isDeclared = [.func, .var, .let, .case].contains(outline.keyword(token - 1))
    // Anything but a name before the dot is a value of some type that cannot be told here.
    let receiver = outline.kind(token - 1) == .dot ? outline.name(token - 2) ?? "value" : nil
    // A label or a parameter only looks like it.
    let isLabel = outline.kind(token + 1) == .colon && receiver == nil
    let kind: Mention.Kind = isLabel ? .text : .code
    return Mention(
      kind: isDeclared ? .declaration : kind, offsets: outline.offsets(of: token..<token + 1), range: range,
      receiver: receiver, owner: outline.enclosingType(at: token).map { outline.name(of: $0) },
      isCalled: outline.kind(token + 1) == .leftParen,
      isOverride: isDeclared && outline.declarations.contains { $0.nameIndex == token && outline.has("override", $0) })
  }
}

extension [UInt8] {
  /// Where a name stands that is not part of a longer one.
  package func places(ofName name: String) -> [Range<Int>] {
    func isInName(_ offset: Int) -> Bool {
      self[safe: offset].map { $0.isLetter || $0.isDigit || $0.isASCII("_") } ?? false
    }

    let length = name.utf8.count
    let starts = indices.filter { self[$0...].starts(with: name.utf8) && !isInName($0 - 1) && !isInName($0 + length) }
    return starts.map { $0..<$0 + length }
  }
}
