import Basics
import SourceModel
import SwiftScan

extension StyleFacts {
  /// The system's modules, none of which has a `style(_:)`.
  private static let modulesWithoutStyle: Set = ["SwiftUI", "UIKit", "Foundation", "Combine"]

  package init(_ outline: Outline, lines: LineMap, functionPrefixes: [String]) {
    let reader = StyleReader(outline: outline, lines: lines, functionPrefixes: functionPrefixes)
    definitions = reader.definitions()
    stylists = reader.stylists()
    uses = reader.uses()
    sites = Dictionary(grouping: reader.sites(), by: \.view)
    constants = outline.constants()
    groupingTypes = reader.groupingTypes()
    namesLibrary = showsLibrary(in: outline)
    importsOthers = !outline.importedModules.isSubset(of: Self.modulesWithoutStyle)
    if !namesLibrary {
      declaresOwnStyle = outline.declarations.contains { $0.keyword == .func && outline.spells($0.nameIndex, "style") }
    }
  }

  /// A file need not import the library, since another module may export it.
  private func showsLibrary(in outline: Outline) -> Bool {
    if outline.imports("StylableSwiftUI") || outline.imports("StylableSwiftUIAnimated") { return true }
    if !groupingTypes.isEmpty || !outline.calls(to: "StylableImage").isEmpty { return true }
    return !definitions.isEmpty && !outline.indexes(of: "Stylist").isEmpty
  }
}

/// Reads the `StyleFacts` of one file. Each kind of fact has an extension of its own.
struct StyleReader {
  let outline: Outline
  let lines: LineMap
  let functionPrefixes: [String]

  /// The end of a receiver is enough to tell it from others, and keeps a long chain of calls linear.
  private static let receiverTokenLimit = 16

  func range(of tokens: Range<Int>) -> TextRange { lines.range(outline.offsets(of: tokens)) }

  func position(of index: Int) -> TextPosition { range(of: index..<index + 1).start }

  /// What a method is called on, as written but for `self.`.
  func receiver(of call: Call) -> String? {
    let tokens = outline.receiver(of: call).suffix(Self.receiverTokenLimit)
    guard let text = outline.source(of: tokens).nonEmpty else { return nil }
    return text.withoutPrefix("self.") ?? text
  }

  func enclosingDeclaration(at index: Int) -> EnclosingDeclaration {
    let around = outline.declarations(around: index)
    let type = around.first(where: \.isType)
    let member = around.first(where: isMember)
    let memberName = member.map(outline.name(of:))?.nonEmpty
    let preview = outline.enclosingCalls(at: index) { outline.spells($0, "#Preview") }.first
    let isInStory = preview != nil || around.contains(where: isProvider) || isStoryFunction(memberName)
    return EnclosingDeclaration(
      type: type.map(outline.name(of:))?.nonEmpty,
      member: memberName,
      range: range(of: preview?.range ?? member?.range ?? outline.all),
      position: position(of: index),
      isLocal: isInStory || isTestFile)
  }

  /// Whether it is a function or a property of a type or of the file, and not a local one.
  func isMember(_ declaration: Declaration) -> Bool {
    !declaration.isType && !outline.isLocal(declaration)
  }

  private func isProvider(_ declaration: Declaration) -> Bool {
    guard declaration.isType else { return false }
    return outline.inheritedNames(of: declaration).contains { $0 == "PreviewProvider" || $0 == "PrefireProvider" }
  }

  private func isStoryFunction(_ name: String?) -> Bool {
    guard let name else { return false }
    return functionPrefixes.contains(where: name.hasPrefix)
  }

  private var isTestFile: Bool { outline.imports("XCTest") || outline.imports("Testing") }
}
