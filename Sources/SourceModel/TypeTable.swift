import Basics
import SwiftScan

/// A type that the workspace declares.
package final class DeclaredType: Hashable {
  /// With the types around it, such as `Cart.Row`.
  package let name: String
  package let path: String
  /// Its index among the parts of its file.
  package let slot: Int
  package let keyword: Keyword
  package let isPrivate: Bool
  package let isInTests: Bool
  /// From its declaration and all its extensions.
  package fileprivate(set) var parents: [String]
  package fileprivate(set) var isView = false

  fileprivate init(_ part: TypeFacts.Part, path: String, slot: Int, isInTests: Bool) {
    name = part.name
    keyword = part.keyword
    isPrivate = part.isPrivate
    parents = part.parents
    self.path = path
    self.slot = slot
    self.isInTests = isInTests
  }

  /// A struct, a class, an enum or an actor.
  package var isConcrete: Bool { keyword != .protocol && keyword != .typealias }

  /// Where its name is, given its file's present facts.
  package func selection(in facts: TypeFacts?) -> TextRange { facts?.places[safe: slot]?.selection ?? .fileStart }

  package func documentation(in facts: TypeFacts?, text: TokenizedText) -> String? {
    guard let token = facts?.places[safe: slot]?.firstToken, token < text.tokens.count else { return nil }
    return text.documentation(before: token)
  }

  package static func == (left: DeclaredType, right: DeclaredType) -> Bool { left === right }

  package func hash(into hasher: inout Hasher) { hasher.combine(ObjectIdentifier(self)) }
}

/// The types of a workspace, and which of them are views.
package final class TypeTable {
  /// By path, and then by position.
  package private(set) var all: [DeclaredType] = []
  private var byName: [String: [DeclaredType]] = [:]
  private var byLastName: [String: [DeclaredType]] = [:]
  private var shorthands: [String: [(path: String, types: [TypeName])]] = [:]
  private var testPaths: Set<String> = []

  private static let viewProtocols: Set = [
    "View", "ViewModifier", "Shape", "InsettableShape", "ToolbarContent", "UIViewRepresentable",
    "UIViewControllerRepresentable", "NSViewRepresentable", "NSViewControllerRepresentable", "ButtonStyle",
    "PrimitiveButtonStyle", "ToggleStyle", "LabelStyle", "TextFieldStyle", "ProgressViewStyle", "MenuStyle",
    "GroupBoxStyle", "GaugeStyle", "LabeledContentStyle", "DisclosureGroupStyle", "FormStyle", "ControlGroupStyle",
    "DatePickerStyle",
  ]
  private static let frameworkPrefixes = ["UI", "NS", "WK", "MK", "AV", "SF"]
  private static let viewClassSuffixes = [
    "View", "ViewController", "Cell", "Button", "Label", "Field", "Control", "Bar", "Switch", "Slider", "Picker",
    "Stepper", "Window", "Toolbar", "NavigationController", "TabBarController", "HostingController", "AlertController",
  ]

  package init(_ files: [String: TypeFacts]) {
    let sorted = Array(files).sorted(byBytesOf: { $0.key })
    for (path, facts) in sorted { add(facts, at: path) }
    for (path, facts) in sorted {
      for part in facts.parts where part.keyword == .extension && !part.parents.isEmpty {
        resolve(TypeName(written: part.name, scope: ""), from: path)?.parents += part.parents
      }
    }
    markViews()
  }

  /// The type that a name means in the file at `path`, by Swift's order of lookup. Of namesakes, the closest.
  package func resolve(_ name: TypeName, from path: String) -> DeclaredType? {
    guard byLastName[name.written.lastName] != nil else { return nil }
    let scopes = sequence(first: name.scope) { $0.cut(atLast: ".")?.before }.filter { !$0.isEmpty }
    // The first name may also be a module's.
    let withoutModule = name.written.hasPrefix("SwiftUI.") ? nil : name.written.cut(atFirst: ".")?.after
    let spellings = scopes.map { $0 + "." + name.written } + [name.written, withoutModule].compactMap { $0 }
    return spellings.lazy.compactMap { self.visible(among: self.byName[$0], from: path) }.first
  }

  /// A type of this name at any depth. One at top level comes first.
  package func type(calledLike name: String, near path: String) -> DeclaredType? {
    visible(among: byName[name], from: path) ?? visible(among: byLastName[name], from: path)
  }

  package func isShorthand(_ key: String) -> Bool { shorthands[key] != nil }

  /// The views, styles and modifiers that a shorthand stands for.
  package func types(behindShorthand key: String) -> [DeclaredType] {
    let types = shorthands[key, default: []].flatMap { path, names in names.compactMap { resolve($0, from: path) } }
    return types.filter { $0.isView && !$0.isInTests }.uniqued()
  }

  package func isTestCode(_ path: String) -> Bool { testPaths.contains(path) }

  /// The class or protocol that a type names after its colon.
  package func parent(named name: String, of type: DeclaredType) -> DeclaredType? {
    let scope = type.name.cut(atLast: ".")?.before ?? ""
    let found =
      resolve(TypeName(written: name, scope: scope), from: type.path) ?? self.type(calledLike: name, near: type.path)
    return found === type ? nil : found
  }

  private func add(_ facts: TypeFacts, at path: String) {
    let isInTests = facts.importsTestFramework || path.parentFolder.pieces("/").contains { $0.hasSuffix("Tests") }
    if isInTests { testPaths.insert(path) }
    for (slot, part) in facts.parts.enumerated() where part.keyword != .extension {
      let type = DeclaredType(part, path: path, slot: slot, isInTests: isInTests)
      all.append(type)
      byName[part.name, default: []].append(type)
      byLastName[part.name.lastName, default: []].append(type)
    }
    for shorthand in facts.shorthands { shorthands[shorthand.key, default: []].append((path, shorthand.types)) }
  }

  /// A file's own type hides all others, and a test sees the app's types before those of other tests.
  private func visible(among namesakes: [DeclaredType]?, from path: String) -> DeclaredType? {
    guard let namesakes else { return nil }
    if let own = namesakes.inside(path, pathOf: \.path).first { return own }
    let mostCompared = 64
    let near =
      namesakes.count > mostCompared
      ? Array(namesakes.nearest(to: path, pathOf: \.path).prefix(mostCompared)) : namesakes
    let shared = near.filter { !$0.isPrivate }
    let outsideTests = shared.filter { !$0.isInTests }
    let candidates = (outsideTests.isEmpty ? shared : outsideTests).nearest(to: path, pathOf: \.path)
    return candidates.first(where: \.isView) ?? candidates.first
  }

  private func markViews() {
    var heirs: [DeclaredType: [DeclaredType]] = [:]
    var pending: [DeclaredType] = []
    for type in all {
      for name in type.parents {
        if Self.viewProtocols.contains(name) {
          pending.append(type)
        } else if let parent = parent(named: name, of: type) {
          heirs[parent, default: []].append(type)
        } else if Self.isFrameworkView(name) {
          pending.append(type)
        }
      }
    }
    while let type = pending.popLast() {
      guard !type.isView else { continue }
      type.isView = true
      pending += heirs[type] ?? []
    }
  }

  private static func isFrameworkView(_ name: String) -> Bool {
    frameworkPrefixes.contains(where: name.hasPrefix) && viewClassSuffixes.contains(where: name.hasSuffix)
  }
}
