import Basics
import SourceModel
import SwiftScan

extension StyleFacts {
  package init(_ outline: Outline, lines: LineMap, functionPrefixes: [String]) {
    let reader = StyleReader(outline: outline, lines: lines, functionPrefixes: functionPrefixes)
    let groups = outline.calls(to: "StylableGroup") + outline.calls(to: "StyledGroup")
    (definitions, stylists, uses, sites) = (reader.definitions(), reader.stylists(), reader.uses(), reader.sites())
    constants = outline.constants()
    groupingTypes = Set(groups.map { outline.scope(at: $0.nameIndex).lastName })
    namesLibrary =
      outline.imports("StylableSwiftUI") || outline.imports("StylableSwiftUIAnimated") || !groups.isEmpty
      || !outline.calls(to: "StylableImage").isEmpty || !definitions.isEmpty && !outline.indexes(of: "Stylist").isEmpty
    importsOthers = !outline.importedModules.isSubset(of: ["SwiftUI", "UIKit", "Foundation", "Combine"])
    declaresOwnStyle =
      !namesLibrary && outline.declarations.contains { $0.keyword == .func && outline.spells($0.nameIndex, "style") }
  }
}

private struct StyleReader {
  let outline: Outline
  let lines: LineMap
  let functionPrefixes: [String]

  private func range(_ tokens: Range<Int>) -> TextRange { lines.range(outline.offsets(of: tokens)) }

  private func setting(at index: Int) -> StyleFacts.Setting {
    let around = outline.declarations(around: index)
    let member = around.first { !$0.isType && outline.parent(of: $0)?.isType ?? true }
    let preview = outline.enclosingCalls(at: index) { outline.spells($0, "#Preview") }.first
    let name = member.map(outline.name(of:)) ?? ""
    let isProvider = around.contains {
      $0.isType && outline.inheritedNames(of: $0).contains(where: ["PreviewProvider", "PrefireProvider"].contains)
    }
    return StyleFacts.Setting(
      type: around.first(where: \.isType).map(outline.name(of:)) ?? "", member: name,
      range: range(preview?.range ?? member?.range ?? outline.all), position: range(index..<index + 1).start,
      isLocal: preview != nil || isProvider || functionPrefixes.contains(where: name.hasPrefix)
        || outline.imports("XCTest")
        || outline.imports("Testing"))
  }

  private func receiver(of call: Call) -> String? {
    outline.source(of: outline.receiver(of: call).suffix(16)).nonEmpty.map { $0.withoutPrefix("self.") ?? $0 }
  }

  func definitions() -> [StyleFacts.Definition] {
    let isStyle = { (call: Call) in
      call.arguments.first?.label == nil && (!call.closures.isEmpty || call["apply"] != nil)
    }
    let found: [(call: Call, identifier: Range<Int>?, table: StyleFacts.Table)] =
      outline.calls(to: "addStyle").filter { $0["identifier"] != nil }.map { ($0, $0["identifier"], .styles) }
      + outline.calls(to: "Style").filter { !$0.arguments.isEmpty && isStyle($0) }.map {
        ($0, $0.arguments[0].value, .styles)
      }
      + inferredStyles().filter(isStyle).map { ($0, $0.arguments[0].value, .styles) }
      + outline.calls(to: "setDefaultStyle").map { ($0, nil, .styles) }
      + outline.calls(to: "addProperty").filter { $0["identifier"] != nil }.map { ($0, $0["identifier"], .uiKit) }
    return found.sorted { $0.call.nameIndex < $1.call.nameIndex }.map { call, identifier, table in
      let member = outline.declarations(around: call.nameIndex).first
      let blocks = outline.openers(around: call.nameIndex).prefix {
        $0 != member?.body && member?.range.contains($0) ?? true
      }.filter {
        outline.kind($0) == .leftBrace
      }
      let isBranch = { (brace: Int) in
        [.if, .else, .switch, .guard, .for, .while].contains(outline.keyword(outline.startOfHeader(before: brace)))
      }
      let batch = outline.enclosingCalls(at: call.nameIndex) { outline.spells($0, "addStyles") }.first
      return StyleFacts.Definition(
        identifier: identifier == nil ? .null : outline.value(of: identifier), table: table,
        selection: range(identifier ?? call.nameIndex..<call.nameIndex + 1),
        code: outline.bytes.snippet(
          (outline.closure(of: call).map(outline.closureOffsets)
            ?? outline.offsets(of: call["apply"] ?? call["properties"] ?? call.range)).prefix(2000)),
        setting: setting(at: call.nameIndex),
        receiver: receiver(of: batch ?? call).flatMap { $0 == "Stylist" ? nil : $0 },
        list: outline.spells(call.nameIndex, "addStyle") || batch != nil || table == .uiKit
          ? nil : outline.opener(around: call.nameIndex),
        isInContainer: outline.enclosingType(at: call.nameIndex).map(outline.inheritedNames)?.contains("StyleContainer")
          == true,
        isConditional: blocks.contains(where: isBranch)
          || outline.openers(around: call.nameIndex).contains(where: followsTernary),
        isDeferred: blocks.contains { !isBranch($0) && outline.callee(of: $0).map { $0 != batch?.nameIndex } ?? false },
        conditions: outline.conditions(at: call.nameIndex))
    }
  }

