import Basics
import SourceModel
import SwiftScan

/// What someone needs to know to use a view without opening its source.
package struct ViewInterface {
  /// The values that a parameter's type offers.
  package struct Choice {
    package let type: String
    /// Such as `.toggle(Binding<Bool>)`.
    package let options: [String]
  }

  package let access: Access
  /// Such as `struct Tag: View`.
  package let declaration: String
  /// With its factories, and the shorthands that apply it.
  package let initializers: [Signature]
  /// The methods and properties that set it up afterwards.
  package let members: [Signature]
  package let choices: [Choice]
  /// The names of its static members that make one.
  package let factoryNames: Set<String>
}

/// Reads the interfaces of types, from their declarations and from their extensions in any file.
package struct InterfaceReader {
  /// Broken code can inherit in a circle.
  private static let mostSuperclasses = 16
  /// Generated code has types with thousands of members.
  private static let mostListed = 48

  private let types: TypeTable
  private let outlineOf: (WorkspacePath) -> Outline?

  package init(_ types: TypeTable, outlineOf: @escaping (WorkspacePath) -> Outline?) {
    self.types = types
    self.outlineOf = outlineOf
  }

  /// Nil if it is not deprecated, and empty if no reason is given.
  package func deprecation(of type: DeclaredType) -> String? {
    source(of: type).flatMap { $0.outline.deprecation(of: $0.declaration) }
  }

  /// Nil if its file cannot be read.
  package func interface(of type: DeclaredType) -> ViewInterface? {
    guard let source = source(of: type) else { return nil }
    let own = offeredMembers(of: source)
    let factories = own.filter { $0.isStatic && $0.makes(type.name) }
    let makers = (initializers(of: source) + factories.map(\.signature) + shorthands(for: type)).merged
    // A SwiftUI view's other members are parts of its body.
    let setters = own.filter {
      type.keyword == .class
        ? $0.configuresObject : $0.declaration.keyword == .func && !$0.isStatic && $0.makes(type.name)
    }.prefix(Self.mostListed)
    let signatures = makers + setters.map(\.signature)
    let written = signatures.flatMap { $0.parameters ?? [] }.map(\.type) + setters.compactMap(\.propertyType)
    let parents = types.parents(of: type).uniqued().joined(separator: ", ")
    return ViewInterface(
      access: source.outline.access(of: source.declaration),
      declaration: "\(source.outline.word(source.declaration.keywordIndex)) \(type.name)"
        + (parents.isEmpty ? "" : ": \(parents)"),
      initializers: Array(makers.prefix(Self.mostListed)), members: setters.map(\.signature).merged,
      choices: choices(among: written, in: type), factoryNames: Set(factories.map(\.name)))
  }

  private func source(of type: DeclaredType) -> TypeSource? { TypeSource(type, in: outlineOf(type.path), types: types) }

  /// Of a library's type, only those that other modules can use, if there are any.
  private func offeredMembers(of source: TypeSource) -> [Member] {
    let paths = ([source.type.path] + types.filesExtending(source.type)).uniqued()
    let added = paths.compactMap(outlineOf).flatMap { outline in
      outline.membersOfExtensions(of: source.type.name).map { Member(declaration: $0, outline: outline) }
    }
    let all = (source.members.map { Member(declaration: $0, outline: source.outline) } + added).filter(\.isOffered)
    guard source.outline.access(of: source.declaration).reachesOtherModules else { return all }
    let exported = all.filter(\.access.reachesOtherModules)
    return exported.contains(where: \.isInitializer)
      ? exported : all.filter { $0.isInitializer || $0.access != .internal }
  }

  private func initializers(of source: TypeSource) -> [Signature] {
    guard source.type.keyword != .class else { return initializers(ofClass: source, depth: 0).all }
    let written = offeredMembers(of: source).filter(\.isInitializer)
    let isMemberwise =
      source.type.keyword == .struct && !source.members.contains { $0.keyword == .`init` }
      && !written.contains(where: \.access.reachesOtherModules)
    return (isMemberwise ? memberwiseInitializer(of: source) : []) + written.map(\.signature)
  }

  private func initializers(ofClass source: TypeSource, depth: Int) -> ClassInitializers {
    let parent = depth < Self.mostSuperclasses ? superclass(of: source) : nil
    let inherited = parent.map { parent in
      initializers(ofClass: parent, depth: depth + 1).substituting(source.genericArguments(for: parent))
    }
    return ClassInitializers(of: source, offered: offeredMembers(of: source), inheriting: inherited)
  }

  private func memberwiseInitializer(of source: TypeSource) -> [Signature] {
    let properties = StoredProperty.all(in: source)
    let parameters = properties.compactMap(\.parameter)
    guard properties.contains(where: \.hidesMemberwiseInitializer) else {
      return [Signature(head: "init", parameters: parameters)]
    }
    return properties.contains { $0.argument != nil } ? [] : [Signature(head: "init", parameters: [])]
  }

  private func superclass(of source: TypeSource) -> TypeSource? {
    let parent = source.outline.inheritedNames(of: source.declaration).first
    return parent.flatMap { types.parent(named: $0, of: source.type) }.flatMap(source(of:))
  }

  /// `.primaryButton()` and `.buttonStyle(.primary)`.
  private func shorthands(for type: DeclaredType) -> [Signature] {
    types.shorthands(for: type).flatMap { key, path -> [Signature] in
      guard let outline = outlineOf(path) else { return [] }
      let declared = outline.declarations.filter { outline.shorthand(at: $0.nameIndex) == key }
      return declared.map { Member(declaration: $0, outline: outline) }.filter(\.isOffered).map { member in
        guard let modifier = key.cut(atFirst: ".")?.before else { return member.dotted }
        return Signature(head: ".\(modifier)(\(member.dotted.head)", parameters: member.dotted.parameters, tail: ")")
      }
    }
  }

  /// For each of the workspace's enums and structs that these types name.
  private func choices(among written: [String], in view: DeclaredType) -> [ViewInterface.Choice] {
    let names = written.flatMap { $0.split { !$0.isLetter && !$0.isNumber && $0 != "_" && $0 != "." } }.uniqued()
    let named = names.compactMap { types.resolve(TypeName(written: String($0), scope: view.name), from: view.path) }
    return named.uniqued().filter { $0 != view && ($0.keyword == .enum || $0.keyword == .struct) }.compactMap { type in
      guard let source = source(of: type) else { return nil }
      let factories = offeredMembers(of: source).filter { $0.isStatic && $0.makes(type.name) }
      var options = source.enumCases + factories.map(\.dotted.shortText)
      if options.isEmpty { options = initializers(of: source).map(\.shortText) }
      guard !options.isEmpty else { return nil }
      return ViewInterface.Choice(type: type.name, options: Array(options.uniqued().prefix(Self.mostListed)))
    }
  }
}

extension TypeSource {
  /// Each with a dot, and with the types of its values.
  fileprivate var enumCases: [String] {
    guard declaration.keyword == .enum, let body = declaration.body else { return [] }
    let contents = outline.contents(of: body)
    return outline.topLevel(contents).filter { outline.keyword($0) == .case }.flatMap { keyword in
      let end = min(outline.endOfStatement(from: keyword + 1), contents.upperBound)
      return outline.commaSeparated(span(keyword + 1, end)).map { element in
        let name = element.lowerBound
        let end = outline.kind(name + 1) == .leftParen ? outline.after(name + 1) : name + 1
        return "." + outline.compactSource(of: name..<end)
      }
    }
  }
}
