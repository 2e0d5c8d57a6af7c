import Basics
import SourceModel
import SwiftScan

/// A `#Preview` for the end of a view's file, with placeholders for what only its author knows.
package struct PreviewDraft {
  package struct Insertion {
    package let offset: Int
    package let text: String
  }

  /// A longer call gets a line for each argument.
  private static let longestCall = 90
  /// The modifiers that are not named after their protocol, as `labelStyle` is.
  private static let modifiers = ["ViewModifier": "modifier", "PrimitiveButtonStyle": "buttonStyle"]

  private let view: TypeSource
  private let parents: [String]
  private let initializer: Initializer?
  private let layout: FileLayout

  /// Nil for a view that the top level of its file cannot name. `outlineOf` is asked for the files of superclasses.
  package init?(of view: TypeSource, types: TypeTable, outlineOf: (WorkspacePath) -> Outline?) {
    guard view.isVisibleInFile else { return nil }
    self.view = view
    parents = types.parents(of: view.type)
    initializer = Initializer.first(of: view, types: types, outlineOf: outlineOf)
    layout = FileLayout(view.outline)
  }

  /// In the order of the file.
  package var insertions: [Insertion] {
    let conditions = outline.conditions(at: view.declaration.keywordIndex)
    let macro = availability + ["#Preview {"] + indented(body) + ["}"]
    let lines = conditions.map { "#if \($0)" } + macro + conditions.map { _ in "#endif" }
    let preview = layout.appending(lines)
    return outline.imports("SwiftUI") ? [preview] : [layout.importing("SwiftUI", under: conditions), preview]
  }

  private var outline: Outline { view.outline }

  private var availability: [String] {
    let attributes = view.nesting.flatMap(outline.attributes(of:)).filter { $0.name == "available" }
    return attributes.map { outline.compactSource(of: $0.tokens) }.uniqued()
  }

  private var body: [String] {
    let environment = StoredProperty.all(in: view).compactMap(\.environmentModifier)
    let isStruct = view.declaration.keyword == .struct
    guard isStruct, let (opening, closing) = application else { return call + indented(isStruct ? environment : []) }
    let applied = (opening + call.joined(separator: "\n") + closing).lines
    return [placeholder("View")] + indented(applied + environment)
  }

  /// The code around a modifier, a style or a toolbar's content, which are shown on another view.
  private var application: (opening: String, closing: String)? {
    if parents.contains("View") { return nil }
    if parents.contains("ToolbarContent") { return (".toolbar { ", " }") }
    let role = parents.first { Self.modifiers[$0] != nil || $0.hasSuffix("Style") && FrameworkViews.isProtocol($0) }
    guard let role else { return nil }
    return (".\(Self.modifiers[role] ?? role.firstLowercased)(", ")")
  }

  private var call: [String] {
    guard let initializer else { return [placeholder(view.type.name)] }
    let opening = (initializer.isThrowing ? "try! " : "") + typeName(calling: initializer) + "("
    let closing = initializer.isFailable ? ")!" : ")"
    let arguments = initializer.arguments.map(\.code)
    let oneLine = opening + arguments.joined(separator: ", ") + closing
    guard oneLine.count > Self.longestCall, arguments.count > 1 else { return [oneLine] }
    return [opening] + indented(arguments.joined(separator: ",\n").lines) + [closing]
  }

  /// With the generic arguments that Swift could not infer from the call.
  private func typeName(calling initializer: Initializer) -> String {
    let words = initializer.arguments.flatMap { $0.type.split { !$0.isLetter && !$0.isNumber && $0 != "_" } }
    let mentioned = Set(words.map { String($0) })
    let names = view.nesting.map { type -> String in
      let name = outline.source(of: type.keywordIndex + 1..<type.nameIndex + 1)
      let parameters = outline.genericParameters(of: type)
      if parameters.allSatisfy(mentioned.contains) { return name }
      return name + "<" + parameters.map(placeholder).joined(separator: ", ") + ">"
    }
    return names.joined(separator: ".")
  }

  private func indented(_ lines: [String]) -> [String] { lines.map { layout.indentation + $0 } }
}
