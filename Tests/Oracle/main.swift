// Describes Swift files as the toolchain's SwiftParser sees them. OracleTests compiles it, and compares with ours.
//
// Usage: oracle FILE... For each file that has no syntax error, it prints `file PATH` and then one line for each
// fact. Every `#if` branch counts. Lines count from 1, and names have no backticks.
import Foundation
import SwiftParser
import SwiftSyntax

final class FactFinder: SyntaxVisitor {
  private(set) var facts: [String] = []
  private let locations: SourceLocationConverter

  init(_ file: SourceFileSyntax) {
    locations = SourceLocationConverter(fileName: "", tree: file)
    super.init(viewMode: .sourceAccurate)
  }

  // MARK: Types

  override func visitPost(_ node: ActorDeclSyntax) { addType(node, keyword: node.actorKeyword, name: bare(node.name)) }

  override func visitPost(_ node: ClassDeclSyntax) { addType(node, keyword: node.classKeyword, name: bare(node.name)) }

  override func visitPost(_ node: EnumDeclSyntax) { addType(node, keyword: node.enumKeyword, name: bare(node.name)) }

  override func visitPost(_ node: StructDeclSyntax) {
    addType(node, keyword: node.structKeyword, name: bare(node.name))
  }

  override func visitPost(_ node: ProtocolDeclSyntax) {
    addType(node, keyword: node.protocolKeyword, name: bare(node.name))
  }

  override func visitPost(_ node: ExtensionDeclSyntax) {
    // An extension of `[Int]` has no name, and an outline leaves it out.
    guard let name = lastNames(of: node.extendedType).first else { return }
    addType(node, keyword: node.extensionKeyword, name: name)
  }

  private func addType(_ node: some DeclGroupSyntax, keyword: TokenSyntax, name: String) {
    addDeclaration(keyword, name: name, closingBrace: node.memberBlock.rightBrace)
    let parents = node.inheritanceClause?.inheritedTypes.flatMap { lastNames(of: $0.type) } ?? []
    for parent in parents {
      facts.append("declaration \(line(of: keyword)): \(name) inherits \(parent)")
    }
    if parents.contains("PreviewProvider"), !node.is(ProtocolDeclSyntax.self) {
      facts.append("provider \(name)")
    }
  }

  // MARK: Members

  override func visitPost(_ node: FunctionDeclSyntax) {
    addDeclaration(node.funcKeyword, name: bare(node.name), closingBrace: node.body?.rightBrace)
    if bare(node.name).hasPrefix("story_"), node.body != nil {
      facts.append("story \(line(of: node.name)): function")
    }
  }

  override func visitPost(_ node: InitializerDeclSyntax) {
    guard !isLocal(node) else { return }
    addDeclaration(node.initKeyword, name: "init", closingBrace: node.body?.rightBrace)
  }

  override func visitPost(_ node: TypeAliasDeclSyntax) {
    guard !isLocal(node) else { return }
    addDeclaration(node.typealiasKeyword, name: bare(node.name), closingBrace: nil)
  }

  /// An outline has one name for each keyword: the `a` of `let a = 1, b = 2`, and none for `let (a, b) = pair`.
  override func visitPost(_ node: VariableDeclSyntax) {
    guard !isLocal(node), let pattern = node.bindings.first?.pattern.as(IdentifierPatternSyntax.self) else { return }
    addDeclaration(node.bindingSpecifier, name: bare(pattern.identifier), closingBrace: nil)
  }

  private func addDeclaration(_ keyword: TokenSyntax, name: String, closingBrace: TokenSyntax?) {
    var fact = "declaration \(line(of: keyword)): \(keyword.text) \(name)"
    if let closingBrace { fact += " until \(line(of: closingBrace))" }
    facts.append(fact)
  }

  // MARK: Macros

  override func visitPost(_ node: MacroExpansionDeclSyntax) { addMacro(node) }

  override func visitPost(_ node: MacroExpansionExprSyntax) { addMacro(node) }

  private func addMacro(_ node: some FreestandingMacroExpansionSyntax) {
    let isInvoked = node.leftParen != nil || node.trailingClosure != nil
    guard node.macroName.text == "Preview", isInvoked else { return }
    facts.append("story \(line(of: node.pound)): preview")
  }

  private func line(of token: TokenSyntax) -> Int { token.startLocation(converter: locations).line }
}

func bare(_ token: TokenSyntax) -> String { token.text.filter { $0 != "`" } }

/// `View` and `P` for `SwiftUI.View & P`.
func lastNames(of type: TypeSyntax) -> [String] {
  if let plain = type.as(IdentifierTypeSyntax.self) { return [bare(plain.name)] }
  if let member = type.as(MemberTypeSyntax.self) { return [bare(member.name)] }
  if let bound = type.as(ClassRestrictionTypeSyntax.self) { return [bound.classKeyword.text] }
  if let attributed = type.as(AttributedTypeSyntax.self) { return lastNames(of: attributed.baseType) }
  if let composition = type.as(CompositionTypeSyntax.self) {
    return composition.elements.flatMap { lastNames(of: $0.type) }
  }
  return []
}

/// Whether the declaration stands among statements, and not in a type or at the top of a file.
func isLocal(_ declaration: some DeclSyntaxProtocol) -> Bool {
  var ancestor = declaration.parent
  while let node = ancestor {
    switch node.kind {
    case .memberBlock, .sourceFile: return false
    case .codeBlock, .closureExpr, .accessorBlock, .switchCase: return true
    default: ancestor = node.parent
    }
  }
  return false
}

for path in CommandLine.arguments.dropFirst() {
  let source = String(decoding: try Data(contentsOf: URL(fileURLWithPath: path)), as: UTF8.self)
  let file = Parser.parse(source: source)
  if file.hasError { continue }
  let finder = FactFinder(file)
  finder.walk(file)
  print("file \(path)")
  for fact in finder.facts { print(fact) }
}