  /// `.init("title") { … }` in a list, in a file that deals in styles.
  private func inferredStyles() -> [Call] {
    guard !(outline.indexes(of: "Style") + outline.indexes(of: "addStyles")).isEmpty else { return [] }
    return outline.calls(to: "init").filter {
      outline.kind($0.nameIndex - 1) == .dot && [.leftBracket, .comma].contains(outline.kind($0.nameIndex - 2))
        && !$0.arguments.isEmpty
    }
  }

  /// `isDark ? […] : […]` registers only one of its lists.
  private func followsTernary(_ bracket: Int) -> Bool {
    outline.spells(bracket - 1, "?")
      || outline.kind(bracket - 1) == .colon && outline.kind(bracket - 2) == .rightBracket
      || outline.keyword(bracket - 1) == .return
        && outline.opener(around: bracket) != outline.declarations(around: bracket).first?.body
  }

  func stylists() -> [StyleFacts.Stylist] {
    // The bound keeps a file of nothing but stylists linear.
    outline.calls(to: "Stylist").prefix(256).map { call in
      let isAssigned = outline.spells(call.nameIndex - 1, "=")
      let name = outline.kind(call.nameIndex - 3) == .colon ? call.nameIndex - 4 : call.nameIndex - 2
      let block = outline.opener(around: call.nameIndex).map(outline.after) ?? outline.all.upperBound
      let isInCode =
        outline.declarations(around: call.nameIndex).first?.keyword != .let
        || outline.kind(block - 1) == .rightBrace && outline.kind(block) == .leftParen
      let mentions = span(call.end, isInCode ? min(block, call.end + 20_000) : call.end).filter {
        outline.kind($0) == .name && (outline.isCapitalized($0) || outline.kind($0 + 1) == .leftParen)
      }
      let added = outline.calls(to: "addStyles", in: span(call.end, min(block, call.end + 20_000))).filter {
        outline.opener(around: $0.nameIndex) == outline.opener(around: call.nameIndex)
          && receiver(of: $0) == outline.name(name)
          && outline.conditions(at: $0.nameIndex) == outline.conditions(at: call.nameIndex)
      }
      let containers = added.flatMap(\.unlabelled).compactMap { value in
        outline.chain(in: value).only.flatMap { $0.end == value.upperBound ? outline.word($0.nameIndex) : nil }
      }
      var seen = Set<String>()
      return StyleFacts.Stylist(
        setting: setting(at: call.nameIndex), variable: isAssigned ? outline.name(name) : nil,
        themesFirst: call["mode"]?.contains { outline.spells($0, "themedPrecedence") } ?? false,
        mentions: mentions.filter { seen.insert(outline.word($0)).inserted }.map {
          (outline.word($0), range($0..<$0 + 1).start)
        }, containers: Set(containers))
    }
  }

