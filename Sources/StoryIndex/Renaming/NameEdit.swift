import Basics
import SourceModel
import SwiftScan

/// The ways to give a story a new name in its own file.
struct NameEdit {
  /// A function that gets another name, which other code may use.
  struct Function {
    let old: String
    let new: String
  }

  /// Where a literal occurs twice, only reading the result tells which was the name.
  private(set) var candidates: [FileChange] = []
  /// What the story, or its test, must then be called.
  private(set) var expectedName = ""
  private(set) var function: Function?

  private let story: Story
  private let outline: Outline
  private let tokens: Range<Int>
  private let nameToken: Int

  init(of story: Story, to name: String, in document: Document, index: StoryIndex) throws(ChangeRefusal) {
    guard let outline = document.outline, let place = index.facts.place(of: story),
      let token = outline.text.tokenIndex(at: document.lines.offset(at: place.selection.start))
    else { throw ChangeRefusal("\(story.path) changed while it was read; try again.") }
    self.story = story
    self.outline = outline
    tokens = place.tokens
    nameToken = token
    expectedName = name
    if let test = index.test(of: story)?.function {
      try rename(test, to: name)
    } else if let function = story.function {
      expectedName = try Self.identifier(from: name.withoutPrefix(function.prefix) ?? name, joinedBy: "")
      renameFunction(function.name, to: function.prefix + expectedName)
    } else if let literal = story.candidate.name.literal {
      replaceLiterals(literal, with: name)
    } else if story.candidate.name == .none, !story.isDynamic, story.kind == .preview || story.kind == .provider {
      addName(name)
    } else {
      throw ChangeRefusal("The name of \(story.title) is not written out in its code; change it there by hand.")
    }
  }

  private mutating func rename(_ test: TestFunction, to name: String) throws(ChangeRefusal) {
    if let displayName = test.displayName { return replaceLiterals(displayName, with: name) }
    if test.role == .quickExample {
      guard outline.string(nameToken..<nameToken + 1) != nil else {
        throw ChangeRefusal("The label of \(story.title) is computed; change it by hand.")
      }
      return propose(outline.offsets(of: nameToken..<nameToken + 1), name.swiftLiteral)
    }
    expectedName = try Self.testName(from: name, like: test)
    renameFunction(test.name, to: expectedName)
  }

  /// Words are joined in the style of the old name, and XCTest's `test` stays in front.
  private static func testName(from name: String, like test: TestFunction) throws(ChangeRefusal) -> String {
    if test.role == .swiftTesting, test.name.swiftName != test.name {
      guard
        !name.unicodeScalars.contains(where: {
          "`\\".unicodeScalars.contains($0) || $0.properties.generalCategory == .control
        })
      else {
        throw ChangeRefusal("A raw identifier cannot hold a backtick, a backslash or a control code; leave that out.")
      }
      return name
    }
    let prefix = ["test_", "test"].first(where: test.name.hasPrefix) ?? ""
    let oldRest = test.name.dropFirst(prefix.count)
    let isSnakeCase = oldRest.contains("_") && !oldRest.contains(where: \.isUppercase)
    let words = try identifier(from: name, joinedBy: isSnakeCase ? "_" : "")
    if name.hasPrefix("test"), !name.includes(" ") { return name }
    let startsLarge = prefix == "test" || oldRest.first?.isUppercase == true
    return prefix + (startsLarge ? words.firstUppercased : words.firstLowercased)
  }

  private static func identifier(from name: String, joinedBy separator: String) throws(ChangeRefusal) -> String {
    let words = name.pieces(" ")
    guard !words.isEmpty, words.joined().unicodeScalars.allSatisfy(\.properties.isXIDContinue) else {
      throw ChangeRefusal("`\(name)` cannot be part of a function's name; use letters, digits and `_`.")
    }
    guard words.count > 1 else { return words[0] }
    return separator.isEmpty ? words.map(\.firstUppercased).joined() : words.joined(separator: separator).lowercased()
  }

  private mutating func renameFunction(_ old: String, to new: String) {
    function = Function(old: old, new: new)
    propose(outline.offsets(of: nameToken..<nameToken + 1), new.swiftName)
  }

  private mutating func replaceLiterals(_ old: String, with new: String) {
    // A view can say its own name often, and each try links the workspace.
    let mostTried = 8
    let literals = tokens.filter { outline.string($0..<$0 + 1) == old }
    // A provider's view gets its name last, and any other story first.
    for token in (story.kind == .provider ? literals.reversed() : literals).prefix(mostTried) {
      propose(outline.offsets(of: token..<token + 1), new.swiftLiteral)
    }
  }

  private mutating func addName(_ name: String) {
    func insert(_ text: String, afterToken token: Int) {
      let end = outline.offsets(of: token..<token + 1).upperBound
      propose(end..<end, text)
    }

    guard story.kind == .preview else {
      return insert(".previewDisplayName(\(name.swiftLiteral))", afterToken: tokens.upperBound - 1)
    }
    let macro = outline.call(at: nameToken)
    if let blank = macro.arguments.first, blank.label == nil, blank.value.count == 1 {
      propose(outline.offsets(of: blank.value), name.swiftLiteral)
    } else if macro.hasParentheses {
      insert(name.swiftLiteral + (macro.arguments.isEmpty ? "" : ", "), afterToken: nameToken + 1)
    } else {
      insert("(\(name.swiftLiteral))", afterToken: nameToken)
    }
  }

  private mutating func propose(_ offsets: Range<Int>, _ text: String) {
    var change = FileChange(path: story.path, old: outline.bytes)
    change.replace(offsets, with: text)
    candidates.append(change)
  }
}