  func uses() -> [StyleFacts.Use] {
    var uses: [StyleFacts.Use] = []
    let add = { (kind: StyleFacts.Use.Kind, call: Call, argument: Range<Int>?, takesGroups: Bool) in
      guard argument?.isEmpty != true else { return }
      let value = argument == nil ? .null : outline.value(of: argument)
      let tokens = argument ?? call.nameIndex..<call.nameIndex + 1
      uses.append(
        StyleFacts.Use(
          kind: kind, identifier: value == .null ? .text("*") : value, receiver: receiver(of: call),
          steps: takesGroups ? steps(around: call.nameIndex) : nil,
          setting: setting(at: call.nameIndex), range: range(tokens),
          quoted: outline.string(tokens).map { _ in lines.range(outline.quotedOffsets(tokens.lowerBound)) }))
    }
    let first = { (call: Call) in call.arguments.first.flatMap { $0.label == nil ? $0.value : nil } }
    // `.style(Text.self) { }` and `.style { }` are the library's helpers inside a style.
    for call in outline.calls(to: "style") where outline.kind(call.nameIndex - 1) == .dot && call.closures.isEmpty {
      if call.arguments.isEmpty || call.arguments.count == 1 && first(call) != nil {
        add(.style(.styles), call, first(call), true)
      }
    }
    for call in outline.calls(to: "Stylable") { add(.style(.styles), call, first(call), true) }
    for call in outline.calls(to: "StylableImage") + outline.calls(to: "StylableAnimatedView") where first(call) != nil
    {
      let separator = call["separator"].map { outline.string($0) } ?? "_"
      let isChecked = separator != nil && call["bundle"] == nil && call["factory"] == nil && call.closures.isEmpty
      add(
        .image(separator: separator ?? "_", isChecked: isChecked && outline.spells(call.nameIndex, "StylableImage")),
        call, first(call), true)
    }
    for call in outline.calls(to: "WithStylistIdentifier") {
      for value in call.arguments.flatMap({ outline.elements(of: $0.value) ?? [$0.value] })
      where outline.kind(value.lowerBound) != .leftBrace {
        add(.identifier, call, value, true)
      }
    }
    for call in outline.calls(to: "uiImage") where call["for"] != nil {
      add(.image(separator: "_", isChecked: call.arguments.count == 1), call, call["for"], false)
    }
    for call in outline.calls(to: "potentialImageNames") {
      let identifier = outline.receiver(of: call)
      add(.image(separator: outline.string(call["separator"]) ?? "_", isChecked: false), call, identifier, false)
    }
    for call in ["backgroundColor", "textColor", "font", "kerning", "textCase"].flatMap({ outline.calls(to: $0) })
    where call["for"] != nil {
      add(.style(.uiKit), call, call["for"], false)
    }
    return uses
  }

  private func steps(around index: Int) -> [StyleFacts.Step] {
    outline.openers(around: index).reversed().compactMap { opener in
      guard let name = outline.callee(of: opener), outline.isCapitalized(name) else { return nil }
      guard outline.spells(name, "StylableGroup") || outline.spells(name, "StyledGroup") else {
        return .container(outline.word(name))
      }
      return .group(outline.value(of: outline.call(at: name).arguments.first?.value))
    }
  }

  func sites() -> [StyleFacts.Site] {
    let members = outline.declarations.filter { !$0.isType && $0.body != nil && outline.parent(of: $0)?.isType ?? true }
    return Dictionary(grouping: members, by: \.parent).sorted { $0.key ?? -1 < $1.key ?? -1 }.flatMap { _, members in
      let (type, siblings) = (
        outline.parent(of: members[0]).map(outline.name(of:)), Set(members.map(outline.name(of:)))
      )
      return members.flatMap { outline.contents(of: $0.body ?? 0) }.compactMap { index -> StyleFacts.Site? in
        guard outline.kind(index) == .name else { return nil }
        let isMade = [.leftParen, .leftBrace].contains(outline.kind(index + 1)) || outline.spells(index + 2, "init")
        let isCalled = outline.isCapitalized(index) && isMade
        let isOwn =
          (outline.kind(index - 1) != .dot || outline.spells(index - 2, "self"))
          && siblings.contains(outline.word(index))
        guard isCalled || isOwn && outline.kind(index + 1) != .colon && setting(at: index).member != outline.word(index)
        else { return nil }
        let view = isCalled ? outline.word(index) : "\(type ?? "").\(outline.word(index))"
        // A view that is put in a variable may be shown anywhere.
        let steps = outline.spells(index - 1, "=") ? [.group(.unknown)] : steps(around: index)
        return StyleFacts.Site(view: view, steps: steps, setting: setting(at: index))
      }
    }
  }
}
